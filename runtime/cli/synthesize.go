package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/model"
)

func (d Domain) synthesizeCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "synthesize --data DATASET --out DATASET",
		Short: "Write questions about a data set's environments",
		Long: "Write questions about a data set's environments, from the theory's words. " +
			"The environments and the lexicon are copied, and the data set's own questions are ignored.",
		Args: cobra.NoArgs,
		Example: d.usage(
			"synthesize --data DATASET --out synthesized",
			"synthesize --data DATASET --out held-out --count 200 --seed 2",
		),
	}
	flags := c.Flags()
	dataDir, threads := dataFlag(c), threadsFlag(c)
	out := flags.String("out", "", "the new data set's `directory`")
	command.Require(c, "out")
	var how model.Synthesis
	flags.IntVar(&how.Count, "count", model.DefaultSynthesized, "how many questions to write")
	flags.IntVar(&how.Seed, "seed", 1, "the `number` that fixes the result")
	flags.BoolVar(&how.Answerable, "answerable", false, "write no questions that are to be declined")
	modelPath := flags.String("model", "",
		"a model `file` whose near-certain answers label the questions that an environment's labels do not")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if how.Count < 1 {
			return fmt.Errorf("--count must be at least 1, not %d", how.Count)
		}
		if sameFile(*dataDir, *out) {
			return errors.New("--out is the same data set as --data, whose questions would be lost; choose another")
		}
		set, err := data.Open(d.Theory, *dataDir)
		if err != nil {
			return err
		}
		if *modelPath != "" {
			if how.Model, err = d.openModel(c, *modelPath); err != nil {
				return err
			}
		}
		how.Threads = *threads
		if set, err = model.Synthesize(c.Context(), d.Theory, set, how); err != nil {
			return err
		}
		draft, err := set.Draft()
		if err != nil {
			return err
		}
		if err := draft.Write(*out); err != nil {
			return err
		}
		printShortfalls(c, set.Questions, how.Count)
		c.PrintErrf("wrote %d environments and %d questions to %s\n", len(set.Envs), len(set.Questions), *out)
		return nil
	}
	return c
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// printShortfalls says where the questions are less than was asked for.
func printShortfalls(c *cobra.Command, questions []*data.Question, wanted int) {
	if len(questions) < wanted {
		c.PrintErrf("the environments give only %d different questions, of the %d wanted\n", len(questions), wanted)
	}
	unsettled := 0
	for _, q := range questions {
		if q.Denotation == nil && !q.Declined {
			unsettled++
		}
	}
	if unsettled > 0 {
		c.PrintErrf("%d questions have no denotation, since no label or fact settles it\n", unsettled)
	}
}
