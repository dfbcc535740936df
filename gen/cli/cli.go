// Package cli is the compiler's command line.
//
// Each command only reads its flags and calls one package: gen, load, scaffold or release.
// Results go to standard output, and diagnostics and progress to standard error.
package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/gen/release"
	"github.com/p3-lang/p3/gen/scaffold"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// Root returns the p3 command.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:     "p3",
		Short:   "Compile a domain theory into a question answerer",
		Example: "  p3 new garden\n  cd garden && make",
	}
	root.AddCommand(genCommand(), checkCommand(), newCommand(), schemaCommand(), distCommand())
	return root
}

// report prints what the compiler found, and returns an error if the command should fail.
func report(c *cobra.Command, diags diag.List, err error) error {
	fmt.Fprint(c.ErrOrStderr(), diags)
	if err != nil {
		return err
	}
	if diags.Failed() {
		return toolchain.ErrReported
	}
	return nil
}

func genCommand() *cobra.Command {
	var out string
	var verify bool
	c := &cobra.Command{
		Use:     "gen THEORY.yaml --out DIR",
		Short:   "Write a theory's Go package",
		Example: "  p3 gen theory.yaml --out generated\n  p3 gen theory.yaml --out generated --check",
		Args:    toolchain.Takes("theory file"),
		RunE: func(c *cobra.Command, args []string) error {
			output, diags, err := gen.Compile(args[0], out)
			if err := report(c, diags, err); err != nil {
				return err
			}
			if verify {
				return output.Verify()
			}
			return output.Write()
		},
	}
	c.Flags().StringVar(&out, "out", "", "the package's `directory`")
	c.Flags().BoolVar(&verify, "check", false, "write nothing, and fail if the package is stale")
	toolchain.Require(c, "out")
	return c
}

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check THEORY.yaml",
		Short: "Report every error and warning in a theory",
		Long: "Report every error and warning in a theory, its imports and its lexicon.\n" +
			"Go functions are compared with their declarations by p3 gen, which knows where the package goes.",
		Example: "  p3 check theory.yaml",
		Args:    toolchain.Takes("theory file"),
		RunE: func(c *cobra.Command, args []string) error {
			_, diags, err := gen.Check(args[0])
			return report(c, diags, err)
		},
	}
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of theory files, for an editor",
		Example: "  p3 schema > theory.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			return toolchain.PrintJSON(c.OutOrStdout(), load.Schema())
		},
	}
}

func newCommand() *cobra.Command {
	var asked scaffold.Source
	c := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a working module, with a starter theory or around your own",
		Long: "Make a working module. An empty or new directory gets a starter theory, with its data.\n" +
			"One that has a theory.yaml gets only the files that build it.\n\n" +
			"The module uses the p3 that made it: a copy of a release's source, a link to a clone,\n" +
			"or else this version, fetched by the go command.",
		Example: "  p3 new garden\n  p3 new garden --replace ~/src/p3",
		Args:    toolchain.Takes("directory"),
		RunE: func(c *cobra.Command, args []string) error {
			o := scaffold.Options{Dir: args[0], Source: chooseSource(asked), Log: c.ErrOrStderr()}
			if err := scaffold.New(c.Context(), o); err != nil {
				return err
			}
			c.PrintErrf("made %s; go there, and run make\n", o.Dir)
			return nil
		},
	}
	c.Flags().StringVar(&asked.Link, "replace", "", "link the module to a local `checkout` of p3")
	c.Flags().StringVar(&asked.Version, "p3-version", "", "without --replace, fetch this `version` of p3")
	return c
}

// chooseSource takes the source that was asked for, or else this binary's own.
func chooseSource(asked scaffold.Source) scaffold.Source {
	if asked.Link != "" {
		return scaffold.Source{Link: asked.Link}
	}
	if asked.Version != "" {
		return asked
	}
	binary, _ := os.Executable() // if its place is unknown, nothing is found there
	if source, found := scaffold.SourceBeside(binary); found {
		return source
	}
	return scaffold.Source{Version: fetchableVersion()}
}

// fetchableVersion is this binary's own version, unless that is none that the go command could fetch.
func fetchableVersion() string {
	version := toolchain.Version()
	if !semver.IsValid(version) || strings.HasSuffix(version, "dirty") {
		return "latest"
	}
	return version
}

func distCommand() *cobra.Command {
	var o release.Options
	c := &cobra.Command{
		Use:     "dist PACKAGE...",
		Short:   "Build static binaries for each platform, as archives with checksums",
		Example: "  p3 dist --name garden --release v1.0.0 .",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			o.Packages = args
			o.Log = c.ErrOrStderr()
			return release.Build(c.Context(), o)
		},
	}
	c.Flags().StringVar(&o.Name, "name", "", "what the archives' names start with")
	c.Flags().StringVar(&o.Version, "release", "devel", "the `version` that --version will print")
	c.Flags().StringVar(&o.Out, "out", "dist", "the `directory` for the archives")
	c.Flags().StringSliceVar(&o.Platforms, "platforms", release.Platforms,
		"what to build for, each as `system/architecture` or system-architecture")
	c.Flags().StringSliceVar(&o.Include, "include", nil, "other files and directories to pack, by `path`")
	c.Flags().StringSliceVar(&o.Source, "source", nil, "`packages` whose code to pack under source/, without tests")
	toolchain.Require(c, "name")
	return c
}
