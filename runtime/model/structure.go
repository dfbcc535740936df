package model

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// A form's own features say which constants meet in it, whatever words brought
// them: what fills each argument, and which arguments share a variable. They
// learn what finer types would state, such as that a length belongs to a river.

var (
	meetsGroup  = weights.NewName("form has")
	fillsGroup  = weights.NewName("form fills")
	sharesGroup = weights.NewName("form shares")
	opensGroup  = weights.NewName("question opens")
)

// rerank adds the forms' own scores, and sorts them again.
func (w *worker) rerank(forms []ccg.Form, sentence *ccg.Sentence) {
	if !w.Settings.Share {
		return
	}
	for i := range forms {
		w.formFeatures(forms[i].Term, sentence, func(f weights.Feature) { forms[i].Score += w.Weights.Weight(f) })
	}
	slices.SortStableFunc(forms, func(a, b ccg.Form) int { return cmp.Compare(b.Score, a.Score) })
}

func (w *worker) formGradient(form *ccg.Form, sentence *ccg.Sentence, g *weights.Gradient) {
	if w.Settings.Share && sentence != nil && math.Abs(form.Mass) > 1e-12 {
		w.formFeatures(form.Term, sentence, func(f weights.Feature) { g.Add(f, form.Mass) })
	}
}

func (w *worker) formFeatures(form *logic.Term, sentence *ccg.Sentence, visit func(weights.Feature)) {
	features, known := w.structures[form.Hash]
	if !known {
		if len(w.structures) >= maxForms {
			clear(w.structures)
		}
		s := structure{worker: w}
		s.features = append(s.features, weights.Feature{Group: opensGroup, Item: s.outermost(form)})
		s.walk(form)
		features, w.structures[form.Hash] = s.features, s.features
	}
	for _, f := range features {
		visit(f)
	}
	for _, word := range sentence.Opening(2) {
		visit(weights.Feature{Group: opensGroup, Item: features[0].Item, Key: word})
	}
}

type structure struct {
	*worker
	features []weights.Feature
	// uses lists, for each variable in scope, the arguments that it fills.
	uses [][]*weights.Name
}

func (s *structure) constant(t *logic.Term) string {
	return ccg.Symbol{Const: t.Const, Word: t.Text}.String()
}

func (s *structure) outermost(t *logic.Term) *weights.Name {
	if t.Shape == logic.ShapeCall {
		return s.machine.Name(s.constant(t))
	}
	return s.machine.Name("lambda")
}

func (s *structure) pair(group, a, b *weights.Name) {
	if group == sharesGroup && a.Text > b.Text {
		a, b = b, a
	}
	s.features = append(s.features, weights.Feature{Group: group, Item: a, Key: b})
}

// walk returns what describes t's value: its constant, or for a lambda what its variable fills.
func (s *structure) walk(t *logic.Term) (described []*weights.Name) {
	switch t.Shape {
	case logic.ShapeLambda:
		s.uses = append(s.uses, nil)
		s.walk(t.Args[0])
		described, s.uses = s.uses[len(s.uses)-1], s.uses[:len(s.uses)-1]
		s.share(described, described, true)
		return described
	case logic.ShapeCall:
		return s.call(t)
	}
	for _, arg := range t.Args {
		s.walk(arg)
	}
	return nil
}

func (s *structure) share(these, those []*weights.Name, same bool) {
	for i, a := range these {
		for j, b := range those {
			if !same || i < j {
				s.pair(sharesGroup, a, b)
			}
		}
	}
}

func (s *structure) call(t *logic.Term) []*weights.Name {
	own := s.machine.Name(s.constant(t))
	s.pair(meetsGroup, own, nil)
	// The lambdas of one call range over the same things, as do those of argmax and its result.
	var ranged []*weights.Name
	for i, arg := range t.Args {
		place := s.machine.Name(own.Text + " " + strconv.Itoa(i+1))
		if arg.Shape == logic.ShapeVar && len(arg.Args) == 0 {
			uses := &s.uses[len(s.uses)-1-int(arg.Index)]
			*uses = append(*uses, place)
			continue
		}
		inner := s.walk(arg)
		if arg.Shape == logic.ShapeLambda {
			s.share(ranged, inner, false)
			ranged = append(ranged, inner...)
			continue
		}
		for j, name := range inner {
			if j == 0 {
				s.pair(fillsGroup, place, name)
			} else {
				s.pair(sharesGroup, place, name)
			}
		}
	}
	if _, result := t.Const.Type.Split(t.Const.Arity); result.Is(logic.KindParam, logic.KindEntity) {
		return append([]*weights.Name{own}, ranged...)
	}
	return []*weights.Name{own}
}
