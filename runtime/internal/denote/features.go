package denote

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Features are the denotation features of a theory that a model has switched on.
type Features struct {
	// Pairings are those with the pairing template, whose weights training has to admit.
	Pairings  []*Pairing
	templates []template
	// Each template is also in one of these.
	ofWholes []wholeTemplate
	ofItems  []itemTemplate
}

// template is one declared feature.
type template interface {
	// most bounds the score of what fires for any value of a form. It is not negative.
	most(r *Runner, f *form.Compiled) float64
}

// A wholeTemplate appends what fires when a form returns a value that is not None.
type wholeTemplate interface {
	fire(fired []weights.Feature, m *vm.Machine, f *form.Compiled, returned value.Word) []weights.Feature
}

// An itemTemplate appends what fires for each item of such a value, or for the value if it is no collection.
type itemTemplate interface {
	fireItem(fired []weights.Feature, r *Runner, f *form.Compiled, item value.Datum) []weights.Feature
}

// NewFeatures resolves a theory's denotation features, but for those that a policy switches off.
func NewFeatures(theory *vm.Theory, policy vm.Policy) *Features {
	features := &Features{}
	for _, declared := range theory.Denotation {
		if policy.Off("denotation", "denotation", declared.Name) {
			continue
		}
		group := weights.NewName("denotation " + declared.Name)
		var t template
		switch declared.Template {
		case vm.Size:
			t = &sizeTemplate{group: group, bins: upTo(declared.UpTo)}
		case vm.Count:
			t = &countTemplate{group: group, bins: upTo(declared.UpTo)}
		case vm.Elements:
			t = &symbolTemplate{group: group}
		case vm.Pairing:
			pairing := &Pairing{Functions: declared.Functions, MinCount: declared.MinCount, group: group}
			features.Pairings = append(features.Pairings, pairing)
			t = pairing
		default:
			continue
		}
		features.templates = append(features.templates, t)
		switch t := t.(type) {
		case wholeTemplate:
			features.ofWholes = append(features.ofWholes, t)
		case itemTemplate:
			features.ofItems = append(features.ofItems, t)
		}
	}
	return features
}

// features lists what fires for a form's returning a denotation. The list is valid until the next call.
func (r *Runner) features(f *form.Compiled, denotation int) []weights.Feature {
	r.fired = r.fired[:0]
	returned, _ := r.Denotations.Word(denotation)
	if returned == value.None {
		return nil
	}
	r.fireWhole(f, returned)
	if r.scoresItems(f) {
		for _, item := range r.Denotations.Describe(denotation).Elements() {
			r.fireItem(f, item)
		}
	}
	return r.fired
}

// scoresItems reports whether any itemTemplate can fire for a form.
func (r *Runner) scoresItems(f *form.Compiled) bool {
	return len(r.model.Features.ofItems) > 0 && (len(f.Pairings) > 0 || hasSymbols(f))
}

func (r *Runner) fireWhole(f *form.Compiled, returned value.Word) {
	for _, t := range r.model.Features.ofWholes {
		r.fired = t.fire(r.fired, r.Denotations.machine, f, returned)
	}
}

func (r *Runner) fireItem(f *form.Compiled, item value.Datum) {
	for _, t := range r.model.Features.ofItems {
		r.fired = t.fireItem(r.fired, r, f, item)
	}
}

// bonus is the score of the features of a denotation of the loaded form.
func (r *Runner) bonus(denotation int) float64 {
	f := r.loaded.Compiled
	returned, typ := r.Denotations.Word(denotation)
	if returned == value.None || !typ.IsCollection() || !isNumbered(typ.Elem) || !r.scoresItems(f) {
		return r.weigh(r.features(f, denotation))
	}
	r.fired = r.fired[:0]
	r.fireWhole(f, returned)
	score := r.weigh(r.fired)
	for _, item := range r.Denotations.machine.Items(returned) {
		score += r.itemScores.of(item)
	}
	return score
}

func (r *Runner) scoreItem(item value.Datum) float64 {
	r.fired = r.fired[:0]
	r.fireItem(r.loaded.Compiled, item)
	return r.weigh(r.fired)
}

func (r *Runner) weigh(features []weights.Feature) (score float64) {
	for _, feature := range features {
		score += r.model.Weights.Weight(feature)
	}
	return score
}

// upTo lists the numbers from 0 to last, as bins.
func upTo(last int) []int {
	bins := make([]int, last+1)
	for i := range bins {
		bins[i] = i
	}
	return bins
}

// sizeTemplate has a weight for each type of collection and each size.
type sizeTemplate struct {
	group *weights.Name
	bins  []int
}

func (t *sizeTemplate) fire(
	fired []weights.Feature, m *vm.Machine, f *form.Compiled, returned value.Word,
) []weights.Feature {
	if !f.Program.Type.IsCollection() {
		return fired
	}
	return append(fired, weights.Feature{Group: t.group, Item: f.TypeName, Key: weights.Bin(t.bins, m.Count(returned))})
}

// countTemplate has a weight for each value of an int that is not negative.
type countTemplate struct {
	group *weights.Name
	bins  []int
}

func (t *countTemplate) fire(
	fired []weights.Feature, _ *vm.Machine, f *form.Compiled, returned value.Word,
) []weights.Feature {
	if f.Program.Type.Kind != logic.KindInt || returned < 0 {
		return fired
	}
	return append(fired, weights.Feature{Group: t.group, Item: weights.Bin(t.bins, int(returned))})
}

// symbolTemplate has a weight for each enum value or function that a denotation is or holds.
type symbolTemplate struct{ group *weights.Name }

func hasSymbols(f *form.Compiled) bool { return elementType(f).Is(logic.KindEnum, logic.KindFunc) }

func (t *symbolTemplate) fireItem(
	fired []weights.Feature, r *Runner, f *form.Compiled, item value.Datum,
) []weights.Feature {
	if !hasSymbols(f) {
		return fired
	}
	return append(fired, weights.Feature{Group: t.group, Item: r.Denotations.machine.Name(item.Text)})
}

// Pairing has a weight for a function's holding of an entity with a given name, which lets a model remember what is
// usually so. Only the pairs that already have a place among the weights fire.
type Pairing struct {
	// Functions names those that can be paired.
	Functions []string
	// MinCount is the number of labelled environments in which a pair must hold, to be given a weight.
	MinCount int
	group    *weights.Name
}

// Feature names the pair of a function and one of env's entities.
func (t *Pairing) Feature(function *weights.Name, env *world.Env, entity int) weights.Feature {
	return weights.Feature{Group: t.group, Item: function, Key: plainNames(env)[entity]}
}

func (t *Pairing) fireItem(fired []weights.Feature, r *Runner, f *form.Compiled, item value.Datum) []weights.Feature {
	m := r.Denotations.machine
	for _, half := range f.Pairings {
		// The form fixes a function and returns entities, or fixes a name and returns functions.
		var pair weights.Feature
		if item.Sort == value.SortEntity {
			pair = t.Feature(half, m.Env, int(item.Number))
		} else {
			pair = weights.Feature{Group: t.group, Item: m.Name(item.Text), Key: half}
		}
		if slices.Contains(t.Functions, pair.Item.Text) && r.model.Weights.Find(pair.Hash()) >= 0 {
			fired = append(fired, pair)
		}
	}
	return fired
}

type plainNamesKey struct{}

// plainNames lists the names of an environment's entities as pairs have them, once.
func plainNames(env *world.Env) []*weights.Name {
	return world.Derived(env, plainNamesKey{}, func() []*weights.Name {
		names := make([]*weights.Name, len(env.Names))
		for i := range names {
			names[i] = weights.NewName(form.PlainName(env.Name(i)))
		}
		return names
	})
}
