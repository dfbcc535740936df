// Package cli is the command line of every domain binary.
package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Domain is what a binary is made of. Only Theory is required.
type Domain struct {
	Theory *machine.Theory
	// Model is an embedded model file, used when there is no --model.
	Model []byte
	// Examples are embedded environment files. The first is used when there is no --env.
	Examples []machine.Source
	// ReadEnvironment, if set, reads an environment file in place of Theory.Schema.Parse.
	ReadEnvironment func(file, content string) (*world.Env, error)
	// ReadEnvironmentBytes is ReadEnvironment for formats that are not all text. It gets the file
	// as it is, and should stop when ctx ends. Set at most one of the two.
	ReadEnvironmentBytes func(ctx context.Context, file string, raw []byte) (*world.Env, error)
	// Importer, if set, reads a foreign data format.
	Importer *Importer
}

// Importer reads a foreign data format for the import command.
type Importer struct {
	// Help says what the source is.
	Help  string
	Flags func(*pflag.FlagSet)
	Read  func(source string) (*data.Draft, error)
}

// Main runs the command line, and exits.
func Main(d Domain) { os.Exit(command.Run(d.Root())) }

// Root returns the binary's command.
func (d Domain) Root() *cobra.Command {
	root := &cobra.Command{
		Use:     d.Theory.Name,
		Short:   cmp.Or(d.Theory.Doc, "Answer questions with the theory "+d.Theory.Name),
		Example: d.examples("ask QUESTION", "train --data DATASET --out my.model", "serve"),
	}
	root.AddCommand(d.askCommand(), d.runCommand(), d.replCommand(), d.importCommand(), d.trainCommand(), d.predictCommand(),
		d.evalCommand(), d.cvCommand(), d.inspectCommand(), d.lexiconCommand(), d.schemaCommand(), d.serveCommand())
	return root
}

func (d Domain) examples(lines ...string) string {
	question := "..."
	if len(d.Theory.Questions) > 0 {
		question = d.Theory.Questions[0]
	}
	quoted := "'" + strings.ReplaceAll(question, "'", `'\''`) + "'"
	return strings.ReplaceAll("  "+d.Theory.Name+" "+strings.Join(lines, "\n  "+d.Theory.Name+" "), "QUESTION", quoted)
}

func modelFlag(c *cobra.Command) *string {
	return c.Flags().String("model", "", "a model `file` (default: the embedded model)")
}

func envFlag(c *cobra.Command) *string {
	return c.Flags().String("env", "", "an environment `file` (default: the embedded example)")
}

func dataFlag(c *cobra.Command) *string {
	defer command.Require(c, "data")
	return c.Flags().String("data", "", "a data set's `directory`")
}

func threadsFlag(c *cobra.Command) *int {
	return c.Flags().Int("threads", 0, "how many threads to use; results do not depend on it (default: all processors)")
}

func jsonFlag(c *cobra.Command) *bool { return c.Flags().Bool("json", false, "print JSON") }

func (d Domain) importCommand() *cobra.Command {
	importer := cmp.Or(d.Importer, &Importer{Help: "SOURCE is a data set, which is checked and copied.", Read: func(source string) (*data.Draft, error) {
		set, err := data.Load(d.Theory, source)
		if err != nil {
			return nil, err
		}
		return set.Draft()
	}})
	var out string
	c := &cobra.Command{
		Use: "import SOURCE --out DATASET", Short: "Make a data set", Long: "Make a data set. " + importer.Help,
		Example: d.examples("import SOURCE --out DATASET"), Args: command.Takes("source"),
		RunE: func(c *cobra.Command, args []string) error {
			draft, err := importer.Read(args[0])
			if err != nil {
				return err
			}
			for _, note := range draft.Notes {
				c.PrintErrln(note)
			}
			set, err := draft.Set(d.Theory)
			if err == nil {
				err = draft.Write(out)
			}
			if err == nil {
				c.PrintErrf("wrote %d environments and %d questions to %s\n", len(set.Envs), len(set.Questions), out)
			}
			return err
		},
	}
	c.Flags().StringVar(&out, "out", "", "the data set's `directory`")
	if command.Require(c, "out"); importer.Flags != nil {
		importer.Flags(c.Flags())
	}
	return c
}

func (d Domain) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of environments", Example: d.examples("schema > environment.schema.json"), Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			return command.PrintJSON(c.OutOrStdout(), d.Theory.Schema.JSONSchema())
		},
	}
}
