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
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
)

// details are what eval and cv can say about each question: two files, and a comparison. They are gathered from one
// model at a time, so that cv need not keep its folds' models.
type details struct {
	predictionsPath, reportPath, againstPath string
	rival                                    *rival

	gathering sync.Mutex // folds end on any goroutine
	lines     map[int][]scoredLine
	findings  map[int]report.Findings
	earlier   map[string]report.Earlier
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
	// Metric names the label that it was scored on.
	Metric string `json:"metric,omitempty"`
	model.Prediction
}

func newDetails(c *cobra.Command) *details {
	d := &details{
		lines:    map[int][]scoredLine{},
		findings: map[int]report.Findings{},
		earlier:  map[string]report.Earlier{},
	}
	c.Flags().StringVar(&d.againstPath, "against", "",
		"compare with a `file`: a model, or an earlier run's predictions; or with \"embedded\"")
	c.Flags().StringVar(&d.predictionsPath, "predictions", "", "also write each answer to a `file`, as JSON lines")
	c.Flags().StringVar(&d.reportPath, "report", "", "also write an HTML `file` that explains each error")
	return d
}

func (d *details) areWanted() bool { return d.predictionsPath+d.reportPath+d.againstPath != "" }

// open does all that can fail before the work.
func (d *details) open(c *cobra.Command, domain Domain) (err error) {
	if err := d.claim(); err != nil || d.againstPath == "" {
		return err
	}
	d.rival, err = domain.openRival(c, d.againstPath)
	return err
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
	var earlier map[string]report.Earlier
	if d.rival != nil {
		if earlier, err = d.rival.answers(ctx, graded, how); err != nil {
			return err
		}
	}
	if d.predictionsPath != "" {
		if lines, err = scoredLines(ctx, fold, m, graded, how); err != nil {
			return err
		}
	}
	if d.reportPath != "" {
		examination := report.Examination{Scoring: how, Fold: fold, Earlier: earlier}
		if found, err = report.Examine(ctx, m, graded, examination); err != nil {
			return err
		}
	}
	d.gathering.Lock()
	defer d.gathering.Unlock()
	d.lines[fold], d.findings[fold] = lines, found
	maps.Copy(d.earlier, earlier)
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
			lines[i].Metric = report.MetricOf(q, how.Metric)
		}
		return nil
	})
}

// finish writes the files, and gives the scores to print. The predictions are in the order of the run's questions.
func (d *details) finish(c *cobra.Command, run report.Run) (result scores, err error) {
	var lines []scoredLine
	for _, fold := range slices.Sorted(maps.Keys(d.lines)) {
		lines = append(lines, d.lines[fold]...)
		run.Findings = append(run.Findings, d.findings[fold])
	}
	if d.predictionsPath != "" {
		if err := writePredictions(d.predictionsPath, lines, run.Questions); err != nil {
			return result, err
		}
	}
	if d.rival != nil {
		run.Comparison, err = report.Compare(d.rival.name, run.Evaluation.Graded, run.Metric, d.earlier)
		if err != nil {
			return result, err
		}
	}
	result = scoresOf(run.Evaluation)
	result.Against = run.Comparison
	if d.reportPath == "" {
		return result, nil
	}
	run.Data, run.Command, run.Date = c.Flag("data").Value.String(), commandLine(c), time.Now()
	return result, report.Write(d.reportPath, run)
}

// commandLine has the flags that were given, in the order of their names, as a shell would take them.
func commandLine(c *cobra.Command) string {
	words := []string{c.CommandPath()}
	c.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch flag.NoOptDefVal {
			case "":
				words = append(words, "--"+flag.Name, shellWord(value))
			case value:
				words = append(words, "--"+flag.Name)
			default:
				words = append(words, "--"+flag.Name+"="+shellWord(value))
			}
		}
	})
	return strings.Join(words, " ")
}

func shellWord(word string) string {
	isSpecial := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N) && !strings.ContainsRune("+,-./:=_", r)
	}
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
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
