package logic

import "slices"

// Rename changes the index of each free variable of t.
func (t *Term) Rename(index func(int) int) *Term { return t.rename(0, index) }

// rename is Rename for a term under depth lambdas, whose variables stay as they are.
func (t *Term) rename(depth int, index func(int) int) *Term {
	if int(t.scope) <= depth {
		return t
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.rename(depth+t.Binds(), index)
	}
	if t.Shape == ShapeVar && int(t.Index) >= depth {
		return Var(depth+index(int(t.Index)-depth), args...)
	}
	return t.With(args)
}

// Shift moves t under n more lambdas.
func (t *Term) Shift(n int) *Term {
	if n == 0 {
		return t
	}
	return t.rename(0, func(i int) int { return i + n })
}

// Ill-typed terms can reduce for ever, or double in size at each step.
const (
	maxReductions = 2000
	maxSize       = 20_000
)

// Apply returns the normal form of f applied to args, or nil if it has none.
func Apply(f *Term, args ...*Term) *Term {
	r := reducer{fuel: maxReductions}
	return r.apply(f, args)
}

// Compose returns lambda x: f(g(x)) for closed f and g, or nil.
func Compose(f, g *Term) *Term {
	inner := Apply(g, Var(0))
	if inner == nil {
		return nil
	}
	body := Apply(f, inner)
	if body == nil {
		return nil
	}
	return Lambda(body)
}

// reducer does hereditary substitution: it reduces each redex as it makes one, so that what it
// takes and what it returns are in normal form. Its methods return nil when they give up.
type reducer struct {
	fuel int // how many more reductions are allowed
}

func (r *reducer) apply(f *Term, args []*Term) *Term {
	for len(args) > 0 && f.Shape == ShapeLambda {
		if r.fuel == 0 {
			return nil
		}
		r.fuel--
		f = r.substitute(f.Args[0], 0, args[0])
		if f == nil || f.Size > maxSize {
			return nil
		}
		args = args[1:]
	}
	switch {
	case len(args) == 0:
		return f
	case f.Shape == ShapeVar || f.Shape == ShapeCall:
		return f.With(slices.Concat(f.Args, args))
	}
	return nil // a literal, a list or a connective takes no arguments
}

// substitute replaces the variable at depth, reducing wherever it is applied.
func (r *reducer) substitute(t *Term, depth int, replacement *Term) *Term {
	if int(t.scope) <= depth {
		return t
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = r.substitute(arg, depth+t.Binds(), replacement)
		if args[i] == nil {
			return nil
		}
	}
	switch {
	case t.Shape != ShapeVar || int(t.Index) < depth:
		return t.With(args)
	case int(t.Index) > depth:
		return Var(int(t.Index)-1, args...) // there is now one lambda fewer between it and its own
	}
	return r.apply(replacement.Shift(depth), args)
}
