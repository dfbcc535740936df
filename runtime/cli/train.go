package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// training holds the flags that train and cv share.
type training struct {
	Domain
	command      *cobra.Command
	data         *string
	threads      *int
	preset       string
	set, without []string
	lexicons     []string
}

// These flags are short for --set NAME=VALUE.
var settingFlags = [][3]string{
	{"supervision", "supervision", "the `labels` that training may see: qa, qa+env or qa+env+lf (default: all; qa+env with --preset paper)"},
	{"given", "given", "`labels` to take as input: environment, logical-form, or both with a comma"},
	{"epochs", "epochs", "`number` of passes over the questions"},
	{"seed", "seed", "the `number` that fixes the result"},
	{"baseline", "baseline", "train one of the paper's baselines, by `name`: " + strings.Join(baseline.Names(), ", ")},
	{"use-lexicon", "lexicon", "`which` lexicon to use: written, learned or both (default: learn one if none is written)"},
}

func (d Domain) trainingFlags(c *cobra.Command) *training {
	t := &training{Domain: d, command: c, data: dataFlag(c), threads: threadsFlag(c)}
	flags := c.Flags()
	for _, flag := range settingFlags {
		flags.String(flag[0], "", flag[2])
	}
	flags.StringVar(&t.preset, "preset", "", "a `name`d group of settings; paper is the published model and search")
	flags.StringSliceVar(&t.without, "without", nil, "leave out `parts`: lstm (or prior), denotation, predicate (or global), or a feature as OWNER.NAME")
	flags.StringArrayVar(&t.lexicons, "lexicon", nil, "another lexicon `file`, added to the theory's and the data set's")
	flags.StringArrayVar(&t.set, "set", nil, "change a setting, as `NAME=VALUE`; see the list above")
	c.Long = c.Short + ".\n\nSettings:"
	for _, f := range settings.Fields() {
		if c.Long += fmt.Sprintf("\n  %-20s%s", f.Name, f.Doc); len(f.Choices) > 0 {
			c.Long += " (" + strings.Join(f.Choices, ", ") + ")"
		}
	}
	return t
}

func (t *training) settings() (settings.Settings, error) {
	s, err := settings.Preset(t.Theory.Training, t.preset)
	var changes []string
	for _, flag := range settingFlags {
		if given := t.command.Flag(flag[0]); given.Changed {
			changes = append(changes, flag[1]+"="+given.Value.String())
		}
	}
	for _, change := range append(changes, t.set...) {
		name, given, _ := strings.Cut(change, "=")
		_, wrong := s.Set(name, given)
		err = errors.Join(err, wrong)
	}
	for _, part := range t.without {
		switch part {
		case "lstm", "prior":
			s.Prior = "none"
		case "predicate":
			s.Without = append(s.Without, "global")
		default:
			s.Without = append(s.Without, part)
		}
	}
	return s, err
}

func (t *training) load() (settings.Settings, *data.Set, error) {
	s, err := t.settings()
	if err != nil {
		return s, nil, err
	}
	set, err := data.Load(t.Theory, *t.data)
	for i := 0; i < len(t.lexicons) && err == nil; i++ {
		err = set.AddLexicon(t.lexicons[i])
	}
	return s, set, err
}

func (d Domain) trainCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "train --data DATASET --out MODEL", Short: "Train a model", Args: cobra.NoArgs,
		Example: d.examples("train --data DATASET --out my.model", "train --data DATASET --out my.model --preset paper --supervision qa",
			"train --data DATASET --out my.model --resume"),
	}
	t := d.trainingFlags(c)
	out := c.Flags().String("out", "", "the model `file` to write")
	resume := c.Flags().Bool("resume", false, "go on from the checkpoint that an interrupted run left beside the model file")
	command.Require(c, "out")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if err := files.Claim(*out, model.FileMark); err != nil {
			return err
		}
		s, set, err := t.load()
		if err != nil {
			return err
		}
		job := model.Job{Threads: *t.threads, Checkpoint: *out + ".checkpoint", Resume: *resume, Progress: func(p model.Progress) { printProgress(c, p) }}
		m, err := model.Train(c.Context(), d.Theory, set, s, job)
		if c.Context().Err() != nil && err != nil {
			return fmt.Errorf("interrupted; run the same command with --resume to go on (%w)", err)
		} else if err == nil {
			err = m.Save(*out)
		}
		if err != nil {
			return err
		}
		report.Terminal{Writer: c.ErrOrStderr()}.Skipped(m.Summary, 10)
		c.PrintErrln("wrote", *out)
		if err := os.Remove(job.Checkpoint); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	return c
}

func printProgress(c *cobra.Command, p model.Progress) {
	if p.Epoch == nil {
		c.PrintErrln(p.Stage)
		return
	}
	c.PrintErrf("%s: loss %.3f, %.0f%% likely right, %d skipped, %v left\n",
		p.Stage, p.Epoch.Loss, 100*p.Epoch.Accuracy, p.Epoch.Skipped, p.TimeLeft.Round(100*time.Millisecond))
}
