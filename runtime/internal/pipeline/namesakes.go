package pipeline

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// preferSense reads a name that several things have as the one of which the question makes sense. If the best form
// has no value, another takes its place that differs only in its names, and has one.
func (p *Pipeline) preferSense(ctx context.Context, forms form.List) (form.List, error) {
	if len(forms.Parses) < 2 {
		return forms, nil
	}
	best := forms.Parses[0]
	isRival := func(parse ccg.Form) bool { return sameButForNames(parse.Term, best.Term) }
	if !slices.ContainsFunc(forms.Parses[1:], isRival) {
		return forms, nil
	}
	for rank, parse := range forms.Parses {
		if !isRival(parse) {
			continue
		}
		hasValue, err := p.hasValue(ctx, parse.Term)
		if limit.Exceeded(err) {
			return forms, nil
		}
		if err != nil || hasValue && rank == 0 {
			return forms, err
		}
		if hasValue {
			parse.Score = best.Score
			forms.Parses[0] = parse
			forms.Parses = slices.Delete(forms.Parses, rank, rank+1)
			break
		}
	}
	return forms, nil
}

func (p *Pipeline) hasValue(ctx context.Context, t *logic.Term) (bool, error) {
	d, err := p.Denote(ctx, t)
	if err != nil || d.Sort == value.SortNull {
		return false, err
	}
	isMissing, err := p.isUnlisted(ctx, t)
	return !isMissing, err
}

func sameButForNames(a, b *logic.Term) bool {
	if isName(a) && isName(b) {
		return true
	}
	if len(a.Args) == 0 || len(a.Args) != len(b.Args) {
		return a.Equal(b)
	}
	sameHead := a.Shape == b.Shape && a.Const == b.Const && a.Text == b.Text && a.Index == b.Index
	return sameHead && slices.EqualFunc(a.Args, b.Args, sameButForNames)
}

// isName reports whether t finds something by a text.
func isName(t *logic.Term) bool {
	return t.Shape == logic.ShapeCall && len(t.Args) == 1 && t.Args[0].Literal == logic.String
}
