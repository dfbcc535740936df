// Package cli is the command line of every domain binary.
//
// A binary fills in a [Domain] and calls [Main]. Each subcommand has a file of its own, and is a thin layer: it
// reads its flags, opens a model and an environment or a data set, calls package model, and prints what comes back.
//
// Results go to the command's output and everything else to its error stream, so output can be piped. No command
// writes to os.Stdout itself: Main wraps both streams, to escape control characters and to notice a failed write.
// Every command stops when its context ends. A missing or stale embedded model never blocks train.
package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// Domain is what a binary is made of. Only Theory is required.
type Domain struct {
	// Theory is what the generated package's function Theory returns.
	Theory *machine.Theory
	// Model is an embedded model file, used when there is no --model.
	Model []byte
	// Examples are embedded environment files. The first is used when there is no --env. An empty one is left out.
	Examples []machine.Source
	// ReadEnvironment, if set, reads an environment file in place of the readers of p3's own JSON and of
	// detectors' files. It gets the file's name, for messages only, and its text in UTF-8 with \n line ends.
	// It may be called from several goroutines.
	ReadEnvironment func(file, content string) (*world.Env, error)
	// ReadEnvironmentBytes is ReadEnvironment for formats that are not all text. It gets the file
	// as it is, and should stop when ctx ends. Set at most one of the two.
	// If the theory has a ReadPicture, pictures go to that instead.
	ReadEnvironmentBytes func(ctx context.Context, file string, raw []byte) (*world.Env, error)
	// WriteEnvironment, if set, writes a view as a file of the domain's own, so that people can correct a picture's
	// reading and save their changes in the playground. Without it, they get a picture's environment as JSON.
	WriteEnvironment func(view *model.View) string
	// Importer, if set, reads a foreign data format for the import command, in place of the readers of detectors'
	// files.
	Importer *Importer
}

// Main runs the command line, and exits.
func Main(d Domain) {
	command.PrepareHeap()
	os.Exit(command.Run(d.Root()))
}

// Root returns the binary's command, for a program that adds subcommands or runs it itself.
func (d Domain) Root() *cobra.Command {
	d.Examples = slices.DeleteFunc(slices.Clone(d.Examples), func(e machine.Source) bool { return e.Text == "" })
	root := &cobra.Command{
		Use:     d.Theory.Name,
		Short:   cmp.Or(d.Theory.Doc, "Answer questions with the theory "+d.Theory.Name),
		Example: d.usage("ask QUESTION", "train --data DATASET --out my.model", "serve"),
	}
	root.AddCommand(
		d.askCommand(),
		d.runCommand(),
		d.viewCommand(),
		d.replCommand(),
		d.importCommand(),
		d.synthesizeCommand(),
		d.trainCommand(),
		d.predictCommand(),
		d.evalCommand(),
		d.cvCommand(),
		d.inspectCommand(),
		d.lexiconCommand(),
		d.schemaCommand(),
		d.serveCommand(),
	)
	return root
}

// usage makes the examples in a command's help. It puts the binary's name before each line, and one of the
// theory's own questions in place of QUESTION, so that the line can be pasted into a shell.
func (d Domain) usage(lines ...string) string {
	question := "..."
	if len(d.Theory.Questions) > 0 {
		question = d.Theory.Questions[0]
	}
	quoted := "'" + strings.ReplaceAll(question, "'", `'\''`) + "'"
	prefix := "  " + d.Theory.Name + " "
	help := prefix + strings.Join(lines, "\n"+prefix)
	return strings.ReplaceAll(help, "QUESTION", quoted)
}
