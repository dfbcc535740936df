package english

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// finisher tidies the form of a whole question. The entries treat a name as a set of one and every noun alike, which
// keeps them few; this takes the scaffolding away again.
type finisher struct {
	signature *logic.Signature
	// words has the lexeme of each constant that has one.
	words map[*logic.Const]*vm.Lexeme
	// demands has what each argument needs, of the constants that suit only some kinds of entity.
	demands map[*logic.Const][]demand
	// everything is the test that all things pass, applied to the innermost variable, or nil.
	everything *logic.Term
	// isReal is the test that classifier gives a thing some class, or nil.
	isReal     *logic.Const
	classifier string
	// theOne picks a set's only item.
	theOne *logic.Const
	// person is the test that "who" asks for, or nil.
	person *logic.Term
}

func newFinisher(v *vocabulary) *finisher {
	f := &finisher{signature: v.signature, words: map[*logic.Const]*vm.Lexeme{}, demands: map[*logic.Const][]demand{}}
	f.theOne = v.signature.Lookup(v.part(vm.PartThe, "the_one"))
	f.findReal(v.Language)
	if test := v.personTest(); test != "" {
		f.person, _ = v.signature.Parse("lambda x: " + test) // its names are the signature's
	}
	for i := range v.Words {
		word := &v.Words[i]
		c := v.signature.Lookup(word.Name)
		if c == nil || word.Shape == vm.ShapeValue {
			continue
		}
		f.words[c] = word
		if word.Kinds != nil {
			f.demands[c] = argumentKinds(word)
		}
		if word.Everything {
			f.everything = logic.Call(c, "", logic.Var(0))
		}
	}
	return f
}

// Finish returns a form as a parse would give it, or nil if it asks nothing.
func Finish(theory *vm.Theory) func(*logic.Term) *logic.Term {
	return newFinisher(newVocabulary(theory)).finish
}

func (f *finisher) finish(whole *logic.Term) *logic.Term {
	if asksOfEach(whole) {
		return nil
	}
	t := f.simplifyOrNil(withoutPronouns(whole))
	if t == nil || len(f.demands) > 0 && f.isNonsense(t) {
		return nil
	}
	if only := onlyValue(t); only != nil {
		t = only
	}
	if t.Shape == logic.ShapeLambda && slices.ContainsFunc(conjuncts(t.Args[0]), equatesName) {
		return nil // "which boat is Ada?" asks for something else than its own answer
	}
	return f.narrowLists(f.narrowKinds(t), true)
}

func equatesName(t *logic.Term) bool {
	value := equated(t)
	return value != nil && isName(value)
}

// simplify works from the leaves up. It returns nil if some part cannot be answered.
func (f *finisher) simplify(t *logic.Term) *logic.Term {
	if len(t.Args) == 0 {
		return t
	}
	if isCall(t, "all_of") {
		t = leaveOutSubject(t)
	}
	if t = t.Map(f.simplify); t == nil {
		return nil
	}
	if t.Shape == logic.ShapeLambda {
		return leaveOutNamed(f.onlyPeople(t))
	}
	if t.Shape == logic.ShapeAnd && hasTwoValues(t) {
		return nil // "red and blue boats" are not both
	}
	if t.Shape == logic.ShapeAnd {
		return withoutImplied(f.withoutMirrored(t))
	}
	if t.Shape != logic.ShapeCall {
		return t
	}
	args := t.Args
	switch {
	case t.Const == logic.Not && args[0].Equal(logic.True):
		return nil // "the longest but one" does not leave out everything
	case t.Const == logic.Not && args[0].Const == logic.Not:
		return args[0].Args[0]
	case t.Const == logic.Not && args[0].Const == logic.Equal && isVariable(args[0].Args[0]):
		return logic.Call(logic.NotEqual, "", args[0].Args...)
	case t.Const == logic.Exists:
		return withoutNamed(t)
	case t.Const == f.theOne && onlyValue(args[0]) != nil:
		return onlyValue(args[0])
	case isCall(t, "any_of", "all_of") && onlyValue(args[0]) != nil:
		return f.simplifyOrNil(logic.Apply(args[1], onlyValue(args[0])))
	case isCall(t, "any_of") && onlyValue(args[1]) != nil && !mayBeNone(onlyValue(args[1])):
		return logic.Apply(args[0], onlyValue(args[1]))
	case isCall(t, "any_of") && isAlwaysTrue(args[1]):
		return logic.Call(logic.Exists, "", args[0])
	case isCall(t, "defined"):
		return f.definition(t)
	case isCall(t, "why"):
		return f.reason(t)
	}
	return t
}

func (f *finisher) simplifyOrNil(t *logic.Term) *logic.Term {
	if t == nil {
		return nil
	}
	return f.simplify(t)
}

func isCall(t *logic.Term, names ...string) bool {
	return t.Shape == logic.ShapeCall && slices.Contains(names, t.Const.Name)
}

// mayBeNone reports whether t calls a function with an optional result, which a test of an entity would fail on.
func mayBeNone(t *logic.Term) bool {
	if t.Shape != logic.ShapeCall {
		return false
	}
	_, result := t.Const.Type.Split(t.Const.Arity)
	return result.Is(logic.KindOptional)
}

func isVariable(t *logic.Term) bool { return t.Shape == logic.ShapeVar && len(t.Args) == 0 }

func isAlwaysTrue(test *logic.Term) bool {
	return test.Shape == logic.ShapeLambda && test.Args[0].Equal(logic.True)
}

func conjuncts(t *logic.Term) []*logic.Term {
	if t.Shape == logic.ShapeAnd {
		return t.Args
	}
	return []*logic.Term{t}
}

// without drops some of t's conjuncts.
func without(t *logic.Term, drop func(*logic.Term) bool) *logic.Term {
	parts := conjuncts(t)
	if !slices.ContainsFunc(parts, drop) {
		return t
	}
	return logic.And(slices.DeleteFunc(slices.Clone(parts), drop)...)
}

// equated returns a, outside its lambda, if t is "x == a" for the innermost variable.
func equated(t *logic.Term) *logic.Term {
	if t.Const != logic.Equal {
		return nil
	}
	for side, operand := range t.Args {
		other := t.Args[1-side]
		if operand.IsVar(0) && !other.Uses(0) {
			return other.Shift(-1)
		}
	}
	return nil
}

// onlyValue returns a if test is "lambda x: x == a".
func onlyValue(test *logic.Term) *logic.Term {
	if test.Shape != logic.ShapeLambda {
		return nil
	}
	return equated(test.Args[0])
}

// isAnEntity gives a variable its type, where all else that is said of it would let it be None.
var isAnEntity = logic.Call(logic.In, "", logic.Var(0), logic.Call(logic.Entities, ""))

// withoutNamed turns "exists(lambda x: x == a and p(x))" into "p(a)".
func withoutNamed(exists *logic.Term) *logic.Term {
	test := exists.Args[0]
	if test.Shape != logic.ShapeLambda {
		return exists
	}
	parts := conjuncts(test.Args[0])
	for i, part := range parts {
		if named := equated(part); named != nil {
			rest := slices.Delete(slices.Clone(parts), i, i+1)
			if mayBeNone(named) && (len(rest) == 0 || logic.And(rest...).Equal(isAnEntity)) {
				return exists.With([]*logic.Term{logic.Lambda(logic.And(isAnEntity, part))}) // "has an owner"
			}
			return logic.Apply(logic.Lambda(logic.And(rest...)), named)
		}
	}
	return exists
}

// definition keeps the mark of "What is a KIND?" only where the theory has something to say.
func (f *finisher) definition(t *logic.Term) *logic.Term {
	kind := t.Args[0].Bare()
	if kind != nil && f.words[kind.Const] != nil && f.words[kind.Const].Doc != "" {
		return t
	}
	return t.Args[0]
}

// reason fills in the function that says why a claim holds. Without one, there is no answer to give.
func (f *finisher) reason(t *logic.Term) *logic.Term {
	claim := t.Args[0]
	word := f.words[claim.Const]
	if word == nil || word.Because == "" {
		return nil
	}
	because := logic.Call(f.signature.Lookup(word.Because), "", claim.Args...)
	return t.With([]*logic.Term{claim, because})
}
