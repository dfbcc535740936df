// Package report shows answers to people: as text for a terminal, and a whole
// evaluation as one HTML page that needs no script and no network.
package report

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/files"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/parallel"
)

// Mark begins every report.
const Mark = `<!doctype html><html lang="en" data-written-by="p3">`

//go:embed report.html
var layout string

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
	ID, Question, Expected, Explanation string
	cause                               model.Cause
}

type group struct {
	Cause    model.Cause
	Meaning  string
	Mistakes []mistake
}

type point struct{ X, Y, Size float64 }

type page struct {
	*model.Evaluation
	Theory             string
	Groups             []group
	Calibration        []point
	Losses, Accuracies []point
	Epochs             int
	WorstLoss          float64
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
	p := page{Evaluation: e, Theory: m.Theory.Name, Groups: byCause(mistakes), Epochs: len(m.Summary.Epochs)}
	p.plot(m.Summary.Epochs)
	t, err := template.New("report").Funcs(template.FuncMap{"percent": func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }}).Parse(layout)
	if err != nil {
		return err
	}
	out := bytes.NewBufferString(Mark)
	if err := t.Execute(out, p); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}

func byCause(mistakes []mistake) (groups []group) {
	for _, m := range mistakes {
		i := slices.IndexFunc(groups, func(g group) bool { return g.Cause == m.cause })
		if i < 0 {
			i, groups = len(groups), append(groups, group{Cause: m.cause, Meaning: meanings[m.cause]})
		}
		groups[i].Mistakes = append(groups[i].Mistakes, m)
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.Mistakes) - len(a.Mistakes) })
	return groups
}

// The plots are this wide and high.
const plotWidth, plotHeight = 300, 200

func (p *page) plot(epochs []model.Epoch) {
	for _, bin := range p.Bins {
		if bin.Count > 0 {
			p.Calibration = append(p.Calibration, point{plotWidth * bin.Probability, plotHeight * (1 - bin.Accuracy), 3 + 14*float64(bin.Count)/float64(p.Total)})
		}
	}
	for _, epoch := range epochs {
		p.WorstLoss = max(p.WorstLoss, epoch.Loss)
	}
	for i, epoch := range epochs {
		x := plotWidth * float64(i) / float64(max(len(epochs)-1, 1))
		p.Losses = append(p.Losses, point{X: x, Y: plotHeight * (1 - epoch.Loss/cmp.Or(p.WorstLoss, 1))})
		p.Accuracies = append(p.Accuracies, point{X: x, Y: plotHeight * (1 - epoch.Accuracy)})
	}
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
	m := mistake{ID: q.ID, Question: q.Text, Explanation: explanation.String(), cause: x.cause(a)}
	switch {
	case q.Form != nil && (x.how.Metric == "logical_form" || q.Answer == nil && q.Denotation == nil):
		m.Expected = q.Form.String()
	case q.Answer != nil && x.how.Metric != "denotation":
		m.Expected = q.Options[*q.Answer]
	default:
		m.Expected = q.Denotation.String()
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
