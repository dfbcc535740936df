// Package decline says in plain words why a question got no answer, and finds questions that would get one.
//
// A pipeline knows only the stage that failed. This package finds the culprit by trying the stages again with
// something changed. Unknown words may each stand for a name, a noun, a verb or an adjective, and the best parse tells
// which they are (unknown.go). If all are known, any may be skipped at a high price, and the best parse tells which
// does not fit (misfit.go). If a form has no value, its closed parts are run from the inside out, up to the first that
// finds nothing (premise.go). Suggestions are the question with a near name in it, forms made of the theory's words,
// and its examples; each is parsed and run before it is offered (suggest.go). The trials have a budget (trial.go).
// Most suggestions are offered again and again, so their parses are kept (readings.go).
package decline

import (
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// Decliner words the refusals of one model. It is safe for concurrent use.
type Decliner struct {
	theory *vm.Theory
	writer *write.Writer
	// here is "in this harbour", or "here".
	here string
	// ownWords has each word of the theory's phrases, once.
	ownWords []string
	readings readings
}

// New returns a Decliner for a theory.
func New(theory *vm.Theory, writer *write.Writer) *Decliner {
	d := &Decliner{theory: theory, writer: writer, here: "here", ownWords: ownWords(&theory.Language)}
	if setting := theory.Language.Setting; len(setting) > 0 {
		d.here = "in this " + setting[0]
	}
	return d
}

// Forget must be called when the model's weights change.
func (d *Decliner) Forget() { d.readings.forget() }

// inquest looks into one refusal.
type inquest struct {
	*Decliner
	trial
	lexicon *ccg.Lexicon
	// question is as it was typed. It is empty if nothing is to be suggested.
	question string
	// topics are the forms of the names and of the theory's words that the question has.
	topics []*logic.Term
	// rewordings are the question with a culprit replaced, where that has an answer.
	rewordings []string
	// spent has the hashes of the forms that are not to be suggested, or not again.
	spent map[uint64]bool
}

// Explain returns a plainer and more exact refusal for one that stages has just given, whose result it spoils.
// It leaves alone a refusal that is not about a strict reading. A question with options gets no suggestions.
func (d *Decliner) Explain(
	ctx context.Context, stages *pipeline.Pipeline, q pipeline.Query, terse pipeline.Refusal,
) (pipeline.Refusal, error) {
	if terse.Unparsed == nil && terse.Unanswered == nil {
		return terse, nil
	}
	in := &inquest{
		Decliner: d,
		trial:    trial{ctx: ctx, stages: stages, readings: &d.readings, environment: nameSourceOf(stages)},
		lexicon:  stages.Params.Lexicon,
		spent:    map[uint64]bool{},
	}
	suggests := len(q.Options) == 0
	if suggests {
		in.question, _ = answer.Spell(q.Text, nil)
	}

	var plain pipeline.Refusal
	if terse.Unparsed != nil {
		plain = in.whyUnparsed(terse.Unparsed)
	} else {
		plain = in.whyUnanswered(terse.Unanswered)
	}
	if strings.HasSuffix(terse.Reason, pipeline.FromOptionsAlone) {
		plain.Reason += " So " + pipeline.FromOptionsAlone + "."
	}
	if suggests {
		plain.Suggestions = in.suggest()
	}
	return plain, ctx.Err() // trials stop quietly when ctx ends
}

func refuse(cause pipeline.Cause, reason ...string) pipeline.Refusal {
	return pipeline.Refusal{Cause: cause, Reason: sentences(reason)}
}

func (in *inquest) whyUnparsed(s *ccg.Sentence) pipeline.Refusal {
	if len(s.Words) == 0 {
		return refuse(pipeline.UnknownWords, "The question has no words.", in.about())
	}
	for i := range s.Matches {
		m := &s.Matches[i]
		hasContent := slices.ContainsFunc(s.Tokens[m.Start:m.End], isContent)
		isIdle := in.lexicon.HasGrammar() && isIdiom(m) || s.Filler[m.Start] || !hasContent
		if topic := m.Topic(); topic != nil && !isIdle {
			in.topics = append(in.topics, topic)
		}
	}
	if culprits := in.findUnknown(s); len(culprits) > 0 {
		return in.blame(s, culprits)
	}
	return in.whyMisfit(s)
}

// isIdiom reports whether a match is a written or learned entry. Beside the grammar, its words may be of any subject.
func isIdiom(m *ccg.Match) bool { return !m.Mention && m.Meaning != nil }

// about says what the theory is about, if the question has nothing to do with that.
func (in *inquest) about() string {
	doc, _, _ := strings.Cut(strings.Join(strings.Fields(in.theory.Doc), " "), ". ")
	subject, isSubject := strings.CutPrefix(doc, "Questions ")
	switch {
	case doc == "" || len(in.topics) > 0:
		return ""
	case isSubject:
		return "I answer questions " + stopped(subject)
	}
	return "My subject is this: " + stopped(doc)
}
