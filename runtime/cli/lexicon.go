package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/model"
)

func (d Domain) lexiconCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "lexicon",
		Short: "Print a model's lexicon with its weights, as a lexicon file",
		Args:  cobra.NoArgs,
		Example: d.usage(
			"lexicon --model my.model > lexicon.txt",
			"train --data DATASET --lexicon lexicon.txt --out my.model",
		),
	}
	modelPath := modelFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModel(c, *modelPath)
		if err != nil {
			return err
		}
		var comments []string
		for _, line := range describeWords(m.Summary) {
			comments = append(comments, "# "+line)
		}
		_, err = fmt.Fprintln(c.OutOrStdout(), strings.Join(append(comments, m.Entries()...), "\n"))
		return err
	}
	return c
}

// describeWords lists the words that were learned from answers, and the frequent ones that are still unknown.
func describeWords(s model.Summary) (lines []string) {
	var learned, unknown []string
	for _, word := range s.Words {
		if word.Meaning == "" {
			unknown = append(unknown, fmt.Sprintf("%q (%d)", word.Phrase, word.Questions))
		} else {
			meaning := text.Escape(word.Meaning)
			learned = append(learned, fmt.Sprintf("  %q (%d): %s", word.Phrase, word.Questions, meaning))
		}
	}
	if len(learned) > 0 {
		lines = append([]string{"learned from answers, with the number of questions that have each:"}, learned...)
	}
	if len(unknown) > 0 {
		lines = append(lines, "still unknown, so declare those that matter under language.words:")
	}
	for row := range slices.Chunk(unknown, wordsInRow) {
		lines = append(lines, "  "+strings.Join(row, ", "))
	}
	return lines
}

const wordsInRow = 6
