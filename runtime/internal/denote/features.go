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
}

// template is one declared feature.
type template interface {
	// fire appends what fires when a form returns a denotation that is not None.
	fire(fired []weights.Feature, r *Runner, f *form.Compiled, denotation int) []weights.Feature
	// most bounds the score of what fires for any value of a form. It is not negative.
	most(r *Runner, f *form.Compiled) float64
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
	}
	return features
}

// features lists what fires for a form's returning a denotation. The list is valid until the next call.
func (r *Runner) features(f *form.Compiled, denotation int) []weights.Feature {
	r.fired = r.fired[:0]
	if r.Denotations.entries[denotation].word != value.None {
		for _, t := range r.model.Features.templates {
			r.fired = t.fire(r.fired, r, f, denotation)
		}
	}
	return r.fired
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

func (t *sizeTemplate) fire(fired []weights.Feature, r *Runner, f *form.Compiled, denotation int) []weights.Feature {
	word, typ := r.Denotations.Word(denotation)
	if !typ.IsCollection() {
		return fired
	}
	size := r.Denotations.machine.Count(word)
	return append(fired, weights.Feature{Group: t.group, Item: f.TypeName, Key: weights.Bin(t.bins, size)})
}

// countTemplate has a weight for each value of an int that is not negative.
type countTemplate struct {
	group *weights.Name
	bins  []int
}

func (t *countTemplate) fire(fired []weights.Feature, r *Runner, _ *form.Compiled, denotation int) []weights.Feature {
	word, typ := r.Denotations.Word(denotation)
	if typ.Kind != logic.KindInt || word < 0 {
		return fired
	}
	return append(fired, weights.Feature{Group: t.group, Item: weights.Bin(t.bins, int(word))})
}

// symbolTemplate has a weight for each enum value or function that a denotation is or holds.
type symbolTemplate struct{ group *weights.Name }

func (t *symbolTemplate) fire(fired []weights.Feature, r *Runner, f *form.Compiled, denotation int) []weights.Feature {
	if !elementType(f).Is(logic.KindEnum, logic.KindFunc) {
		return fired
	}
	for _, element := range r.Denotations.Describe(denotation).Elements() {
		fired = append(fired, weights.Feature{Group: t.group, Item: r.Denotations.machine.Name(element.Text)})
	}
	return fired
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

func (t *Pairing) fire(fired []weights.Feature, r *Runner, f *form.Compiled, denotation int) []weights.Feature {
	if len(f.Pairings) == 0 {
		return fired
	}
	m := r.Denotations.machine
	names := plainNames(m.Env)
	elements := r.Denotations.Describe(denotation).Elements()
	for _, half := range f.Pairings {
		for _, element := range elements {
			pair := weights.Feature{Group: t.group}
			// The form fixes a function and returns entities, or fixes a name and returns functions.
			if element.Sort == value.SortEntity {
				pair.Item = half
				pair.Key = names[int(element.Number)]
			} else {
				pair.Item = m.Name(element.Text)
				pair.Key = half
			}
			if slices.Contains(t.Functions, pair.Item.Text) && r.model.Weights.Find(pair.Hash()) >= 0 {
				fired = append(fired, pair)
			}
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
