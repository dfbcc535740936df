package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/model"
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
	typed := new(false)
	if d.Theory.ReadPicture != nil {
		c.Flags().BoolVar(typed, "typed", false, "print what was read from a picture as a file to correct, for --env")
		c.MarkFlagsMutuallyExclusive("typed", "json")
		c.Example += "\n" + d.usage("view --env PICTURE --typed > FILE")
	}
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
		if view.Picture != nil && d.WriteEnvironment != nil {
			view.Typed = d.WriteEnvironment(view)
		}
		switch {
		case *asJSON:
			return command.PrintJSON(c.OutOrStdout(), view)
		case *typed:
			return printTyped(c, view)
		}
		report.Terminal{Writer: c.OutOrStdout()}.View(view)
		return nil
	}
	return c
}

// printTyped gives the notes as messages, since the output goes to a file and the user should see any doubt.
func printTyped(c *cobra.Command, view *model.View) error {
	if view.Picture == nil {
		return errors.New("--typed is for a picture; give one with --env")
	}
	for _, note := range view.Notes {
		c.PrintErrln(note)
	}
	_, err := fmt.Fprint(c.OutOrStdout(), view.Typed)
	return err
}
