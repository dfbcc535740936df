package pal

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/logic"
)

// Enumerator lists the well-typed forms over some constants, by their number of constants.
type Enumerator struct {
	signature *logic.Signature
	heads     []head
	roots     []*logic.Type
	memo      map[string][]*logic.Term
}

// head is a constant with its type parameters filled in.
type head struct {
	ccg.Symbol
	typ *logic.Type
}

const (
	// maxTerms bounds the terms of one type and size.
	maxTerms = 4000
	// maxScope bounds the lambdas around a term.
	maxScope = 2
)

// NewEnumerator takes the theory's constants that are not helpers or families,
// those members of families, and a slot for a name of each of the types.
func NewEnumerator(signature *logic.Signature, members []ccg.Symbol, names []*logic.Type) *Enumerator {
	e := &Enumerator{signature: signature, memo: map[string][]*logic.Term{}}
	symbols := append([]ccg.Symbol{{Const: logic.Count}, {Const: logic.Exists}, {Const: logic.Not}}, members...)
	for _, c := range signature.Consts {
		if !c.Helper && !c.Family {
			symbols = append(symbols, ccg.Symbol{Const: c})
		}
	}
	for i, t := range names {
		slot := &logic.Const{Name: fmt.Sprint("@", i), Type: t, Ordinal: i}
		symbols = append(symbols, ccg.Symbol{Const: slot})
	}
	addRoot := func(t *logic.Type) {
		if !slices.ContainsFunc(e.roots, func(root *logic.Type) bool { return root.String() == t.String() }) {
			e.roots = append(e.roots, t)
		}
	}
	addRoot(logic.Func(logic.Entity, logic.Bool))
	for _, s := range symbols {
		t := s.Const.Type.Loose().Instantiate().Settle()
		e.heads = append(e.heads, head{s, t})
		params, result := t.Split(s.Const.Arity)
		addRoot(result)
		for _, ranged := range append(params, t) {
			if ranged.Kind != logic.KindBool && signature.Enumerable(ranged) {
				addRoot(logic.Func(ranged, logic.Bool))
			}
		}
	}
	return e
}

// Forms returns the forms of a size, with names in the slots. Each uses a name at most
// once, and those that use none come last.
func (e *Enumerator) Forms(size int, names []*logic.Term) (forms []*logic.Term) {
	var nameless []*logic.Term
	for _, root := range e.roots {
		for _, t := range e.terms(root, size, nil) {
			if filled := fill(t, names); filled == t {
				nameless = append(nameless, t)
			} else if !isPlaceholder(t) {
				forms = append(forms, filled)
			}
		}
	}
	return append(forms, nameless...)
}

func fill(t *logic.Term, names []*logic.Term) *logic.Term {
	if isPlaceholder(t) {
		return names[t.Const.Ordinal]
	}
	changed, args := false, make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = fill(arg, names)
		changed = changed || args[i] != arg
	}
	if !changed {
		return t
	}
	return t.With(args)
}

func same(a, b *logic.Type) bool { return logic.Unify(a, b) } // neither has unknowns, so nothing changes

// terms lists the terms of a type with exactly size constants. scope has the variables' types, innermost first.
func (e *Enumerator) terms(want *logic.Type, size int, scope []*logic.Type) []*logic.Term {
	key := fmt.Sprint(want, size, scope)
	if known, ok := e.memo[key]; ok {
		return known
	}
	var found []*logic.Term
	seen := map[uint64]bool{}
	add := func(t *logic.Term) {
		if len(found) < maxTerms && !seen[t.Hash] && sensible(t) {
			seen[t.Hash], found = true, append(found, t)
		}
	}
	for i, t := range scope {
		if size == 0 && same(t, want) {
			add(logic.Var(i))
		} else if t.Kind == logic.KindFunc && size > 0 && same(t.Elem, want) {
			e.arguments([]*logic.Type{t.Arg}, size, scope, nil, func(args []*logic.Term) { add(logic.Var(i, args...)) })
		}
	}
	for _, h := range e.heads {
		if params, result := h.typ.Split(h.Const.Arity); size > 0 && same(result, want) {
			e.arguments(params, size-1, scope, nil, func(args []*logic.Term) { add(logic.Call(h.Const, h.Word, args...)) })
		} else if size > 0 && result.Kind == logic.KindFunc && same(result.Elem, want) {
			e.arguments(append(params, result.Arg), size-1, scope, nil, func(args []*logic.Term) { add(logic.Call(h.Const, h.Word, args...)) })
		}
	}
	if want.Kind == logic.KindFunc && len(scope) < maxScope && e.signature.Enumerable(want.Arg) {
		for _, body := range e.terms(want.Elem, size, append([]*logic.Type{want.Arg}, scope...)) {
			if body.Uses(0) {
				add(logic.Lambda(body))
			}
		}
	}
	for left := 1; want.Kind == logic.KindBool && len(scope) > 0 && left <= size/2; left++ {
		for _, a := range e.terms(want, left, scope) {
			for _, b := range e.terms(want, size-left, scope) {
				if len(found) < maxTerms && a.Uses(0) && b.Uses(0) && a.Const != logic.Not {
					if both := logic.And(a, b); both.Size > max(a.Size, b.Size) {
						add(both)
					}
				}
			}
		}
	}
	e.memo[key] = found
	return found
}

func (e *Enumerator) arguments(params []*logic.Type, size int, scope []*logic.Type, chosen []*logic.Term, visit func([]*logic.Term)) {
	if len(params) == 0 {
		if size == 0 {
			visit(slices.Clone(chosen))
		}
		return
	}
	for own := 0; own <= size; own++ {
		for _, arg := range e.terms(params[0], own, scope) {
			if !slices.ContainsFunc(chosen, arg.Equal) {
				e.arguments(params[1:], size-own, scope, append(chosen, arg), visit)
			}
		}
	}
}

// sensible rejects a double negation, and a term that uses a name twice.
func sensible(t *logic.Term) bool {
	used, twice := 0, false
	t.Walk(func(t *logic.Term) bool {
		if isPlaceholder(t) {
			twice, used = twice || used&(1<<t.Const.Ordinal) != 0, used|1<<t.Const.Ordinal
		}
		return true
	})
	return !twice && (t.Const != logic.Not || t.Args[0].Const != logic.Not)
}
