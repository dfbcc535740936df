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

func (d Domain) inspectCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "inspect",
		Short:   "Show a model's settings, training and strongest weights",
		Args:    cobra.NoArgs,
		Example: d.usage("inspect --model my.model", "inspect --match skip --top 50"),
	}
	modelPath := modelFlag(c)
	asJSON := jsonFlag(c)
	top := c.Flags().Uint16("top", 25, "how many weights to show")
	match := c.Flags().String("match", "", "show only features whose names hold this `text`")
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *modelPath)
		if err != nil {
			return err
		}
		found := inspect(m, *match, int(*top))
		if *asJSON {
			return command.PrintJSON(c.OutOrStdout(), found)
		}
		return found.print(report.Terminal{Writer: c.OutOrStdout()})
	}
	return c
}

// inspection is what inspect shows of a model.
type inspection struct {
	Theory         string            `json:"theory"`
	Settings       settings.Settings `json:"settings"`
	Summary        model.Summary     `json:"summary"`
	LexiconEntries int               `json:"lexicon_entries"`
	// WeightCount counts all the weights, not only those in Weights.
	WeightCount int            `json:"weight_count"`
	Weights     []model.Weight `json:"weights"`
}

// inspect describes m, with the top strongest of the weights whose features have match in their names.
func inspect(m *model.Model, match string, top int) inspection {
	weights := m.AllWeights()
	count := len(weights)
	weights = slices.DeleteFunc(weights, func(w model.Weight) bool { return !strings.Contains(w.Feature, match) })
	return inspection{
		Theory:         m.Theory.Name,
		Settings:       m.Settings,
		Summary:        m.Summary,
		LexiconEntries: len(m.Lexicon.Entries),
		WeightCount:    count,
		Weights:        model.Strongest(weights, top),
	}
}

func (in inspection) print(t report.Terminal) error {
	summary := in.Summary
	t.Line("A model of the theory %s, with %d weights and %d lexicon entries (%d learned).",
		in.Theory, in.WeightCount, in.LexiconEntries, summary.LearnedEntries)
	t.Heading("Settings")
	if err := printSettings(t, in.Settings); err != nil {
		return err
	}
	t.Heading(fmt.Sprintf("Training, on %d questions and %d environments", summary.Questions, summary.Environments))
	if summary.Data != "" {
		t.Line("  data set: %s", summary.Data)
	}
	for i, epoch := range summary.Epochs {
		t.Line("  epoch %2d: %s", i+1, describeEpoch(epoch))
	}
	t.Skipped(summary, math.MaxInt)
	t.Heading("Strongest weights")
	for _, w := range in.Weights {
		t.Line("  %+7.3f  %s", w.Weight, w.Feature)
	}
	return nil
}

// printSettings goes by way of JSON, which finds each value by the name that the user knows.
func printSettings(t report.Terminal, s settings.Settings) error {
	encoded, err := json.Marshal(s)
	if err != nil {
		return err
	}
	var values map[string]json.RawMessage
	if err := json.Unmarshal(encoded, &values); err != nil {
		return err
	}
	plain := strings.NewReplacer(`"`, "", "null", "[]")
	for _, field := range settings.Fields() {
		t.Line("  %-20s%s", field.Name, plain.Replace(string(values[field.Name])))
	}
	return nil
}
