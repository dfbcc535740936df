package cli

import (
	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
)

func (d Domain) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of environments",
		Args:    cobra.NoArgs,
		Example: d.usage("schema > environment.schema.json"),
		RunE: func(c *cobra.Command, _ []string) error {
			return command.PrintJSON(c.OutOrStdout(), d.Theory.Schema.JSONSchema())
		},
	}
}
