package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/model"
)

// shownSkipped is how many of the questions that were skipped for one reason train lists.
const shownSkipped = 10

func (d Domain) trainCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "train --data DATASET --out MODEL",
		Short: "Train a model",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"train --data DATASET --out my.model",
			"train --data DATASET --out my.model --preset paper --supervision qa",
			"train --data DATASET --out my.model --resume",
		),
	}
	training := newTrainingFlags(c)
	out := c.Flags().String("out", "", "the model `file` to write")
	command.Require(c, "out")
	resume := c.Flags().Bool("resume", false,
		"go on from the checkpoint that an interrupted run left beside the model file")
	c.RunE = func(c *cobra.Command, _ []string) error {
		// A path that cannot be written is refused before the work, not after it.
		if err := files.Claim(*out, model.FileMark); err != nil {
			return err
		}
		defer reuse.CollectLess()()
		chosen, set, err := training.load(d.Theory)
		if err != nil {
			return err
		}
		job := model.Job{
			Threads:    *training.threads,
			Checkpoint: *out + ".checkpoint",
			Resume:     *resume,
			Progress:   func(p model.Progress) { printProgress(c, p) },
		}
		m, err := model.Train(c.Context(), d.Theory, set, chosen, job)
		if err != nil && c.Context().Err() != nil {
			return fmt.Errorf("interrupted; run the same command with --resume to go on (%w)", err)
		}
		if err != nil {
			return err
		}
		m.Summary.Data = *training.dataDir
		if err := m.Save(*out); err != nil {
			return err
		}
		report.Terminal{Writer: c.ErrOrStderr()}.Skipped(m.Summary, shownSkipped)
		for _, line := range describeWords(m.Summary) {
			c.PrintErrln(line)
		}
		c.PrintErrln("wrote", *out)
		return removeCheckpoint(job.Checkpoint)
	}
	return c
}

// removeCheckpoint allows for a run so short that it wrote none.
func removeCheckpoint(path string) error {
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func printProgress(c *cobra.Command, p model.Progress) {
	if p.Epoch == nil {
		c.PrintErrln(p.Stage)
		return
	}
	c.PrintErrf("%s: %s, %v left\n", p.Stage, describeEpoch(*p.Epoch), p.TimeLeft.Round(100*time.Millisecond))
}

func describeEpoch(e model.Epoch) string {
	return fmt.Sprintf("loss %.3f, %s likely right, %d skipped", e.Loss, text.Percent(e.Accuracy, 0), e.Skipped)
}
