package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// "A shelf with two jars with a lid" can be parsed so that the shelf has the lid. Where entities have kinds, such a
// reading needs one thing to be of two, and would answer "no" to a question that nobody asked. So it is dropped.

// kinds is a set of kinds of entity. Nil is all of them.
type kinds []string

func (a kinds) and(b kinds) kinds {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return slices.DeleteFunc(slices.Clone(a), func(kind string) bool { return !slices.Contains(b, kind) })
}

func (a kinds) or(b kinds) kinds {
	if a == nil || b == nil {
		return nil
	}
	return append(append(kinds{}, a...), b...)
}

func (a kinds) isEmpty() bool { return a != nil && len(a) == 0 }

// demand is what a form needs the kind of one thing to be. Tests alone may clash, since "Is any jar a shelf?" is a
// fair question.
type demand struct{ byTests, byOthers kinds }

func (a demand) and(b demand) demand {
	return demand{byTests: a.byTests.and(b.byTests), byOthers: a.byOthers.and(b.byOthers)}
}

func (a demand) all() kinds { return a.byTests.and(a.byOthers) }

func (a demand) clashes() bool { return a.all().isEmpty() && !a.byTests.isEmpty() }

// argumentKinds reads a lexeme's Kinds, as what each argument demands.
func argumentKinds(word *vm.Lexeme) []demand {
	demands := make([]demand, len(word.Kinds))
	for i, names := range word.Kinds {
		switch {
		case names == "":
		case word.NamesKind():
			demands[i].byTests = strings.Fields(names)
		default:
			demands[i].byOthers = strings.Fields(names)
		}
	}
	return demands
}

// isNonsense reports whether some thing in t can have no kind.
func (f *finisher) isNonsense(t *logic.Term) bool {
	if f.ranged(t).clashes() {
		return true
	}
	for i, place := range f.demands[t.Const] {
		if i < len(t.Args) && isCall(t.Args[i], "the_one") && place.and(f.ranged(t.Args[i])).clashes() {
			return true
		}
	}
	return slices.ContainsFunc(t.Args, f.isNonsense)
}

// ranged is what is demanded of the things that a lambda ranges over, or all the lambdas of one call.
func (f *finisher) ranged(t *logic.Term) (d demand) {
	if t.Shape == logic.ShapeLambda {
		return f.demandOn(0, t.Args[0])
	}
	for _, arg := range t.Args {
		if t.Shape == logic.ShapeCall && arg.Shape == logic.ShapeLambda {
			d = d.and(f.ranged(arg))
		}
	}
	return d
}

func (f *finisher) demandOn(variable int, t *logic.Term) (d demand) {
	places := f.demands[t.Const]
	for i, arg := range t.Args {
		own := f.demandOn(variable+t.Binds(), arg)
		if arg.IsVar(variable) && i < len(places) {
			own = places[i]
		}
		if t.Shape == logic.ShapeOr && i > 0 {
			d = demand{byTests: d.byTests.or(own.byTests), byOthers: d.byOthers.or(own.byOthers)}
		} else {
			d = d.and(own)
		}
	}
	// A thing may fail a test by its kind, as "what is not a jar" does. Nor need it pass one that a count or a
	// comparison has within.
	if t.Shape == logic.ShapeCall && places == nil && t.Const != logic.Exists && !isCall(t, "any_of") {
		d.byTests = nil
	}
	return d
}

// narrowKinds keeps a variable that nothing else restricts to the kinds that its words can be said of. "What is not on
// a shelf?" then lists jars, and no shelves.
func (f *finisher) narrowKinds(t *logic.Term) *logic.Term {
	if len(f.demands) == 0 {
		return t
	}
	if t.Shape == logic.ShapeLambda && !f.measures(t) {
		t = f.keepTo(f.ranged(t), t)
	}
	return f.narrowWithin(t)
}

func (f *finisher) narrowWithin(t *logic.Term) *logic.Term {
	return t.MapAt(func(i int, arg *logic.Term) *logic.Term {
		if arg.Shape == logic.ShapeLambda && takesCollection(t, i) && !slices.ContainsFunc(t.Args, f.measures) {
			arg = f.keepTo(f.ranged(t), arg)
		}
		return f.narrowWithin(arg)
	})
}

// measures reports whether a lambda needs a value that only some kinds have, and so passes over the others by itself.
func (f *finisher) measures(lambda *logic.Term) bool {
	if lambda.Shape != logic.ShapeLambda {
		return false
	}
	isMeasure := func(t *logic.Term) bool { return f.demands[t.Const] != nil && !isTruth(t) && t.Args[0].IsVar(0) }
	return slices.ContainsFunc(conjuncts(lambda.Args[0]), func(part *logic.Term) bool {
		compares := part.Shape == logic.ShapeCall && part.Const != logic.NotEqual
		return isMeasure(part) || compares && slices.ContainsFunc(part.Args, isMeasure)
	})
}

// keepTo adds to a test that its variable has a kind that is demanded.
func (f *finisher) keepTo(d demand, test *logic.Term) *logic.Term {
	body := test.Args[0]
	if len(d.byOthers) == 0 || restricts(body, 0) {
		return test
	}
	var isKind []*logic.Term
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(d.byOthers))) {
		isKind = append(isKind, logic.Call(f.signature.Lookup(kind), "", logic.Var(0)))
	}
	return logic.Lambda(logic.And(logic.Or(isKind...), body))
}
