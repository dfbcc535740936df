package ground

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// View is an environment as the model sees it before any question.
type View struct {
	Entities []ViewedEntity `json:"entities"`
	// Facts has the certain relations, and the instances of each predicate that are not all but false. Of a family
	// it has only each entity's likeliest words.
	Facts []ViewedFact `json:"facts"`
	// Notes say how the environment's file was understood.
	Notes []string `json:"notes,omitempty"`
	// Picture has what was seen, if that file was a picture. Typed is then the text of a file that stands for it, for
	// people to correct.
	Picture *world.Picture `json:"picture,omitempty"`
	Typed   string         `json:"typed,omitempty"`
}

// ViewedEntity is an entity, with its left, top, right and bottom if it has a box.
type ViewedEntity struct {
	ID   string        `json:"id"`
	Name string        `json:"name"`
	Box  []value.Datum `json:"box,omitempty"`
	// Panel says which picture the box is in, if the theory draws several.
	Panel string `json:"panel,omitempty"`
}

// ViewedFact is an instance with the probability of being true, or of its likeliest value if it is an enum.
type ViewedFact struct {
	vm.Fact
	Probability float64 `json:"probability"`
	// Certain marks one of the theory's facts, which cannot be forced.
	Certain bool `json:"certain,omitempty"`
	// Forced marks one that was forced, or that a forced link implies.
	Forced bool `json:"forced,omitempty"`
}

// Viewing says what a view is to show.
type Viewing struct {
	Forced []vm.Fact
	// Whole scores every instance, however many there are.
	Whole bool
	// Members has the words of each family.
	Members map[string][]string
}

const (
	// maxViewed bounds the instances of one predicate that a view scores.
	maxViewed = 10_000
	// leastVisible is the probability from which an instance with several arguments is shown.
	leastVisible = 0.05
)

// View opens an environment, and scores its instances on their own features.
func (g *Grounding) View(ctx context.Context, env *world.Env, how Viewing) (*View, error) {
	assume, err := g.Resolve(env, Assumptions{Forced: how.Forced})
	if err != nil {
		return nil, err
	}
	g.Open(ctx, env, assume)
	view := &View{Entities: g.viewEntities(), Facts: []ViewedFact{}, Notes: env.Notes, Picture: env.Picture}
	most := maxViewed
	if env.Picture != nil || how.Whole {
		most = math.MaxInt32 // the view is saved in the file's place, so it may miss nothing
	}
	if env.Picture != nil {
		view.Typed = typedJSON(env.JSON)
	}
	for i, relation := range env.Schema.Facts {
		view.Facts = g.appendRows(view.Facts, relation, &g.Machine.Env.Facts[i], true)
	}
	for p, relation := range env.Schema.Predicates {
		if relation.Family {
			labels, err := g.viewFamily(p, relation, how.Members[relation.Name])
			if err != nil {
				return nil, err
			}
			view.Facts = append(view.Facts, labels...)
		}
		if relation.Family || !Countable(relation) {
			continue
		}
		known := env.Known[p]
		if err := g.checkKnown(p); err != nil {
			return nil, err
		}
		if known.Closed() && len(relation.Args) > 1 {
			view.Facts = g.appendRows(view.Facts, relation, &known.Keys, false)
			continue
		}
		err := g.EachInstance(p, "", most, func(in Instance) {
			fact, visible := viewInstance(in, relation, known != nil)
			if visible {
				view.Facts = append(view.Facts, fact)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	view.Facts = showForced(view.Facts, env.Schema, assume.Forced)
	return view, nil
}

// typedJSON lays out an environment with a line for each item of its lists.
func typedJSON(environment string) string {
	var members []string
	for key, member := range gjson.Parse(environment).ForEach {
		written := member.Raw
		if member.IsArray() {
			var items []string
			for _, item := range member.Array() {
				items = append(items, "\n    "+item.Raw)
			}
			written = "[" + strings.Join(items, ",") + "\n  ]"
		}
		members = append(members, "\n  "+key.Raw+": "+written)
	}
	return "{" + strings.Join(members, ",") + "\n}\n"
}

// checkKnown reads the instances that the environment knows, so that one which fails its `when` is not shown as true.
func (g *Grounding) checkKnown(predicate int) error {
	m := g.Machine
	known := m.Env.Known[predicate]
	if known == nil || !m.Theory.Predicates[predicate].Guarded {
		return nil
	}
	return m.Guard(func() {
		for i := range min(known.Keys.Len(), maxViewed) {
			m.Instance(value.Word(predicate), known.Keys.At(i)...)
		}
	})
}

// viewInstance shows a fixed value as sure only if the environment knows some of the relation.
func viewInstance(in Instance, relation world.Relation, someKnown bool) (fact ViewedFact, visible bool) {
	if !in.IsPredicate() {
		return fact, false // it is known to be false
	}
	chances := in.Chances()
	fixed, isFixed := in.Fixed()
	if isFixed && someKnown {
		chances = make([]float64, len(chances))
		chances[fixed] = 1
	}
	v := floats.MaxIdx(chances)
	if relation.OneOf != nil && !isFixed {
		v = in.TopClass()
	}
	if relation.Result.Is(logic.KindBool) {
		v = int(value.True)
	}
	if chances[v] >= leastVisible || len(relation.Args) < 2 {
		return ViewedFact{Fact: in.Fact(v), Probability: chances[v]}, true
	}
	return fact, false
}

func (g *Grounding) viewEntities() []ViewedEntity {
	env := g.Machine.Env
	box := boxField(g.Machine.Theory)
	panel := slices.IndexFunc(env.Schema.Entity, func(f logic.Field) bool {
		return f.Name == g.Machine.Theory.Drawing.Panel
	})
	entities := make([]ViewedEntity, len(env.IDs))
	for i, id := range env.IDs {
		entities[i] = ViewedEntity{ID: id, Name: env.Name(i)}
		if box >= 0 {
			entities[i].Box = g.Machine.Describe(env.Attributes[box][i], env.Schema.Entity[box].Type).Items
		}
		if panel >= 0 {
			entities[i].Panel = g.Machine.Describe(env.Attributes[panel][i], env.Schema.Entity[panel].Type).String()
		}
	}
	return entities
}

// boxField finds the field that places an entity: the one that the theory names, or else its first box, or -1.
func boxField(theory *vm.Theory) int {
	return slices.IndexFunc(theory.Schema.Entity, func(f logic.Field) bool {
		if theory.Drawing.Box != "" {
			return f.Name == theory.Drawing.Box
		}
		return f.Type == logic.Box || f.Type.Is(logic.KindOptional) && f.Type.Elem == logic.Box
	})
}

// appendRows appends the true instances of a relation that is not in doubt.
func (g *Grounding) appendRows(to []ViewedFact, relation world.Relation, rows *value.Table, certain bool) []ViewedFact {
	for row := range min(rows.Len(), limit.Links.Max) {
		fact := vm.Fact{Predicate: relation.Name, Args: g.Machine.Spell(relation.Args, rows.At(row)), Value: "true"}
		to = append(to, ViewedFact{Fact: fact, Probability: 1, Certain: certain})
	}
	return to
}
