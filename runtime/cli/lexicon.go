package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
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
		_, err = fmt.Fprintln(c.OutOrStdout(), strings.Join(m.Entries(), "\n"))
		return err
	}
	return c
}
