package form

import (
	"slices"
	"strconv"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// A form's own features say which constants meet in it, whatever words brought them: what fills each argument, and
// which arguments share a variable. They learn what finer types would state, such as which things have a length.
// An argument is named by its constant and its position, as in "on 2".
var (
	hasGroup    = weights.NewName("form has")
	fillsGroup  = weights.NewName("form fills")
	sharesGroup = weights.NewName("form shares")
	opensGroup  = weights.NewName("question opens")
)

// openingWords is how many of a question's first words are paired with its form's outermost constant.
const openingWords = 2

// eachFeature visits a form's own features, and then those that pair it with the question's first words.
func (r *Ranker) eachFeature(term *logic.Term, sentence *ccg.Sentence, visit func(weights.Feature)) {
	features := r.structureOf(term)
	for _, f := range features {
		visit(f)
	}
	outermost := features[0].Item
	for _, word := range sentence.Opening(openingWords) {
		visit(weights.Feature{Group: opensGroup, Item: outermost, Key: word})
	}
}

// structureOf lists the features that depend on the form alone. The first names its outermost constant.
func (r *Ranker) structureOf(term *logic.Term) []weights.Feature {
	if features, known := r.structures[term.Hash]; known {
		return features
	}
	if len(r.structures) >= maxForms {
		clear(r.structures)
		clear(r.walker.constants)
	}
	w := &r.walker
	w.features = w.features[:0]
	w.add(opensGroup, w.outermost(term), nil)
	w.walk(term)
	features := slices.Clone(w.features)
	r.structures[term.Hash] = features
	return features
}

// walker gathers the features of one form after another.
type walker struct {
	name      func(string) *weights.Name
	constants map[ccg.Symbol]*constant
	features  []weights.Feature
	// uses lists, for each variable in scope, the arguments that it fills.
	uses [][]*weights.Name
}

// constant has the names of a constant, and of as many of its arguments as have been met.
type constant struct {
	// own has just the constant's name.
	own    []*weights.Name
	places []*weights.Name
}

func (w *walker) constantOf(call *logic.Term) *constant {
	symbol := ccg.Symbol{Const: call.Const, Word: call.Text}
	c := w.constants[symbol]
	if c == nil {
		c = &constant{own: []*weights.Name{w.name(symbol.String())}}
		w.constants[symbol] = c
	}
	for len(c.places) < len(call.Args) {
		c.places = append(c.places, w.name(c.own[0].Text+" "+strconv.Itoa(len(c.places)+1)))
	}
	return c
}

func (w *walker) add(group, item, key *weights.Name) {
	w.features = append(w.features, weights.Feature{Group: group, Item: item, Key: key})
}

// share notes that two arguments have one value. Their order makes no difference.
func (w *walker) share(a, b *weights.Name) {
	if a.Text > b.Text {
		a, b = b, a
	}
	w.add(sharesGroup, a, b)
}

func (w *walker) outermost(t *logic.Term) *weights.Name {
	if t.Shape == logic.ShapeCall {
		return w.constantOf(t).own[0]
	}
	return w.name("lambda")
}

// walk returns what describes t's value: its constant, or for a lambda the arguments that its variable fills.
func (w *walker) walk(t *logic.Term) []*weights.Name {
	switch t.Shape {
	case logic.ShapeLambda:
		return w.lambda(t)
	case logic.ShapeCall:
		return w.call(t)
	}
	for _, arg := range t.Args {
		w.walk(arg)
	}
	return nil
}

// lambda pairs all the arguments that its variable fills, and returns them.
func (w *walker) lambda(t *logic.Term) []*weights.Name {
	depth := len(w.uses)
	w.uses = append(w.uses, nil)
	w.walk(t.Args[0])
	filled := w.uses[depth]
	w.uses = w.uses[:depth]
	for i, a := range filled {
		for _, b := range filled[i+1:] {
			w.share(a, b)
		}
	}
	return filled
}

// call returns its constant, and then what its lambdas range over if its value may be one of those things.
func (w *walker) call(t *logic.Term) []*weights.Name {
	c := w.constantOf(t)
	w.add(hasGroup, c.own[0], nil)
	// The lambdas of one call range over the same things, as do those of argmax and its result.
	var ranged []*weights.Name
	for i, arg := range t.Args {
		place := c.places[i]
		switch {
		case arg.Shape == logic.ShapeVar && len(arg.Args) == 0:
			binder := len(w.uses) - 1 - int(arg.Index)
			w.uses[binder] = append(w.uses[binder], place)
		case arg.Shape == logic.ShapeLambda:
			filled := w.lambda(arg)
			for _, a := range ranged {
				for _, b := range filled {
					w.share(a, b)
				}
			}
			ranged = append(ranged, filled...)
		default:
			w.fill(place, w.walk(arg))
		}
	}
	if len(ranged) == 0 {
		return c.own
	}
	_, result := t.Const.Type.Split(t.Const.Arity)
	if result.Is(logic.KindParam, logic.KindEntity) {
		return slices.Concat(c.own, ranged)
	}
	return c.own
}

// fill notes that an argument takes a call's value, described by its constant and then by what it ranges over.
func (w *walker) fill(place *weights.Name, described []*weights.Name) {
	if len(described) == 0 {
		return
	}
	w.add(fillsGroup, place, described[0])
	for _, name := range described[1:] {
		w.share(place, name)
	}
}
