// Package report shows answers to people: as text for a terminal, and a whole
// evaluation as one HTML page that needs no script and no network.
package report

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/model"
)

// The causes that only a second look can tell, beside those of package model.
const (
	perception model.Cause = "perception"
	pruning    model.Cause = "search"
	badLabel   model.Cause = "bad label, or beyond the theory"
)

var meanings = map[model.Cause]string{
	model.UnknownWords: "Words that the question needs are not in the lexicon.",
	model.NoParse:      "No parse was found, or a less likely logical form would have been right.",
	model.Failed:       "Every execution failed.",
	model.OverBudget:   "A limit stopped the search.",
	model.NoMatch:      "The denotation matched no option, or the prior overruled the right one.",
	perception:         "The answer is right when the environment's labels are given.",
	pruning:            "The answer is right when no execution is pruned.",
	badLabel:           "No logical form that ran gives the labelled answer.",
}

type mistake struct {
	id, question, expected, explanation string
	cause                               model.Cause
}

// Write explains each error of an evaluation, and writes the page to path.
func Write(ctx context.Context, path string, m *model.Model, e *model.Evaluation, how model.Scoring) error {
	wrong := slices.DeleteFunc(slices.Clone(e.Graded), func(g model.Graded) bool { return !g.Scored || g.Correct })
	mistakes := make([]mistake, len(wrong))
	if err := parallel.Each(how.Threads, len(wrong), func(_, i int) (err error) {
		mistakes[i], err = examiner{ctx, m, wrong[i], how}.examine()
		return err
	}); err != nil {
		return err
	}
	var out bytes.Buffer
	if err := page(m, e, mistakes).Render(&out); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}

// examiner asks a wrongly answered question again in other ways, to find the stage at fault.
type examiner struct {
	ctx    context.Context
	model  *model.Model
	graded model.Graded
	how    model.Scoring
}

func (x examiner) examine() (mistake, error) {
	q, query := x.graded.Question, model.QueryOf(x.graded.Question, x.how.Given)
	query.Explain = true
	a, err := x.model.Ask(x.ctx, query)
	if err != nil {
		return mistake{}, err
	}
	var explanation strings.Builder
	Terminal{&explanation}.Answer(q.Env, a)
	m := mistake{id: q.ID, question: q.Text, explanation: explanation.String(), cause: x.cause(a)}
	switch {
	case q.Form != nil && (x.how.Metric == "logical_form" || q.Answer == nil && q.Denotation == nil):
		m.expected = q.Form.String()
	case q.Answer != nil && x.how.Metric != "denotation":
		m.expected = q.Options[*q.Answer]
	default:
		m.expected = q.Denotation.String()
	}
	return m, x.ctx.Err()
}

// rightIf reports whether a changed query gets the right answer.
func (x examiner) rightIf(change func(*model.Query)) bool {
	query := model.QueryOf(x.graded.Question, x.how.Given)
	change(&query)
	a, err := x.model.Ask(x.ctx, query)
	return err == nil && x.graded.Again(a, x.how.Metric)
}

// widened is the beam with which to see whether pruning was at fault.
const widened = 2000

func (x examiner) cause(a *model.Answer) model.Cause {
	q, e := x.graded.Question, a.Explanation
	switch {
	case a.Cause != "":
		return a.Cause
	case q.Answer != nil && e.Options[*q.Answer].Executions > 0.5:
		return model.NoMatch
	case !a.Exact && x.rightIf(func(q *model.Query) { q.Beam = widened }):
		return pruning
	case q.Env.Labelled() && x.rightIf(func(q *model.Query) { q.Labelled = true }):
		return perception
	}
	for _, form := range e.Forms {
		if x.rightIf(func(query *model.Query) {
			query.Form, _ = x.model.Theory.Signature.Parse(form.Form) // the model printed it
			query.Labelled = q.Env.Labelled()
		}) {
			return model.NoParse
		}
	}
	if q.Form != nil && slices.ContainsFunc(e.Words, func(w model.Word) bool { return w.Unknown && len(w.Text) > 4 }) {
		return model.UnknownWords
	} else if q.Form != nil && q.Form.String() != *a.Form {
		return model.NoParse
	}
	return badLabel
}
