package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// it is the variable that the nearest lambda binds.
var it = logic.Var(0)

func calls(t *logic.Term, c *logic.Const) bool { return t.Shape == logic.ShapeCall && t.Const == c }

func isText(t *logic.Term) bool { return t.Shape == logic.ShapeLiteral && t.Literal == logic.String }

func isNumber(t *logic.Term) bool { return t.Shape == logic.ShapeLiteral && t.Literal.IsNumber() }

// resultOf gives the declared type of a call, taking an optional value to be there.
func resultOf(call *logic.Term) *logic.Type {
	args, result := call.Const.Type.Split(len(call.Args))
	if result.Is(logic.KindOptional) {
		result = result.Elem.Known()
	}
	if len(args) < len(call.Args) {
		return logic.Bool // a collection, used as a test
	}
	return result
}

func isClaim(t *logic.Term) bool {
	isConnective := t.Shape == logic.ShapeAnd || t.Shape == logic.ShapeOr
	return isConnective || t.Shape == logic.ShapeCall && resultOf(t).Is(logic.KindBool)
}

// isEntity takes a generic function to give an entity, as it does in the grammar's forms.
func isEntity(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && resultOf(t).Is(logic.KindEntity, logic.KindParam)
}

func conjuncts(t *logic.Term) []*logic.Term {
	switch {
	case t.Shape == logic.ShapeAnd:
		return t.Args
	case t.Equal(logic.True):
		return nil
	}
	return []*logic.Term{t}
}

// testsOf lists what a set requires of its members, each of which is the variable it.
func testsOf(set *logic.Term) []*logic.Term {
	switch {
	case set.Shape == logic.ShapeLambda:
		return conjuncts(set.Args[0])
	case calls(set, logic.Entities):
		return nil
	}
	return []*logic.Term{logic.Call(logic.In, "", it, set.Shift(1))}
}

// membership takes apart both ways to write that a collection holds something.
func membership(t *logic.Term) (member, collection *logic.Term) {
	switch {
	case calls(t, logic.In):
		return t.Args[0], t.Args[1]
	case t.Shape == logic.ShapeCall && len(t.Args) == t.Const.Arity+1:
		return t.Args[t.Const.Arity], t.With(t.Args[:t.Const.Arity])
	}
	return nil, nil
}

// denied returns what t denies, or nil.
func denied(t *logic.Term) *logic.Term {
	switch {
	case calls(t, logic.Not):
		return t.Args[0]
	case calls(t, logic.NotEqual):
		return logic.Call(logic.Equal, "", t.Args...)
	}
	return nil
}

func negation(t *logic.Term) *logic.Term {
	if claim := denied(t); claim != nil {
		return claim
	}
	return logic.Call(logic.Not, "", t)
}

// otherSide returns what t says that x equals, or nil.
func otherSide(t, x *logic.Term) *logic.Term {
	if !calls(t, logic.Equal) {
		return nil
	}
	if i := slices.IndexFunc(t.Args, x.Equal); i >= 0 {
		return t.Args[1-i]
	}
	return nil
}

func mentions(t, x *logic.Term) bool {
	if x.Shape == logic.ShapeVar {
		return t.Uses(int(x.Index))
	}
	inner := x.Shift(t.Binds())
	return t.Equal(x) || slices.ContainsFunc(t.Args, func(arg *logic.Term) bool { return mentions(arg, inner) })
}

func replace(t, old, by *logic.Term) *logic.Term {
	if t.Equal(old) {
		return by
	}
	if !mentions(t, old) {
		return t
	}
	return t.Map(func(arg *logic.Term) *logic.Term { return replace(arg, old.Shift(t.Binds()), by.Shift(t.Binds())) })
}

// entitiesIn lists the outermost terms within t that stand for one entity, whatever the variables are.
func entitiesIn(t *logic.Term) (entities []*logic.Term) {
	t.Walk(func(part *logic.Term) bool {
		found := part.Closed() && isEntity(part)
		if found && !slices.ContainsFunc(entities, part.Equal) {
			entities = append(entities, part)
		}
		return !found
	})
	return entities
}

// partition splits terms into those that pass a test and the rest.
func partition(terms []*logic.Term, test func(*logic.Term) bool) (passed, rest []*logic.Term) {
	for _, t := range terms {
		if test(t) {
			passed = append(passed, t)
		} else {
			rest = append(rest, t)
		}
	}
	return passed, rest
}

func without(terms []*logic.Term, i int) []*logic.Term { return slices.Concat(terms[:i], terms[i+1:]) }

// mirrored has each comparison with its sides swapped.
var mirrored = map[*logic.Const]*logic.Const{
	logic.Equal: logic.Equal, logic.NotEqual: logic.NotEqual,
	logic.Less: logic.More, logic.More: logic.Less,
	logic.LessEqual: logic.MoreEqual, logic.MoreEqual: logic.LessEqual,
}

// comparison takes one apart, and turns it round if only its right side belongs on the left. op is nil if t is none.
func comparison(t *logic.Term, onLeft func(*logic.Term) bool) (left *logic.Term, op *logic.Const, right *logic.Term) {
	switch {
	case t.Shape != logic.ShapeCall || mirrored[t.Const] == nil:
		return nil, nil, nil
	case onLeft(t.Args[0]):
		return t.Args[0], t.Const, t.Args[1]
	case onLeft(t.Args[1]):
		return t.Args[1], mirrored[t.Const], t.Args[0]
	}
	return nil, nil, nil
}

func about(x *logic.Term) func(*logic.Term) bool {
	return func(t *logic.Term) bool { return mentions(t, x) }
}
