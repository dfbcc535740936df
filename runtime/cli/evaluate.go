package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// given is the --given flag of a command that does not train.
type given struct{ settings.Settings }

func (g *given) String() string { return strings.Join(g.Given, ",") }
func (g *given) Type() string   { return "labels" }
func (g *given) Set(labels string) error {
	_, err := g.Settings.Set("given", g.String()+","+labels)
	return err
}

func givenFlag(c *cobra.Command) *given {
	g := &given{}
	c.Flags().Var(g, "given", "labels to take as input: environment, logical-form, or both with a comma")
	return g
}

// scoring holds the flags that eval and cv share.
type scoring struct {
	metric string
	unseen bool
	json   *bool
}

func scoringFlags(c *cobra.Command) *scoring {
	s := &scoring{json: jsonFlag(c)}
	c.Flags().StringVar(&s.metric, "metric", "auto", "the `label` to score: "+strings.Join(model.Metrics, ", "))
	c.Flags().BoolVar(&s.unseen, "unseen", false, "spell entities' names backward in the questions that are scored")
	c.PreRunE = func(*cobra.Command, []string) error {
		if s.metric = strings.ReplaceAll(s.metric, "-", "_"); !slices.Contains(model.Metrics, s.metric) {
			return fmt.Errorf("unknown metric %q; the metrics are: %s", s.metric, strings.Join(model.Metrics, ", "))
		}
		return nil
	}
	return s
}

func (s *scoring) print(c *cobra.Command, e *model.Evaluation) error {
	if *s.json {
		return command.PrintJSON(c.OutOrStdout(), e)
	}
	out := c.OutOrStdout()
	fmt.Fprintf(out, "accuracy           %s\n", e.Tally)
	if e.Forms != nil {
		fmt.Fprintf(out, "logical form       %s\n", e.Forms)
	}
	fmt.Fprintf(out, "calibration error  %.3f\nexact searches     %d\nno answer          %d\n", e.CalibrationError, e.Exact, e.Unanswered)
	if e.Unscored > 0 {
		fmt.Fprintf(out, "not scored         %d (no environment, or no label)\n", e.Unscored)
	}
	return nil
}

func (d Domain) evalCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "eval --data DATASET", Short: "Score a model on labelled questions", Args: cobra.NoArgs,
		Example: d.examples("eval --model my.model --data DATASET", "eval --data DATASET --report errors.html"),
	}
	path, dir, threads, given, s := modelFlag(c), dataFlag(c), threadsFlag(c), givenFlag(c), scoringFlags(c)
	page := c.Flags().String("report", "", "also write an HTML `file` that explains each error")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if *page != "" {
			if err := files.Claim(*page, report.Mark); err != nil {
				return err
			}
		}
		m, err := d.openModel(c, *path)
		if err != nil {
			return err
		}
		set, err := data.Load(d.Theory, *dir)
		for i := 0; s.unseen && err == nil && i < len(set.Questions); i++ {
			set.Questions[i], err = model.Unseen(d.Theory, set.Questions[i])
		}
		if err != nil {
			return err
		}
		how := model.Scoring{Metric: s.metric, Given: given.Given, Threads: *threads}
		e, err := m.Evaluate(c.Context(), set.Questions, how)
		if err == nil && *page != "" {
			err = report.Write(c.Context(), *page, m, e, how)
		}
		if err != nil {
			return err
		}
		return s.print(c, e)
	}
	return c
}

func (d Domain) cvCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "cv --data DATASET", Short: "Cross-validate", Args: cobra.NoArgs,
		Example: d.examples("cv --data DATASET", "cv --data DATASET --folds 5 --preset paper --json"),
	}
	t, s := d.trainingFlags(c), scoringFlags(c)
	folds := c.Flags().Int("folds", 0, "how many folds (default: one per environment, or ten if there is only one)")
	c.RunE = func(c *cobra.Command, _ []string) error {
		chosen, set, err := t.load()
		if err != nil {
			return err
		}
		var printing sync.Mutex
		v := model.Validation{Scoring: model.Scoring{Metric: s.metric, Threads: *t.threads}, Folds: *folds, Unseen: s.unseen}
		v.Progress = func(fold, folds int, result model.Tally) {
			printing.Lock()
			defer printing.Unlock()
			c.PrintErrf("fold %d of %d: %d of %d\n", fold, folds, result.Correct, result.Total)
		}
		e, err := model.CrossValidate(c.Context(), d.Theory, set, chosen, v)
		if err != nil {
			return err
		}
		return s.print(c, e)
	}
	return c
}

func (d Domain) predictCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "predict --data DATASET", Short: "Answer each question of a data set, as a line of JSON", Args: cobra.NoArgs,
		Example: d.examples("predict --model my.model --data DATASET > answers.jsonl"),
	}
	path, dir, threads, given := modelFlag(c), dataFlag(c), threadsFlag(c), givenFlag(c)
	exact := exactFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *path)
		if err != nil {
			return err
		}
		set, err := data.Open(d.Theory, *dir)
		if err != nil {
			return err
		}
		return predictor{c, m, given.Given, *exact}.run(set, *dir, *threads)
	}
	return c
}

type predictor struct {
	command *cobra.Command
	model   *model.Model
	given   []string
	exact   bool
}

// pending is a question, or the error in its line.
type pending struct {
	*data.Question
	err error
}

// Questions go to the threads in chunks, so that handing them over costs little.
const chunkSize = 16

type answered struct {
	lines []byte
	errs  []error
}

func (p predictor) run(set *data.Set, dir string, threads int) error {
	labels, ctx := data.NoLabels, p.command.Context()
	if slices.Contains(p.given, "logical-form") {
		labels = data.FormOnly
	}
	read := func(yield func([]pending) bool) error {
		var chunk []pending
		err := set.Stream(dir, labels, func(q *data.Question, err error) error {
			if chunk = append(chunk, pending{q, err}); len(chunk) == chunkSize {
				if !yield(chunk) {
					return command.ErrReported
				}
				chunk = nil
			}
			return ctx.Err()
		})
		yield(chunk)
		return err
	}
	out, faulty := bufio.NewWriter(p.command.OutOrStdout()), 0
	err := parallel.Stream(threads, read, func(chunk []pending) answered { return p.answer(ctx, chunk) }, func(a answered) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, err := range a.errs {
			faulty++
			p.command.PrintErrln(err)
		}
		_, err := out.Write(a.lines)
		return err
	})
	if err = errors.Join(err, out.Flush()); err == nil && faulty > 0 {
		return fmt.Errorf("%d of the lines could not be answered", faulty)
	}
	return err
}

type predictedLine struct {
	ID *string `json:"id"`
	model.Prediction
	Error string `json:"error,omitempty"`
}

func (p predictor) answer(ctx context.Context, chunk []pending) (result answered) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, q := range chunk {
		var line predictedLine
		if q.ID != "" {
			line.ID = &q.ID
		}
		if q.err == nil {
			query := model.QueryOf(q.Question, p.given)
			query.Exact = p.exact
			if a, err := p.model.Ask(ctx, query); err != nil {
				q.err = fmt.Errorf("%s: %w", q.Place, err)
			} else {
				line.Prediction = a.Prediction
			}
		}
		if q.err != nil {
			line.Error, line.Reason = q.err.Error(), q.err.Error()
		}
		if err := errors.Join(q.err, encoder.Encode(line)); err != nil {
			result.errs = append(result.errs, err)
		}
	}
	result.lines = lines.Bytes()
	return result
}
