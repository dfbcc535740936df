// Package cli is the compiler's command line.
package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/command"
)

// Root returns the p3 command.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:     "p3",
		Short:   "Compile a domain theory into a question answerer",
		Example: "  p3 new garden\n  cd garden && make",
	}
	root.AddCommand(genCommand(), checkCommand(), schemaCommand())
	return root
}

func compile(c *cobra.Command, path, out string) (*gen.Output, error) {
	output, diags, err := gen.Compile(path, out)
	fmt.Fprint(c.ErrOrStderr(), diags)
	if err == nil && output == nil {
		err = command.ErrReported
	}
	return output, err
}

func genCommand() *cobra.Command {
	var out string
	var verify bool
	c := &cobra.Command{
		Use:     "gen THEORY.yaml --out DIR",
		Short:   "Write a theory's Go package",
		Example: "  p3 gen theory.yaml --out generated\n  p3 gen theory.yaml --out generated --check",
		Args:    command.Takes("theory file"),
		RunE: func(c *cobra.Command, args []string) error {
			output, err := compile(c, args[0], out)
			if err != nil {
				return err
			} else if verify {
				return output.Verify()
			}
			return output.Write()
		},
	}
	c.Flags().StringVar(&out, "out", "", "the package's `directory`")
	c.Flags().BoolVar(&verify, "check", false, "write nothing, and fail if the package is stale")
	command.Require(c, "out")
	return c
}

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check THEORY.yaml",
		Short:   "Report every error and warning in a theory",
		Long:    "Report every error and warning in a theory, its imports and its lexicon.\nGo functions are compared with their declarations by p3 gen, which knows where the package goes.",
		Example: "  p3 check theory.yaml",
		Args:    command.Takes("theory file"),
		RunE: func(c *cobra.Command, args []string) error {
			theory, diags, err := gen.Check(filepath.Clean(args[0]))
			fmt.Fprint(c.ErrOrStderr(), diags)
			if err == nil && theory == nil {
				err = command.ErrReported
			}
			return err
		},
	}
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of theory files, for an editor",
		Example: "  p3 schema > theory.schema.json",
		Args:    cobra.NoArgs,
		RunE:    func(c *cobra.Command, _ []string) error { return command.PrintJSON(c.OutOrStdout(), load.Schema()) },
	}
}
