package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

type inspection struct {
	Theory   string            `json:"theory"`
	Settings settings.Settings `json:"settings"`
	Summary  model.Summary     `json:"summary"`
	Entries  int               `json:"lexicon_entries"`
	Count    int               `json:"weight_count"`
	Weights  []model.Weight    `json:"weights"`
}

func (d Domain) inspectCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "inspect", Short: "Show a model's settings, training and strongest weights", Args: cobra.NoArgs,
		Example: d.examples("inspect --model my.model", "inspect --match skip --top 50"),
	}
	path, asJSON := modelFlag(c), jsonFlag(c)
	top := c.Flags().Uint16("top", 25, "how many weights to show")
	match := c.Flags().String("match", "", "show only features whose names hold this `text`")
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *path)
		if err != nil {
			return err
		}
		all := m.AllWeights()
		in := inspection{m.Theory.Name, m.Settings, m.Summary, len(m.Lexicon.Entries), len(all), nil}
		in.Weights = model.Strongest(slices.DeleteFunc(all, func(w model.Weight) bool { return !strings.Contains(w.Feature, *match) }), int(*top))
		if *asJSON {
			return command.PrintJSON(c.OutOrStdout(), in)
		}
		return in.print(report.Terminal{Writer: c.OutOrStdout()})
	}
	return c
}

func (in inspection) print(t report.Terminal) error {
	t.Line("A model of the theory %s, with %d weights and %d lexicon entries (%d learned).", in.Theory, in.Count, in.Entries, in.Summary.LearnedEntries)
	t.Heading("Settings")
	encoded, err := json.Marshal(in.Settings)
	var values map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(encoded, &values)
	}
	for _, f := range settings.Fields() {
		t.Line("  %-20s%s", f.Name, strings.NewReplacer(`"`, "", "null", "[]").Replace(string(values[f.Name])))
	}
	t.Heading(fmt.Sprintf("Training, on %d questions and %d environments", in.Summary.Questions, in.Summary.Environments))
	for i, epoch := range in.Summary.Epochs {
		t.Line("  epoch %2d: loss %.3f, %.0f%% likely right, %d skipped", i+1, epoch.Loss, 100*epoch.Accuracy, epoch.Skipped)
	}
	t.Skipped(in.Summary, math.MaxInt)
	t.Heading("Strongest weights")
	for _, w := range in.Weights {
		t.Line("  %+7.3f  %s", w.Weight, w.Feature)
	}
	return err
}

func (d Domain) lexiconCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "lexicon", Short: "Print a model's lexicon with its weights, as a lexicon file", Args: cobra.NoArgs,
		Example: d.examples("lexicon --model my.model > lexicon.txt", "train --data DATASET --lexicon lexicon.txt --out my.model"),
	}
	path := modelFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *path)
		if err == nil {
			_, err = fmt.Fprintln(c.OutOrStdout(), strings.Join(m.Entries(), "\n"))
		}
		return err
	}
	return c
}
