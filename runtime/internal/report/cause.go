package report

import (
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
)

// The causes that only a second look can tell, beside those of package model.
const (
	perception model.Cause = "perception"
	unlikely   model.Cause = "perception, or bad label"
	pruning    model.Cause = "search"
	badLabel   model.Cause = "bad label, or beyond the theory"
)

var meanings = map[model.Cause]string{
	model.UnknownName:   "The question has a name that the environment lacks.",
	model.AmbiguousName: "A part of a name fits several entities.",
	model.FalsePremise:  "The question takes for granted something that seems not to be so.",
	model.UnknownWords:  "Words that the question needs are not in the lexicon.",
	model.NoParse:       "No parse was found, or a less likely logical form would have been right.",
	model.Failed:        "Every execution failed.",
	model.OverBudget:    "A limit stopped the search.",
	model.NoMatch:       "The denotation matched no option, or the prior overruled the right one.",
	perception:          "The answer is right when the environment's labels are given.",
	unlikely:            "The labelled answer is a less likely one, and the environment has no labels to settle it.",
	pruning:             "The answer is right after a more thorough search.",
	badLabel:            "No logical form that ran gives the labelled answer.",
}

// mistake is a wrongly answered question, as the page shows it.
type mistake struct {
	id, environment, question, expected, explanation string
	cause                                            model.Cause
}

// examiner asks a wrongly answered question again in other ways, to find the stage at fault.
type examiner struct {
	ctx    context.Context
	model  *model.Model
	graded model.Graded
	how    model.Scoring
}

func (x examiner) examine() (mistake, error) {
	a, err := x.askAgain(func(query *model.Query) { query.Explain = true })
	if err != nil {
		return mistake{}, err
	}
	q := x.graded.Question
	var explanation strings.Builder
	Terminal{Writer: &explanation}.Answer(q.Env, a)
	m := mistake{
		id:          q.ID,
		environment: q.Env.ID,
		question:    q.Text,
		expected:    Expected(q, x.how.Metric),
		explanation: explanation.String(),
		cause:       x.cause(a),
	}
	return m, x.ctx.Err() // an interrupt makes every retry fail, and so gives a false cause
}

// Expected words the label that a question was scored on.
func Expected(q *data.Question, metric string) string {
	hasOnlyForm := q.Answer == nil && q.Denotation == nil
	switch {
	case q.Declined:
		return "no answer"
	case q.Form != nil && (metric == "logical_form" || hasOnlyForm):
		return q.Form.String()
	case q.Answer != nil && metric != "denotation":
		return q.Options[*q.Answer]
	case q.Denotation == nil:
		return q.Form.String() // whose value stands for the denotation
	}
	return q.Denotation.String()
}

func (x examiner) askAgain(change func(*model.Query)) (*model.Answer, error) {
	query := model.QueryOf(x.graded.Question, x.how.Given)
	change(&query)
	return x.model.Ask(x.ctx, query)
}

// rightIf reports whether a changed query gets the right answer.
func (x examiner) rightIf(change func(*model.Query)) bool {
	a, err := x.askAgain(change)
	return err == nil && x.graded.Again(a, x.how.Metric)
}

// These are the beam and the margin with which to see whether the search was at fault.
const (
	wideBeam     = 2000
	narrowMargin = 0.003
)

func (x examiner) searchHarder(query *model.Query) {
	if x.model.Settings.Normalised() {
		query.Margin = narrowMargin
	} else {
		query.Beam = wideBeam
	}
}

// cause blames a stage for a, which must have its explanation.
func (x examiner) cause(a *model.Answer) model.Cause {
	q := x.graded.Question
	switch {
	case a.Cause != "":
		return a.Cause
	case q.Answer != nil && a.Explanation.Options[*q.Answer].Executions > 0.5:
		return model.NoMatch // the executions chose rightly, and were overruled
	case !a.Exact && x.rightIf(x.searchHarder):
		return pruning
	case q.Env.Labelled() && x.rightIf(func(query *model.Query) { query.Labelled = true }):
		return perception
	case slices.ContainsFunc(a.Explanation.Forms, x.rightWithForm):
		return model.NoParse
	case q.Form != nil && slices.ContainsFunc(a.Explanation.Words, isUnknownContentWord):
		return model.UnknownWords
	case q.Form != nil && a.Form != nil && q.Form.String() != *a.Form:
		return model.NoParse
	case !q.Env.Labelled() && slices.ContainsFunc(a.Denotations, x.isRight):
		return unlikely
	}
	return badLabel
}

// isRight reports whether a denotation would have been right, had it been the likeliest.
func (x examiner) isRight(d model.Denotation) bool {
	return x.graded.Again(&model.Answer{Prediction: model.Prediction{Denotation: &d.Value}}, x.how.Metric)
}

// rightWithForm reports whether one of the forms that ran is right on its own, given any labels.
func (x examiner) rightWithForm(form model.FormChance) bool {
	return x.rightIf(func(query *model.Query) {
		query.Form, _ = x.model.Theory.Signature.Parse(form.Form) // the model printed it
		query.Labelled = x.graded.Question.Env.Labelled()
	})
}

// isUnknownContentWord passes over short words, such as "the" and "does", which a parse can well skip.
func isUnknownContentWord(w model.Word) bool { return w.Unknown && len(w.Text) > 4 }
