package train

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/glean"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
)

// Beside the grammar, words are learned from the questions that have only an answer. That comes before the weights are
// trained, so that those questions can teach the weights too.

// gleans reports whether a model learns words from answers. Written entries with no declared words are a whole
// lexicon, which is left as it is.
func gleans(model *params.Params) bool {
	s := &model.Settings
	if !model.Lexicon.HasGrammar() || s.Lexicon != "auto" || givenForm(s) || hasLexiconFromData(model) {
		return false
	}
	hasGleaned := len(model.Summary.Words) > 0
	return model.Theory.Language.DeclaresWords() || hasGleaned || !hasWrittenEntries(model)
}

// hasLexiconFromData reports whether all of a model's written entries came with the questions. They were then written
// for those questions, and leave words out on purpose.
func hasLexiconFromData(model *params.Params) bool {
	entries := model.Lexicon.Entries
	written := entries[:max(len(entries)-model.Summary.LearnedEntries, 0)]
	isWord := func(e *ccg.Entry) bool { return !isName(e) }
	return len(model.Theory.Language.Lexicon) == 0 && slices.ContainsFunc(written, isWord)
}

// hasOnlyAnswer reports whether a person asked the question, and training may see its answer but no form.
func (e *example) hasOnlyAnswer() bool { return !e.Synthesized && e.form == nil && e.hasOutcome() }

// gleanWords learns words from answers, if the model and the material allow.
func gleanWords(ctx context.Context, model *params.Params, m *material, job Job) error {
	var questions []glean.Question
	for _, e := range m.examples {
		if e.hasOnlyAnswer() {
			questions = append(questions, glean.Question{Question: e.Question, Wording: e.text, Accepts: e.accepts})
		}
	}
	if len(questions) == 0 || !gleans(model) {
		return nil
	}
	return glean.Learn(ctx, model, questions, glean.Job{
		Threads:   job.Pool,
		SeeLabels: seesLabels(&model.Settings),
		Report:    func(stage string) { job.report(Progress{Stage: stage}) },
	})
}

// gleanAgain goes back to the words that are still unknown, if they were tried with predicates that were untrained.
func (t *trainer) gleanAgain(ctx context.Context) error {
	model := t.model
	isUnknown := func(word params.Word) bool { return word.Meaning == "" }
	wasUnsure := func(e *example) bool {
		return e.hasOnlyAnswer() && (!seesLabels(&model.Settings) || !e.Env.Labelled())
	}
	if len(model.Theory.Predicates) == 0 || !slices.ContainsFunc(model.Summary.Words, isUnknown) ||
		!slices.ContainsFunc(t.material.examples, wasUnsure) {
		return nil
	}
	err := gleanWords(ctx, model, t.material, t.job)
	t.pool = pipeline.NewPool(model)
	return err
}
