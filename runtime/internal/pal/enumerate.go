package pal

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/logic"
)

// Enumerator lists the well-typed forms over some constants, by their size: their number of constants.
// It builds them with placeholders for names, so questions with names of the same types share its work.
type Enumerator struct {
	signature *logic.Signature
	heads     []head
	roots     []*logic.Type // the types that a whole form may have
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
// those members of families, and a placeholder for a name of each of the types.
func NewEnumerator(signature *logic.Signature, members []ccg.Symbol, names []*logic.Type) *Enumerator {
	e := &Enumerator{signature: signature, memo: map[string][]*logic.Term{}}
	e.addRoot(logic.Func(logic.Entity, logic.Bool))
	for _, c := range []*logic.Const{logic.Count, logic.Exists, logic.Not} {
		e.addHead(ccg.Symbol{Const: c})
	}
	for _, member := range members {
		e.addHead(member)
	}
	for _, c := range signature.Consts {
		if !c.Helper && !c.Family {
			e.addHead(ccg.Symbol{Const: c})
		}
	}
	for i, t := range names {
		placeholder := &logic.Const{Name: fmt.Sprint(placeholderMark, i), Type: t, Ordinal: i}
		e.addHead(ccg.Symbol{Const: placeholder})
	}
	return e
}

// addHead adds a constant. A whole form may then have its result's type, or be a filter over
// one of its parameters' types or over its own.
func (e *Enumerator) addHead(s ccg.Symbol) {
	t := s.Const.Type.Loose().Instantiate().Settle()
	e.heads = append(e.heads, head{Symbol: s, typ: t})
	params, result := t.Split(s.Const.Arity)
	e.addRoot(result)
	for _, ranged := range append(params, t) {
		if ranged.Kind != logic.KindBool && e.signature.Enumerable(ranged) {
			e.addRoot(logic.Func(ranged, logic.Bool))
		}
	}
}

func (e *Enumerator) addRoot(t *logic.Type) {
	if !slices.ContainsFunc(e.roots, func(root *logic.Type) bool { return root.String() == t.String() }) {
		e.roots = append(e.roots, t)
	}
}

// Forms returns the forms of a size, with names in place of the placeholders. Each uses a name at
// most once, and those that use none come last. A name alone is no form.
func (e *Enumerator) Forms(size int, names []*logic.Term) []*logic.Term {
	var named, nameless []*logic.Term
	for _, root := range e.roots {
		for _, t := range e.terms(root, size, nil) {
			filled := fillNames(t, names)
			switch {
			case filled == t:
				nameless = append(nameless, t)
			case !isPlaceholder(t):
				named = append(named, filled)
			}
		}
	}
	return append(named, nameless...)
}

// fillNames replaces t's placeholders. It returns t itself if there are none.
func fillNames(t *logic.Term, names []*logic.Term) *logic.Term {
	if isPlaceholder(t) {
		return names[t.Const.Ordinal]
	}
	args := make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = fillNames(arg, names)
	}
	if slices.Equal(args, t.Args) {
		return t
	}
	return t.With(args)
}

// sameType compares two types. Neither has unknowns, so unifying them changes nothing.
func sameType(a, b *logic.Type) bool { return logic.Unify(a, b) }

// terms lists the terms of a type with exactly size constants. scope has the variables' types, innermost first.
func (e *Enumerator) terms(want *logic.Type, size int, scope []*logic.Type) []*logic.Term {
	key := fmt.Sprint(want, size, scope)
	if known, ok := e.memo[key]; ok {
		return known
	}
	s := termSearch{Enumerator: e, want: want, size: size, scope: scope, seen: map[uint64]bool{}}
	s.addVariables()
	s.addCalls()
	s.addLambdas()
	s.addConjunctions()
	e.memo[key] = s.found
	return s.found
}

// termSearch collects the distinct terms of one type and size in one scope.
type termSearch struct {
	*Enumerator
	want  *logic.Type
	size  int
	scope []*logic.Type

	found []*logic.Term
	seen  map[uint64]bool
}

func (s *termSearch) isFull() bool { return len(s.found) >= maxTerms }

func (s *termSearch) add(t *logic.Term) {
	if !s.isFull() && !s.seen[t.Hash] && isSensible(t) {
		s.seen[t.Hash] = true
		s.found = append(s.found, t)
	}
}

// addVariables adds each variable, alone or applied to one argument.
func (s *termSearch) addVariables() {
	for i, t := range s.scope {
		switch {
		case s.size == 0 && sameType(t, s.want):
			s.add(logic.Var(i))
		case s.size > 0 && t.Kind == logic.KindFunc && sameType(t.Elem, s.want):
			s.eachArguments([]*logic.Type{t.Arg}, s.size, nil, func(args []*logic.Term) {
				s.add(logic.Var(i, args...))
			})
		}
	}
}

// addCalls adds each constant with its arguments, and with one more if it returns a function.
func (s *termSearch) addCalls() {
	if s.size <= 0 {
		return
	}
	for _, h := range s.heads {
		params, result := h.typ.Split(h.Const.Arity)
		if !sameType(result, s.want) {
			if result.Kind != logic.KindFunc || !sameType(result.Elem, s.want) {
				continue
			}
			params = append(params, result.Arg)
		}
		s.eachArguments(params, s.size-1, nil, func(args []*logic.Term) {
			s.add(logic.Call(h.Const, h.Word, args...))
		})
	}
}

// addLambdas adds the lambdas that use their variable.
func (s *termSearch) addLambdas() {
	if s.want.Kind != logic.KindFunc || len(s.scope) >= maxScope || !s.signature.Enumerable(s.want.Arg) {
		return
	}
	inner := append([]*logic.Type{s.want.Arg}, s.scope...)
	for _, body := range s.terms(s.want.Elem, s.size, inner) {
		if body.Uses(0) {
			s.add(logic.Lambda(body))
		}
	}
}

// addConjunctions joins two tests of the innermost variable, of which the smaller is no negation.
func (s *termSearch) addConjunctions() {
	if s.want.Kind != logic.KindBool || len(s.scope) == 0 {
		return
	}
	for smaller := 1; smaller <= s.size/2; smaller++ {
		for _, a := range s.terms(s.want, smaller, s.scope) {
			for _, b := range s.terms(s.want, s.size-smaller, s.scope) {
				if s.isFull() || !a.Uses(0) || !b.Uses(0) || a.Const == logic.Not {
					continue
				}
				both := logic.And(a, b)
				if both.Size > max(a.Size, b.Size) { // or else one only repeats the other
					s.add(both)
				}
			}
		}
	}
}

// eachArguments visits the ways to follow the chosen arguments with one for each of params, so that
// the new ones have size constants in all, and no two are equal.
func (s *termSearch) eachArguments(params []*logic.Type, size int, chosen []*logic.Term, visit func([]*logic.Term)) {
	if len(params) == 0 {
		if size == 0 {
			visit(slices.Clone(chosen))
		}
		return
	}
	for own := 0; own <= size; own++ {
		for _, arg := range s.terms(params[0], own, s.scope) {
			if !slices.ContainsFunc(chosen, arg.Equal) {
				s.eachArguments(params[1:], size-own, append(chosen, arg), visit)
			}
		}
	}
}

// isSensible rejects a double negation, and a term that uses a name twice.
func isSensible(t *logic.Term) bool {
	if t.Const == logic.Not && t.Args[0].Const == logic.Not {
		return false
	}
	used := 0 // a bit for each placeholder
	repeats := false
	t.Walk(func(t *logic.Term) bool {
		if isPlaceholder(t) {
			bit := 1 << t.Const.Ordinal
			repeats = repeats || used&bit != 0
			used |= bit
		}
		return true
	})
	return !repeats
}
