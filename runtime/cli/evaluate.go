package cli

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/model"
)

func (d Domain) evalCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "eval --data DATASET",
		Short: "Score a model on labelled questions",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"eval --model my.model --data DATASET",
			"eval --data DATASET --report errors.html",
			"eval --model new.model --against old.model --data DATASET --report changes.html",
		),
	}
	modelPath := modelFlag(c)
	dataDir := dataFlag(c)
	threads := threadsFlag(c)
	given := givenFlag(c)
	scoring := newScoringFlags(c)
	details := newDetails(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		if err := details.open(c, d); err != nil {
			return err
		}
		m, err := d.openModel(c, *modelPath)
		if err != nil {
			return err
		}
		how := model.Scoring{Metric: *scoring.metric, Given: given.names, Threads: *threads}
		var result scores
		if !details.areWanted() && isLarge(*dataDir) {
			result, err = evaluateOnDisk(c.Context(), m, *dataDir, *scoring.unseen, how)
		} else {
			result, err = d.evaluateInDetail(c, m, *dataDir, *scoring.unseen, how, details)
		}
		if err != nil {
			return err
		}
		printEach(c, result.Notices)
		return scoring.print(c, result)
	}
	return c
}

// evaluateInDetail holds the whole data set, and writes any files about each question.
func (d Domain) evaluateInDetail(
	c *cobra.Command, m *model.Model, dir string, unseen bool, how model.Scoring, details *details,
) (scores, error) {
	ctx := c.Context()
	questions, err := d.questionsToScore(dir, unseen)
	if err != nil {
		return scores{}, err
	}
	result, err := m.Evaluate(ctx, questions, how)
	if err != nil {
		return scores{}, err
	}
	if err := details.gather(ctx, 0, m, result.Graded, how); err != nil {
		return scores{}, err
	}
	return details.finish(c, report.Run{
		Theory:     d.Theory,
		Title:      "evaluation",
		Model:      modelName(c.Flag("model").Value.String()),
		Metric:     how.Metric,
		Questions:  questions,
		Evaluation: result,
	})
}

// questionsToScore reads a data set's questions. With unseen, their entities get names that no model has met.
func (d Domain) questionsToScore(dir string, unseen bool) ([]*data.Question, error) {
	set, err := data.Load(d.Theory, dir)
	if err != nil {
		return nil, err
	}
	if !unseen {
		return set.Questions, nil
	}
	renamed := make([]*data.Question, len(set.Questions))
	for i, q := range set.Questions {
		renamed[i], err = model.Unseen(d.Theory, q)
		if err != nil {
			return nil, err
		}
	}
	return renamed, nil
}

func (d Domain) cvCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "cv --data DATASET",
		Short: "Cross-validate",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"cv --data DATASET",
			"cv --data DATASET --folds 5 --preset paper --json",
			"cv --data DATASET --predictions answers.jsonl --report errors.html",
			"cv --data DATASET --epochs 10 --against answers.jsonl",
		),
	}
	training := newTrainingFlags(c)
	scoring := newScoringFlags(c)
	folds := c.Flags().Int("folds", 0, "how many folds (default: one per environment, or ten if there is only one)")
	details := newDetails(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		if err := details.open(c, d); err != nil {
			return err
		}
		defer reuse.CollectLess()()
		chosen, set, err := training.load(d.Theory)
		if err != nil {
			return err
		}
		if len(set.Questions) == 0 {
			c.PrintErrln("the data set has no questions, so this scores synthesized ones, which are easier")
		}
		how := model.Scoring{Metric: *scoring.metric, Given: chosen.Given, Threads: *training.threads}
		var printing sync.Mutex // folds end on any goroutine
		result, err := model.CrossValidate(c.Context(), d.Theory, set, chosen, model.Validation{
			Scoring: how,
			Folds:   *folds,
			Unseen:  *scoring.unseen,
			Progress: func(fold, folds int, tally model.Tally) {
				printing.Lock()
				defer printing.Unlock()
				c.PrintErrf("fold %d of %d: %d of %d\n", fold, folds, tally.Correct, tally.Total)
			},
			Inspect: func(fold int, m *model.Model, graded []model.Graded) error {
				return details.gather(c.Context(), fold, m, graded, how)
			},
		})
		if err != nil {
			return err
		}
		scored, err := details.finish(c, report.Run{
			Theory:     d.Theory,
			Title:      "cross-validation",
			Model:      fmt.Sprintf("one for each of %d folds", len(details.findings)),
			Metric:     how.Metric,
			Questions:  set.Questions,
			Evaluation: result,
		})
		if err != nil {
			return err
		}
		return scoring.print(c, scored)
	}
	return c
}

// scoringFlags are the flags that eval and cv share.
type scoringFlags struct {
	metric         *string
	unseen, asJSON *bool
}

// newScoringFlags also has the command check the metric before it runs.
func newScoringFlags(c *cobra.Command) scoringFlags {
	metrics := strings.Join(model.Metrics, ", ")
	s := scoringFlags{
		metric: c.Flags().String("metric", "auto", "the `label` to score: "+metrics),
		unseen: c.Flags().Bool("unseen", false, "spell entities' names backward in the questions that are scored"),
		asJSON: jsonFlag(c),
	}
	c.PreRunE = func(*cobra.Command, []string) error {
		*s.metric = strings.ReplaceAll(*s.metric, "-", "_") // --given spells it logical-form
		if !slices.Contains(model.Metrics, *s.metric) {
			return fmt.Errorf("unknown metric %q; the metrics are: %s", *s.metric, metrics)
		}
		return nil
	}
	return s
}

func (s scoringFlags) print(c *cobra.Command, e scores) error {
	out := c.OutOrStdout()
	if *s.asJSON {
		return command.PrintJSON(out, e)
	}
	fmt.Fprintf(out, "accuracy           %s\n", e.Tally)
	if e.Consistency != nil {
		fmt.Fprintf(out, "consistency        %s\n", e.Consistency)
	}
	if e.Forms != nil {
		fmt.Fprintf(out, "logical form       %s\n", e.Forms)
	}
	fmt.Fprintf(out, "calibration error  %.3f\n", e.CalibrationError)
	fmt.Fprintf(out, "exact searches     %d\n", e.Exact)
	fmt.Fprintf(out, "margin             %s\n", e.Margins)
	fmt.Fprintf(out, "no answer          %d\n", e.Unanswered)
	if e.Unscored > 0 {
		fmt.Fprintf(out, "not scored         %d (no environment, or no label)\n", e.Unscored)
	}
	if e.Against != nil {
		report.Terminal{Writer: out}.Comparison(e.Against)
	}
	return nil
}
