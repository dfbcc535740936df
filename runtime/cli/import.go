package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/command"
)

// Importer reads a foreign data format for the import command.
type Importer struct {
	// Help says what the source is.
	Help string
	// Flags, if set, adds the importer's own flags to the command.
	Flags func(*pflag.FlagSet)
	// Read converts the file or directory that the user named. The command checks the draft before it writes it.
	Read func(source string) (*data.Draft, error)
}

func (d Domain) importCommand() *cobra.Command {
	importer := d.Importer
	if importer == nil {
		importer = &Importer{Help: "SOURCE is a data set, which is checked and copied.", Read: d.copyDataSet}
	}
	c := &cobra.Command{
		Use:     "import SOURCE --out DATASET",
		Short:   "Make a data set",
		Long:    "Make a data set. " + importer.Help,
		Args:    command.Takes("source"),
		Example: d.usage("import SOURCE --out DATASET"),
	}
	out := c.Flags().String("out", "", "the data set's `directory`")
	command.Require(c, "out")
	if importer.Flags != nil {
		importer.Flags(c.Flags())
	}
	c.RunE = func(c *cobra.Command, args []string) error {
		draft, err := importer.Read(args[0])
		if err != nil {
			return err
		}
		for _, note := range draft.Notes {
			c.PrintErrln(note)
		}
		set, err := draft.Set(d.Theory)
		if err != nil {
			return err
		}
		if err := draft.Write(*out); err != nil {
			return err
		}
		c.PrintErrf("wrote %d environments and %d questions to %s\n", len(set.Envs), len(set.Questions), *out)
		return nil
	}
	return c
}

// copyDataSet is the importer of a domain that has none.
func (d Domain) copyDataSet(dir string) (*data.Draft, error) {
	set, err := data.Load(d.Theory, dir)
	if err != nil {
		return nil, err
	}
	return set.Draft()
}
