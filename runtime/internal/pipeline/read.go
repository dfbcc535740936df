package pipeline

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/logic"
)

// A question is understood if a strict parse accounts for all its words but the filler. A loose parse may skip any
// word, and use the entries for guessing. It serves a model that never declines, and one that must pick an option.

// Sentence looks a question's words up in the lexicon, and among the names of the open environment.
func (p *Pipeline) Sentence(text string, strict bool) (*ccg.Sentence, error) {
	if strict {
		return p.Params.Lexicon.StrictSentence(text, p.Grounding.Machine)
	}
	return p.Params.Lexicon.Sentence(text, p.Grounding.Machine, p.Params.Settings.Share)
}

// ParseOptions are those that the model's settings call for.
func (p *Pipeline) ParseOptions() ccg.Options {
	s := &p.Params.Settings
	return ccg.Options{
		Weights:     p.Params.Weights,
		Beam:        s.ParseBeam,
		Composition: s.Composition,
		SkipCost:    s.SkipCost,
		Share:       s.Share,
	}
}

// Forms parses a sentence, and ranks its forms.
func (p *Pipeline) Forms(ctx context.Context, sentence *ccg.Sentence) (form.List, error) {
	parses, err := p.Parser.Parse(ctx, sentence, p.ParseOptions())
	if err != nil {
		return form.List{}, err
	}
	return p.Ranker.Rank(parses, sentence), nil
}

// Given returns a list of one form that needs no parse.
func (p *Pipeline) Given(term *logic.Term) form.List {
	p.given[0] = ccg.Form{Term: term}
	return p.Ranker.Rank(p.given[:], nil)
}

// read returns the forms of a query's text, or its own form if it has one, which must be well-typed.
func (p *Pipeline) read(ctx context.Context, q Query, strict bool) (*ccg.Sentence, form.List, error) {
	if q.Form != nil {
		forms := p.Given(q.Form)
		_, err := forms.Form(0)
		return nil, forms, err
	}
	sentence, err := p.Sentence(q.Text, strict)
	if err != nil {
		return nil, form.List{}, err
	}
	forms, err := p.Forms(ctx, sentence)
	if err != nil || !strict || !p.Params.Lexicon.HasGrammar() {
		return sentence, forms, err
	}
	forms, err = p.preferSense(ctx, forms)
	return sentence, p.preferKinds(q.Env, Plausible(forms)), err
}

// readingMargin is how far below the best reading another may be, and still be what was meant.
const readingMargin = 3

// Plausible drops the far-fetched readings of a question. Were they kept, one would answer in place of a
// likely reading that fails, as one with a false presupposition does.
func Plausible(forms form.List) form.List {
	best := 0
	for best < len(forms.Parses) {
		if _, illTyped := forms.Form(best); illTyped == nil {
			break
		}
		best++
	}
	for rank := best; rank < len(forms.Parses); rank++ {
		if forms.Parses[rank].Score < forms.Parses[best].Score-readingMargin {
			forms.Parses = forms.Parses[:rank]
		}
	}
	return forms
}
