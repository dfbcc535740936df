package cli

import (
	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
)

func (d Domain) viewCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "view --env FILE",
		Short:   "Show an environment's entities and likely facts",
		Args:    cobra.NoArgs,
		Example: d.usage("view --env FILE", "view --model my.model --env FILE --json"),
	}
	modelPath := modelFlag(c)
	from := d.newEnvFlags(c)
	asJSON := jsonFlag(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		m, err := d.openModelOrUntrained(c, *modelPath)
		if err != nil {
			return err
		}
		env, err := d.loadEnvironment(c.Context(), *from)
		if err != nil {
			return err
		}
		view, err := m.View(c.Context(), env)
		if err != nil {
			return err
		}
		if *asJSON {
			return command.PrintJSON(c.OutOrStdout(), view)
		}
		report.Terminal{Writer: c.OutOrStdout()}.View(view)
		return nil
	}
	return c
}
