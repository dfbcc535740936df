package model

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

var upTo = func() (numbers [weights.MaxBin + 1]int) {
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}()

// denotationFeatures visits the features of a form's returning denotation i.
func (w *worker) denotationFeatures(c *candidate, i int, visit func(weights.Feature)) {
	word := w.denotations[i].word
	if word == value.None {
		return
	}
	for j := range w.Theory.Denotation {
		declared := &w.Theory.Denotation[j]
		if w.policy.Off("denotation", "denotation", declared.Name) {
			continue
		}
		group := w.denotationGroups[j]
		switch {
		case declared.Template == vm.Size && c.Type.IsCollection():
			visit(weights.Feature{Group: group, Item: c.typeName, Key: weights.Bin(upTo[:declared.UpTo+1], int(w.machine.Len(word)))})
		case declared.Template == vm.Count && c.Type.Kind == logic.KindInt && word >= 0:
			visit(weights.Feature{Group: group, Item: weights.Bin(upTo[:declared.UpTo+1], int(word))})
		case declared.Template == vm.Elements && holdsSymbols(c.Type):
			for _, element := range w.describe(i).Elements() {
				visit(weights.Feature{Group: group, Item: w.machine.Name(element.Text)})
			}
		case declared.Template == vm.Pairing && len(c.pairings) > 0:
			w.pairingFeatures(c, declared, group, w.describe(i), visit)
		}
	}
}

func holdsSymbols(t *logic.Type) bool {
	if t.IsCollection() {
		t = t.Elem
	}
	return t.Is(logic.KindEnum, logic.KindFunc)
}

// pairingsOf finds the half of a (function, entity) pair that a form fixes: the
// functions that it filters entities by, or the one name that it asks about.
func (w *worker) pairingsOf(form *logic.Term) (halves []*weights.Name) {
	if form.Shape != logic.ShapeLambda {
		return nil
	}
	tests := form.Args
	if tests[0].Shape == logic.ShapeAnd {
		tests = tests[0].Args
	}
	for _, test := range tests {
		if len(test.Args) != 1 {
			continue
		}
		if test.Shape == logic.ShapeCall && test.Args[0].IsVar(0) {
			halves = append(halves, w.machine.Name(test.Const.Name))
		} else if name := test.Args[0].Args; test.Shape == logic.ShapeVar && len(name) == 1 && name[0].Literal == logic.String {
			halves = append(halves, w.machine.Name(plainName(name[0].Text)))
		}
	}
	return halves
}

func plainName(name string) string { return strings.Join(text.Singulars(text.Tokens(name)), " ") }

type plainNamesKey struct{}

func plainNames(env *world.Env) []*weights.Name {
	return world.Derived(env, plainNamesKey{}, func() (names []*weights.Name) {
		for i := range env.Names {
			names = append(names, weights.NewName(plainName(env.Name(i))))
		}
		return names
	})
}

// pairingFeatures fire only for the pairs that training found often enough.
func (w *worker) pairingFeatures(c *candidate, declared *vm.DenotationFeature, group *weights.Name, d value.Datum, visit func(weights.Feature)) {
	names := plainNames(w.machine.Env)
	for _, half := range c.pairings {
		for _, element := range d.Elements() {
			f := weights.Feature{Group: group, Item: half}
			if element.Sort == value.SortEntity {
				f.Key = names[int(element.Number)]
			} else {
				f.Item, f.Key = w.machine.Name(element.Text), half
			}
			if slices.Contains(declared.Functions, f.Item.Text) && w.Weights.Find(f.Hash()) >= 0 {
				visit(f)
			}
		}
	}
}

// admitPairings gives a weight to each (function, name) pair that holds in enough labelled environments.
func (w *worker) admitPairings(envs []*world.Env) error {
	w.policy.Given = true
	defer func() { w.policy.Given = false }()
	counts := map[uint64]int{}
	for j, declared := range w.Theory.Denotation {
		if w.policy.Off("denotation", "denotation", declared.Name) {
			continue
		}
		for _, env := range envs {
			w.open(env)
			for _, function := range declared.Functions {
				members, err := w.denote(logic.Call(w.Theory.Signature.Lookup(function), ""))
				if err != nil {
					return err
				}
				for _, member := range members.Items {
					f := weights.Feature{Group: w.denotationGroups[j], Item: w.machine.Name(function), Key: plainNames(env)[int(member.Number)]}
					if counts[f.Hash()]++; counts[f.Hash()] >= declared.MinCount {
						w.Weights.Place(f, nil)
					}
				}
			}
		}
	}
	return nil
}
