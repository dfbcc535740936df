package logic

import (
	"fmt"
	"slices"
)

// inference types one form. It keeps its first error, and after that returns nodes that mean nothing.
type inference struct {
	loose bool    // whether declared types are read as by Type.Loose
	scope []*Type // of the variables, innermost last
	err   error
}

func (in *inference) fail(format string, args ...any) {
	if in.err == nil {
		in.err = fmt.Errorf(format, args...)
	}
}

func (in *inference) mismatch(t *Term, want, have *Type) {
	in.fail("type mismatch at %s: expected %s, found %s", t, want, have)
}

// declared is how this inference reads a type that the theory or the language declares.
func (in *inference) declared(t *Type) *Type {
	if in.loose {
		return t.Loose()
	}
	return t
}

// infer types t where a value of type want is expected.
func (in *inference) infer(t *Term, want *Type) *Typed {
	if in.err != nil {
		return &Typed{Term: t, Type: want}
	}
	if t.Shape == ShapeLambda {
		return in.lambda(t, t.Args[0], want.Known())
	}
	return in.convert(in.synthesise(t, want.Known()), want)
}

// lambda types the lambda with this body, for which errors blame t. Where a collection is
// wanted, it is the set that the lambda filters.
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
	typedBody := in.infer(body, own.Elem)
	in.scope = in.scope[:len(in.scope)-1]
	return &Typed{Term: rawLambda(body), Type: own, Args: []*Typed{typedBody}}
}

// appliedToVariable is the body of a lambda that only applies t to its variable.
func appliedToVariable(t *Term) *Term {
	if t.Shape == ShapeList {
		return Call(In, "", Var(0), t.Shift(1))
	}
	return Apply(t.Shift(1), Var(0))
}

// convert makes n fit the type want, by a conversion if one is needed.
func (in *inference) convert(n *Typed, want *Type) *Typed {
	if in.err != nil {
		return n
	}
	have := n.Type.Known()
	want = want.Known()
	switch {
	case have.Kind == KindOptional && !want.Is(KindOptional, KindUnknown):
		return in.convert(n.wrap(OpPresent, have.Elem), want)
	case want.Kind == KindOptional && !have.Is(KindOptional, KindUnknown):
		return in.convert(n, want.Elem) // a present value is the same word, optional or not
	case have.Kind == KindInt && want.Kind == KindFloat:
		return n.wrap(OpToFloat, Float)
	case have.Kind == KindOptional && have.Elem.Is(KindInt) && want.Kind == KindOptional && want.Elem.Is(KindFloat):
		return n.wrap(OpToFloat, want)
	case have.Kind == KindFunc && want.IsCollection(), have.IsCollection() && want.Kind == KindFunc:
		// A test and a collection stand for each other, by way of a lambda.
		return in.lambda(n.Term, appliedToVariable(n.Term), want)
	case have.IsCollection() && want.IsCollection():
		return in.convertCollection(n, have, want)
	}
	if !Unify(have, want) {
		in.mismatch(n.Term, want, have)
	}
	return n
}

// convertCollection makes a set of a list. A set is a list as it stands.
func (in *inference) convertCollection(n *Typed, have, want *Type) *Typed {
	if !Unify(have.Elem, want.Elem) {
		in.mismatch(n.Term, want, have)
		return n
	}
	if have.Kind == KindList && want.Kind == KindSet {
		return n.wrap(OpToSet, want)
	}
	return n
}

// synthesise finds the own type of a term that is no lambda. want is only a hint, for a list's elements.
func (in *inference) synthesise(t *Term, want *Type) *Typed {
	switch t.Shape {
	case ShapeLiteral:
		return &Typed{Term: t, Type: in.declared(t.Literal)}
	case ShapeList:
		elem := Unknown()
		if want.IsCollection() {
			elem = want.Elem
		}
		items := in.alike(t.Args, elem)
		return &Typed{Term: t, Type: in.declared(List(elem)), Args: items}
	case ShapeVar:
		index := int(t.Index)
		variable := &Typed{Term: Var(index), Type: in.scope[len(in.scope)-1-index]}
		return in.applyTo(variable, t, 0)
	case ShapeCall:
		return in.applyTo(in.call(t), t, t.Const.Arity)
	}
	connective := &Typed{Term: t, Type: Bool}
	for _, operand := range t.Args {
		connective.Args = append(connective.Args, in.infer(operand, Bool))
	}
	return connective
}

// alike types terms that must share one type: float if ints and floats mix.
func (in *inference) alike(terms []*Term, shared *Type) []*Typed {
	nodes := make([]*Typed, len(terms))
	for i, t := range terms {
		if !shared.Is(KindUnknown) {
			nodes[i] = in.infer(t, shared)
			continue
		}
		nodes[i] = in.infer(t, Unknown())
		if !in.loose && len(terms) == 2 && isTest(nodes[i]) {
			nodes[i] = in.infer(t, Set(Unknown())) // two predicates are compared as sets
		}
	}
	if needFloat(nodes) {
		Unify(shared, Float) // if that fails, converting says why
	}
	for i, n := range nodes {
		nodes[i] = in.convert(n, shared)
	}
	return nodes
}

// needFloat reports whether some node is a float, or is an int beside an optional float.
func needFloat(nodes []*Typed) bool {
	some := func(test func(*Type) bool) bool {
		return slices.ContainsFunc(nodes, func(n *Typed) bool { return test(n.Type) })
	}
	isInt := func(t *Type) bool { return t.Is(KindInt) }
	isFloat := func(t *Type) bool { return t.Is(KindFloat) }
	mayBeFloat := func(t *Type) bool { return t.Is(KindOptional) && isFloat(t.Known().Elem) }
	return some(isFloat) || some(isInt) && some(mayBeFloat)
}

// isTest reports whether n is a lambda with a boolean body that is more than a function's name.
func isTest(n *Typed) bool {
	if n.Term.Shape != ShapeLambda || !n.Type.Is(KindFunc) {
		return false
	}
	return n.Type.Known().Elem.Is(KindBool) && n.Term.Bare() == nil
}

// call types t's constant with as many of t's arguments as it declares.
func (in *inference) call(t *Term) *Typed {
	c := t.Const
	args := t.Args[:c.Arity]
	params, result := in.declared(c.Type).Instantiate().Split(c.Arity)
	n := &Typed{Term: t.With(args), Type: result}
	_, isInfix := infix[c]
	if isInfix && c != In && !in.loose {
		in.operands(n, c, args)
		return n
	}
	for i, arg := range args {
		n.Args = append(n.Args, in.infer(arg, params[i]))
	}
	return n
}

// operands types the two sides of a comparison or of arithmetic. Though these operators are
// declared on floats, all but division keep ints as ints.
func (in *inference) operands(n *Typed, operator *Const, args []*Term) {
	shared := Unknown()
	n.Args = in.alike(args, shared)
	if operator == Equal || operator == NotEqual {
		return
	}
	if operator == Divide || !shared.Is(KindInt) {
		shared = Float
	}
	for i, arg := range n.Args {
		n.Args[i] = in.convert(arg, shared)
	}
	if n.Type != Bool {
		n.Type = shared
	}
}

// applyTo applies f to the arguments of t from first on. Applying a collection tests membership.
func (in *inference) applyTo(f *Typed, t *Term, first int) *Typed {
	for i := first; i < len(t.Args); i++ {
		op := OpApply
		function := Func(Unknown(), Unknown())
		if f.Type.IsCollection() {
			op = OpMember
			function = Func(f.Type.Known().Elem, Bool)
		} else if !Unify(f.Type, function) {
			in.fail("too many arguments in %s: %s has type %s", t, f.Term, f.Type)
		}
		arg := in.infer(t.Args[i], function.Arg)
		f = &Typed{Op: op, Term: t.With(t.Args[:i+1]), Type: function.Elem, Args: []*Typed{f, arg}}
	}
	return f
}
