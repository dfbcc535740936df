package train

import (
	"context"
	"fmt"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/glean"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/logic"
)

// learnSpareWords finds the words that the trained parser skips and is still right. A strict parse may skip them too.
func (t *trainer) learnSpareWords(ctx context.Context) error {
	if !t.model.Settings.Decline {
		return nil
	}
	if err := t.gleanAgain(ctx); err != nil {
		return err
	}
	examples := t.material.examples
	students := make([]*student, t.job.Pool.Threads())
	for i := range students {
		students[i] = newStudent(t.pool.Get())
	}
	skipped := make([][]string, len(examples))
	err := t.job.Pool.Each(len(examples), func(thread, i int) (err error) {
		skipped[i], err = students[thread].skippedWhenRight(ctx, examples[i])
		if err != nil {
			return fmt.Errorf("%s: %w", examples[i].Place, err)
		}
		return nil
	})
	spare := glean.Spare(t.model)
	for _, words := range skipped {
		for _, word := range words {
			spare[word] = true
		}
	}
	t.model.Lexicon.Spare = spare
	for _, s := range students {
		t.pool.Put(s.stages)
	}
	return err
}

// skippedWhenRight lists the words that an example's best right parse leaves out.
func (s *student) skippedWhenRight(ctx context.Context, e *example) ([]string, error) {
	// One right answer is too often luck, above all among a few options. Package glean weighs them all together.
	model := s.stages.Params
	hasOwnWords := model.Theory.Language.DeclaresWords() && !hasLexiconFromData(model) || gleans(model)
	byLuck := model.Lexicon.HasGrammar() && (e.Answer != nil || e.form == nil && hasOwnWords)
	// A synthesized question has no word to spare but filler, so a skip there shows only a gap in the grammar.
	if !e.isLabelled() || e.Synthesized || s.givenForm || byLuck || e.sentence != nil && e.sentence.Strict {
		return nil, nil
	}
	s.stages.Grounding.Open(ctx, e.Env, s.assume)
	r, err := s.read(ctx, e)
	if err != nil || r.sentence.Strict {
		return nil, err
	}
	derivation, err := s.rightDerivation(ctx, e, r)
	if derivation == nil {
		return nil, err
	}
	used := make([]bool, len(r.sentence.Tokens))
	for _, leaf := range derivation.Leaves() {
		for i := leaf.Start; i < leaf.End; i++ {
			used[i] = true
		}
	}
	var words []string
	for i, token := range r.sentence.Tokens {
		if !used[i] && s.maySpare(r.sentence, i) {
			words = append(words, token)
		}
	}
	return words, nil
}

// maySpare reports whether a token could be left out of other questions too. Where an author has declared words, one
// that the grammar reads is not: the skip shows only that one label is looser than its question.
func (s *student) maySpare(sentence *ccg.Sentence, i int) bool {
	if sentence.Filler[i] || english.Protected(sentence.Words[i]) {
		return false
	}
	model := s.stages.Params
	if !model.Lexicon.HasGrammar() || !model.Theory.Language.DeclaresWords() {
		return true
	}
	isRead := false
	for _, m := range sentence.Matches {
		switch {
		case i < m.Start || m.End <= i:
		case m.Meaning == nil || m.Mention:
			isRead = true
		case m.End-m.Start == 1 && m.Category.String() == "N/N" && m.Meaning.Equal(logic.Lambda(logic.Var(0))):
			return true // a written entry says that it can add nothing
		}
	}
	return !isRead
}

// rightDerivation returns that of the labelled form, or else of the likeliest form if the labels accept its value.
func (s *student) rightDerivation(ctx context.Context, e *example, r reading) (*ccg.Derivation, error) {
	switch {
	case r.isGuided:
		return s.guided.Derivation(*r.target), nil
	case r.target != nil:
		return s.stages.Parser.Derivation(*r.target), nil
	case !e.hasOutcome():
		return nil, nil
	}
	request := infer.Request{Purpose: infer.ForValues, Width: s.stages.Params.Settings.Beam}
	d, err := s.stages.Runner.Distribute(ctx, r.forms, denote.Options{Request: request})
	if err != nil || d.Best == nil {
		return nil, err
	}
	if likeliest, _ := d.At(0); !e.accepts(likeliest) {
		return nil, nil
	}
	return s.stages.Parser.Derivation(*d.Best.Form.Parse), nil
}
