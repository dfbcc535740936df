package write

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// linked takes apart what t says of x into a link and its object, which may be quantified or coordinated.
func (s *speaker) linked(t, x *logic.Term) (*link, *phrase) {
	if q := s.quantifier(t); q != nil {
		if l, restriction := s.linkAmong(q, x.Shift(1)); l != nil {
			return l, s.quantified(q, restriction)
		}
	}
	objects := entitiesIn(t)
	if len(t.Args) == 2 && t.Args[1].Shape == logic.ShapeLiteral {
		objects = append(objects, t.Args[1])
	}
	for _, y := range objects {
		if y.Equal(x) {
			continue
		}
		if l := s.link(t, x, y); l != nil {
			l.meaning = replace(replace(t, y, objectEnd), x, subjectEnd)
			return l, s.value(y)
		}
	}
	if l := s.link(t, x, x); l != nil && l.verb != "" {
		return &link{frame: frame{l.verb, join(l.one, "itself"), join(l.many, "themselves")}}, &phrase{definite: true}
	}
	return s.linkedToSeveral(t, x)
}

// linkAmong finds the tests of a quantifier that tie its variable to x. The others restrict the variable.
func (s *speaker) linkAmong(q *quantifier, x *logic.Term) (l *link, restriction []*logic.Term) {
	ties, rest := partition(q.scope, about(x))
	if len(ties) == 0 || len(rest) > 0 && !q.intersects {
		return nil, nil
	}
	tie := logic.And(ties...)
	l = s.link(tie, x, it)
	for i := 0; l == nil && q.intersects && len(ties) > 1 && i < len(ties); i++ {
		if l = s.link(ties[i], x, it); l != nil {
			tie, rest = ties[i], slices.Concat(rest, without(ties, i))
		}
	}
	if l != nil {
		l.meaning = replace(replace(tie, x, subjectEnd), it, objectEnd)
	}
	return l, slices.Concat(q.restriction, rest)
}

// linkedToSeveral finds one link that all the operands of "and" or "or" share.
func (s *speaker) linkedToSeveral(t, x *logic.Term) (shared *link, objects *phrase) {
	conjunction := either(t.Shape == logic.ShapeAnd, "and", "or")
	isPositive := func(operand *logic.Term) bool { return denied(operand) == nil }
	if t.Shape == logic.ShapeAnd && !slices.ContainsFunc(t.Args, isPositive) {
		t, conjunction = distributed(t), "nor"
	}
	if t.Shape != logic.ShapeAnd && t.Shape != logic.ShapeOr {
		return nil, nil
	}
	var parts []*phrase
	for _, operand := range t.Args {
		l, object := s.linked(operand, x)
		if object == nil || !l.sameAs(cmp.Or(shared, l)) {
			return nil, nil
		}
		shared, parts = l, append(parts, object)
	}
	slices.SortStableFunc(parts, func(a, b *phrase) int { return int(a.weight - b.weight) })
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = part.text
	}
	last := parts[len(parts)-1]
	plural := conjunction == "and" || last.plural
	negative := conjunction == "nor" || slices.ContainsFunc(parts, func(p *phrase) bool { return p.negative })
	text := s.correlated(words, conjunction)
	return shared, &phrase{text: text, plural: plural, weight: last.weight, negative: negative}
}
