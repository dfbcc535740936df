package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
)

// details are the files that eval and cv can write about each question. They are gathered from one model at a time,
// so that cv need not keep its folds' models.
type details struct {
	predictionsPath, reportPath string

	gathering sync.Mutex // folds end on any goroutine
	lines     map[int][]scoredLine
	findings  map[int]report.Findings
}

// predictionsMark begins every file of predictions, and none of a data set, so that a later one may replace it.
const predictionsMark = `{"correct":`

// scoredLine is a line of predict, with the question and how it was scored.
type scoredLine struct {
	// Correct and Expected are null for a question that was not scored.
	Correct     *bool   `json:"correct"`
	ID          string  `json:"id"`
	Fold        int     `json:"fold,omitempty"`
	Environment string  `json:"environment"`
	Text        string  `json:"text"`
	Expected    *string `json:"expected"`
	model.Prediction
}

func newDetails(c *cobra.Command) *details {
	d := &details{lines: map[int][]scoredLine{}, findings: map[int]report.Findings{}}
	c.Flags().StringVar(&d.predictionsPath, "predictions", "", "also write each answer to a `file`, as JSON lines")
	c.Flags().StringVar(&d.reportPath, "report", "", "also write an HTML `file` that explains each error")
	return d
}

// claim refuses a path that cannot be written before the work, and not after it.
func (d *details) claim() error {
	if d.reportPath != "" {
		if filepath.Clean(d.reportPath) == filepath.Clean(d.predictionsPath) {
			return errors.New("--predictions and --report are the same file")
		}
		if err := files.Claim(d.reportPath, report.Mark); err != nil {
			return err
		}
	}
	if d.predictionsPath == "" {
		return nil
	}
	return files.Claim(d.predictionsPath, predictionsMark)
}

// gather takes what the files need from the model of a fold, or with a fold of 0 from the only model.
func (d *details) gather(
	ctx context.Context, fold int, m *model.Model, graded []model.Graded, how model.Scoring,
) (err error) {
	var lines []scoredLine
	var found report.Findings
	if d.predictionsPath != "" {
		if lines, err = scoredLines(ctx, fold, m, graded, how); err != nil {
			return err
		}
	}
	if d.reportPath != "" {
		if found, err = report.Examine(ctx, m, graded, how); err != nil {
			return err
		}
	}
	d.gathering.Lock()
	defer d.gathering.Unlock()
	d.lines[fold], d.findings[fold] = lines, found
	return nil
}

// scoredLines asks each question again, since grading does not put answers into words.
func scoredLines(
	ctx context.Context, fold int, m *model.Model, graded []model.Graded, how model.Scoring,
) ([]scoredLine, error) {
	graded = slices.DeleteFunc(slices.Clone(graded), func(g model.Graded) bool { return g.Question.Env == nil })
	lines := make([]scoredLine, len(graded))
	return lines, parallel.Each(how.Threads, len(graded), func(_, i int) error {
		q := graded[i].Question
		answer, err := m.Ask(ctx, model.QueryOf(q, how.Given))
		if err != nil {
			return fmt.Errorf("%s: %w", q.Place, err)
		}
		lines[i] = scoredLine{ID: q.ID, Fold: fold, Environment: q.Env.ID, Text: q.Text, Prediction: answer.Prediction}
		if graded[i].Scored {
			lines[i].Correct, lines[i].Expected = &graded[i].Correct, new(report.Expected(q, how.Metric))
		}
		return nil
	})
}

// write writes the files. The predictions are in the order of questions.
func (d *details) write(title string, e *model.Evaluation, questions []*data.Question) error {
	var lines []scoredLine
	var findings []report.Findings
	for _, fold := range slices.Sorted(maps.Keys(d.lines)) {
		lines = append(lines, d.lines[fold]...)
		findings = append(findings, d.findings[fold])
	}
	if d.predictionsPath != "" {
		if err := writePredictions(d.predictionsPath, lines, questions); err != nil {
			return err
		}
	}
	if d.reportPath == "" {
		return nil
	}
	return report.Write(d.reportPath, title, e, findings)
}

func writePredictions(path string, lines []scoredLine, questions []*data.Question) error {
	places := map[string]int{}
	for i, q := range questions {
		places[q.ID] = i
	}
	slices.SortStableFunc(lines, func(a, b scoredLine) int { return cmp.Compare(places[a.ID], places[b.ID]) })
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return files.Write(path, out.Bytes())
}
