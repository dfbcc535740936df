package logic

import "fmt"

// Op tells the nodes of a typed form apart.
type Op uint8

// The operations of a typed form.
const (
	// OpTerm does what Term's shape says, with Args in place of its arguments.
	// A call has exactly its constant's arguments, and a variable none.
	OpTerm Op = iota
	// OpApply applies the function value Args[0] to Args[1].
	OpApply
	// OpMember tests whether the collection Args[0] holds Args[1].
	OpMember
	// OpFilter is the set of values for which the lambda Args[0] is true.
	OpFilter
	// OpToFloat converts the int Args[0] to a float. If that is optional, None stays None.
	OpToFloat
	// OpToSet converts the list Args[0] to a set.
	OpToSet
	// OpPresent is Args[0], and fails if that is None.
	OpPresent
)

// Typed is a logical form with its types found and its conversions explicit.
type Typed struct {
	Op Op
	// Term is the part of the form that the node stands for.
	Term *Term
	Type *Type
	Args []*Typed
}

// wrap returns a conversion of n to the type t.
func (n *Typed) wrap(op Op, t *Type) *Typed {
	return &Typed{Op: op, Term: n.Term, Type: t, Args: []*Typed{n}}
}

// Unwrapped returns the optional value that n takes to be present, and perhaps converts. It is nil if there is none.
func (n *Typed) Unwrapped() *Typed {
	if n.Op == OpToFloat || n.Op == OpToSet {
		n = n.Args[0]
	}
	if n.Op == OpPresent {
		return n.Args[0]
	}
	return nil
}

// Tested returns the optional value behind one of a call's arguments, if the call is a test that cannot hold
// when that value is missing. Otherwise it returns nil.
func (n *Typed) Tested(arg *Typed) *Typed {
	if !n.Type.Is(KindBool) {
		return nil
	}
	// Two things may both have no owner, but two numbers that are not known are neither equal nor unequal.
	compares := n.Term.Const == Equal || n.Term.Const == NotEqual || n.Term.Const == In
	if compares && arg.Type.Is(KindOptional) && arg.Type.Elem.Is(KindInt, KindFloat) {
		return arg
	}
	return arg.Unwrapped()
}

// Check types a complete logical form. A form that is a one-argument predicate
// denotes the set that it filters from its argument's domain, and one that is
// optional must be present.
func (s *Signature) Check(t *Term) (*Typed, error) {
	var in inference
	root := in.infer(t, Unknown())
	if root.Type.Is(KindFunc) {
		root = in.infer(t, Set(Unknown()))
	}
	if root.Type.Is(KindOptional) {
		root = in.infer(t, root.Type.Known().Elem)
	}
	if in.err != nil {
		return nil, in.err
	}
	return root, s.settle(root)
}

// settle fixes the type of every node, and checks that whatever the form ranges over has a domain.
func (s *Signature) settle(n *Typed) error {
	n.Type = n.Type.Settle()
	for _, arg := range n.Args {
		if err := s.settle(arg); err != nil {
			return err
		}
	}
	var ranged *Type
	switch {
	case n.Op == OpFilter:
		ranged = n.Type.Elem
	case n.Op == OpTerm && n.Term.Const == Forall:
		ranged = n.Args[0].Type.Arg
	default:
		return nil
	}
	if !s.Enumerable(ranged) {
		return fmt.Errorf("%s ranges over %s, for which the theory declares no domain", n.Term, ranged)
	}
	return nil
}

// Fragment types a piece of a form, such as a lexicon entry's, loosely: see
// [Type.Loose]. want may be Unknown(), and then holds the type that was found.
func Fragment(t *Term, want *Type) (*Typed, error) {
	in := inference{loose: true}
	n := in.infer(t, want)
	return n, in.err
}
