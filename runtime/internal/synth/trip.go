package synth

import (
	"context"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// Trip is a form's way into English and back, through a parser that has had no training.
type Trip struct {
	Form    *logic.Term
	Reading string
	// Back is the form of the reading. If it is nil, Reason says why.
	Back   *logic.Term
	Reason string
	// Harmless says that Back is Form, or has the same answer.
	Harmless bool
	// Clash, if set, names a phrase of the reading that the theory gives both to a name in Form and to one in Back.
	Clash string
}

// String shows each step.
func (t Trip) String() string {
	back := t.Reason
	if t.Back != nil {
		back = t.Back.String()
	}
	return fmt.Sprintf("form:    %s\nreading: %s\nparsed:  %s", t.Form, t.Reading, back)
}

// RoundTrips takes up to count different forms about an environment into English and back.
// None of them has a name that means several things.
func (s *Synthesizer) RoundTrips(ctx context.Context, env *world.Env, count, seed int) (trips []Trip) {
	j := newJudge(ctx, s.judges.Get(), env, s.judges)
	seen := map[uint64]bool{}
	for attempt := 0; attempt < 2*count && len(trips) < count; attempt++ {
		drawing := sampler{vocabulary: s.words, judge: j, random: randomFor(seed, attempt), plainNames: true}
		if form := drawing.question(); form != nil && !seen[form.Hash] {
			seen[form.Hash] = true
			if reading, written := s.writer.Reading(form); written {
				trips = append(trips, s.roundTrip(j, form, reading))
			}
		}
	}
	s.judges.Put(j.stages)
	return trips
}

func (s *Synthesizer) roundTrip(j *judge, form *logic.Term, reading string) Trip {
	t := Trip{Form: form, Reading: reading}
	result, err := j.stages.Ask(j.ctx, pipeline.Query{Env: j.env, Text: reading, Labelled: j.env.Labelled()})
	switch {
	case err != nil:
		t.Reason = err.Error()
	case result.Denotations.Best == nil:
		t.Reason = result.Reason
	default:
		t.Back = result.Denotations.Best.Form.Program.Form
		found := j.run(t.Back)
		t.Harmless = found.exists() && slices.Equal(answers(j.run(form)), answers(found))
		t.Clash = clash(s.words.theory, t)
	}
	return t
}

// answers spells a value's elements, so that a set of one is the same as its element.
func answers(v verdict) (spelled []string) {
	for _, item := range v.Elements() {
		spelled = append(spelled, item.String())
	}
	return spelled
}

// clash looks for a declared phrase that is the same part of speech for a name that went out and one that came back.
func clash(theory *vm.Theory, t Trip) string {
	words := theory.Language.Words
	has := func(form *logic.Term, word vm.Lexeme) bool { return uses(form, theory.Signature.Lookup(word.Name)) }
	for _, meant := range words {
		if meant.FromName || !has(t.Form, meant) || has(t.Back, meant) {
			continue
		}
		for _, read := range words {
			if read.FromName || read.Shape != meant.Shape || !has(t.Back, read) {
				continue
			}
			if phrase := sharedPhrase(meant, read); phrase != "" {
				return fmt.Sprintf("%q is a word for both %s and %s", phrase, meant.Name, read.Name)
			}
		}
	}
	return ""
}

// sharedPhrase returns a phrase that readings use for one lexeme, and that the other has too.
func sharedPhrase(meant, read vm.Lexeme) string {
	others := phrasesOf(read)
	for part, phrases := range phrasesOf(meant) {
		if len(phrases) > 0 && slices.Contains(others[part], phrases[0]) {
			return phrases[0]
		}
	}
	return ""
}

// phrasesOf lists a lexeme's phrases by their part of speech.
func phrasesOf(w vm.Lexeme) [][]string {
	return [][]string{
		w.Noun, w.Adjective, w.More, w.Less, w.Change, w.Outcome,
		slices.Concat(w.Verb, w.ReverseVerb),
		slices.Concat(w.Preposition, w.ReversePreposition),
		slices.Concat(w.SubjectNoun, w.ObjectNoun),
	}
}
