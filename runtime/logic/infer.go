package logic

import (
	"fmt"
	"slices"
)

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
	OpToFloat
	OpToSet
	// OpPresent fails if Args[0] is None.
	OpPresent
)

// Typed is a logical form with its types found and its conversions explicit.
type Typed struct {
	Op   Op
	Term *Term
	Type *Type
	Args []*Typed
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

// Check types a complete logical form. A form that is a one-argument predicate
// denotes the set that it filters from its argument's domain.
func (s *Signature) Check(t *Term) (*Typed, error) {
	var in inference
	root := in.infer(t, Unknown())
	if in.err == nil && root.Type.Is(KindFunc) {
		root = in.infer(t, Set(Unknown()))
	}
	if in.err == nil && root.Type.Is(KindOptional) {
		root = in.infer(t, root.Type.Known().Elem)
	}
	if in.err != nil {
		return nil, in.err
	}
	return root, s.settle(root)
}

func (s *Signature) settle(n *Typed) error {
	n.Type = n.Type.Settle()
	for _, arg := range n.Args {
		if err := s.settle(arg); err != nil {
			return err
		}
	}
	var ranged *Type
	if n.Op == OpFilter {
		ranged = n.Type.Elem
	} else if n.Op == OpTerm && n.Term.Const == Forall {
		ranged = n.Args[0].Type.Arg
	}
	if ranged != nil && !s.Enumerable(ranged) {
		return fmt.Errorf("%s ranges over %s, for which the theory declares no domain", n.Term, ranged)
	}
	return nil
}

// Fragment types a piece of a form, such as a lexicon entry's, loosely: see
// Type.Loose. want may be Unknown().
func Fragment(t *Term, want *Type) (*Typed, error) {
	in := inference{loose: true}
	n := in.infer(t, want)
	return n, in.err
}

type inference struct {
	loose bool
	scope []*Type
	err   error
}

func (in *inference) mismatch(t *Term, want, have *Type) {
	if in.err == nil {
		in.err = fmt.Errorf("type mismatch at %s: expected %s, found %s", t, want, have)
	}
}

func (in *inference) infer(t *Term, want *Type) *Typed {
	if in.err != nil {
		return &Typed{Term: t, Type: want}
	}
	if t.Shape == ShapeLambda {
		return in.lambda(t, t.Args[0], want.Known())
	}
	return in.convert(in.synthesise(t, want.Known()), want)
}

func (in *inference) lambda(t, body *Term, want *Type) *Typed {
	if want.IsCollection() {
		test := in.lambda(t, body, Func(want.Elem, Bool))
		return &Typed{Op: OpFilter, Term: t, Type: Set(want.Elem), Args: []*Typed{test}}
	}
	own := Func(Unknown(), Unknown())
	if !Unify(own, want) {
		in.mismatch(t, want, own)
	}
	in.scope = append(in.scope, own.Arg)
	n := &Typed{Term: finish(Term{Shape: ShapeLambda, Args: []*Term{body}}), Type: own, Args: []*Typed{in.infer(body, own.Elem)}}
	in.scope = in.scope[:len(in.scope)-1]
	return n
}

// expand is the body of a lambda that only applies t to its variable.
func expand(t *Term) *Term {
	if t.Shape == ShapeList {
		return Call(In, "", Var(0), t.Shift(1))
	}
	return Apply(t.Shift(1), Var(0))
}

func (in *inference) convert(n *Typed, want *Type) *Typed {
	have, want := n.Type.Known(), want.Known()
	wrap := func(op Op, t *Type) *Typed { return &Typed{Op: op, Term: n.Term, Type: t, Args: []*Typed{n}} }
	switch {
	case in.err != nil:
	case have.Kind == KindOptional && !want.Is(KindOptional, KindUnknown):
		return in.convert(wrap(OpPresent, have.Elem), want)
	case want.Kind == KindOptional && !have.Is(KindOptional, KindUnknown):
		return in.convert(n, want.Elem)
	case have.Kind == KindInt && want.Kind == KindFloat:
		return wrap(OpToFloat, Float)
	case have.Kind == KindFunc && want.IsCollection(), have.IsCollection() && want.Kind == KindFunc:
		return in.lambda(n.Term, expand(n.Term), want)
	case have.IsCollection() && want.IsCollection() && Unify(have.Elem, want.Elem):
		if have.Kind == KindList && want.Kind == KindSet {
			return wrap(OpToSet, want)
		}
	case !Unify(have, want):
		in.mismatch(n.Term, want, have)
	}
	return n
}

func (in *inference) declared(t *Type) *Type {
	if in.loose {
		return t.Loose()
	}
	return t
}

func (in *inference) synthesise(t *Term, want *Type) *Typed {
	n := &Typed{Term: t, Type: Bool}
	switch t.Shape {
	case ShapeLiteral:
		n.Type = in.declared(t.Literal)
	case ShapeAnd, ShapeOr:
		for _, operand := range t.Args {
			n.Args = append(n.Args, in.infer(operand, Bool))
		}
	case ShapeList:
		elem := Unknown()
		if want.IsCollection() {
			elem = want.Elem
		}
		n.Args, n.Type = in.alike(t.Args, elem), in.declared(List(elem))
	case ShapeVar:
		n.Term, n.Type = Var(int(t.Index)), in.scope[len(in.scope)-1-int(t.Index)]
		return in.applyTo(n, t, 0)
	case ShapeCall:
		return in.applyTo(in.call(t), t, t.Const.Arity)
	}
	return n
}

// alike types terms that must share one type: float if ints and floats mix.
func (in *inference) alike(terms []*Term, shared *Type) []*Typed {
	nodes := make([]*Typed, len(terms))
	for i, t := range terms {
		if !shared.Is(KindUnknown) {
			nodes[i] = in.infer(t, shared)
		} else if nodes[i] = in.infer(t, Unknown()); !in.loose && nodes[i].Type.Is(KindFunc) && len(terms) == 2 && isTest(nodes[i]) {
			nodes[i] = in.infer(t, Set(Unknown())) // two predicates are compared as sets
		}
	}
	isInt := func(n *Typed) bool { return n.Type.Is(KindInt) }
	isFloat := func(n *Typed) bool { return n.Type.Is(KindFloat) }
	mayBeFloat := func(n *Typed) bool { return n.Type.Is(KindOptional) && n.Type.Known().Elem.Is(KindFloat) }
	if slices.ContainsFunc(nodes, isFloat) || slices.ContainsFunc(nodes, isInt) && slices.ContainsFunc(nodes, mayBeFloat) {
		Unify(shared, Float)
	}
	for i, n := range nodes {
		nodes[i] = in.convert(n, shared)
	}
	return nodes
}

// isTest reports whether n is a lambda with a boolean body that is more than a function's name.
func isTest(n *Typed) bool {
	return n.Term.Shape == ShapeLambda && n.Type.Known().Elem.Is(KindBool) && n.Term.Bare() == nil
}

// Bare returns the call that t wraps if t is just a function's name, else nil.
func (t *Term) Bare() *Term {
	lambdas := 0
	for ; t.Shape == ShapeLambda; t = t.Args[0] {
		lambdas++
	}
	if t.Shape != ShapeCall || t.Const.Builtin || len(t.Args) != lambdas || lambdas == 0 {
		return nil
	}
	for i, arg := range t.Args {
		if !arg.IsVar(lambdas - 1 - i) {
			return nil
		}
	}
	return t
}

func (in *inference) call(t *Term) *Typed {
	c, args := t.Const, t.Args[:t.Const.Arity]
	params, result := in.declared(c.Type).Instantiate().Split(c.Arity)
	n := &Typed{Term: t.With(args), Type: result}
	if infix[c] == 0 || c == In || in.loose {
		for i, arg := range args {
			n.Args = append(n.Args, in.infer(arg, params[i]))
		}
		return n
	}
	operands := Unknown()
	n.Args = in.alike(args, operands)
	if c == Equal || c == NotEqual {
		return n
	}
	if c == Divide || !operands.Is(KindInt) {
		operands = Float
	}
	for i, arg := range n.Args {
		n.Args[i] = in.convert(arg, operands)
	}
	if result != Bool {
		n.Type = operands
	}
	return n
}

// applyTo applies f to the arguments of t from first on.
func (in *inference) applyTo(f *Typed, t *Term, first int) *Typed {
	for i := first; i < len(t.Args); i++ {
		op, function := OpApply, Func(Unknown(), Unknown())
		if f.Type.IsCollection() {
			op, function = OpMember, Func(f.Type.Known().Elem, Bool)
		} else if !Unify(f.Type, function) && in.err == nil {
			in.err = fmt.Errorf("too many arguments in %s: %s has type %s", t, f.Term, f.Type)
		}
		f = &Typed{Op: op, Term: t.With(t.Args[:i+1]), Type: function.Elem, Args: []*Typed{f, in.infer(t.Args[i], function.Arg)}}
	}
	return f
}
