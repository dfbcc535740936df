// Package command has what the compiler's and the domains' command lines share.
//
// Run stands between a command and its process. It turns signals into the end of the command's context, and gives
// the command streams that escape control characters and remember a failed write. So a command may print a user's
// text as it is, need not check each print, and still never exits with 0 when some of its output was lost.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/limit"
)

// Release is set by the linker in a release build.
var Release string

// Module is p3's module path.
const Module = "github.com/p3-lang/p3"

// Version is the version of p3 that this binary was built from, or "devel".
func Version() string {
	if Release != "" {
		return Release
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "devel"
	}
	// p3 is the main module of its own binaries, and a dependency of a user's.
	for _, module := range append(info.Deps, &info.Main) {
		versioned := module.Version != "" && module.Version != "(devel)"
		if module.Path == Module && module.Replace == nil && versioned {
			return module.Version
		}
	}
	return "devel"
}

// interruptedStatus is the exit status that shells give to a process ended by SIGINT.
const interruptedStatus = 130

// ErrReported makes a command fail without another message.
var ErrReported = errors.New("failed")

// Run executes a command line and returns its exit status. The first interrupt cancels the command's
// context, and a second ends the process. What the command prints has its control characters escaped,
// and the command fails if any of it cannot be written.
func Run(root *cobra.Command) int {
	signalled, stop := watchSignals()
	defer stop()
	ctx, cancel := context.WithCancel(signalled)
	defer cancel()
	// Work is pointless once its results are being lost, but it can go on without its messages.
	results := &stream{to: root.OutOrStdout(), onFailure: cancel}
	messages := &stream{to: root.ErrOrStderr(), onFailure: func() {}}
	root.SetOut(results)
	root.SetErr(messages)
	err := execute(ctx, root)
	lost := results.finish()
	if lost != nil {
		err = fmt.Errorf("cannot write the output: %w", lost)
	}
	if err != nil && !errors.Is(err, ErrReported) {
		fmt.Fprintf(messages, "%s: %v\n", root.Name(), err)
	}
	err = errors.Join(err, messages.finish())
	switch {
	case err == nil:
		return 0
	case signalled.Err() != nil:
		return interruptedStatus
	}
	return 1
}

func execute(ctx context.Context, root *cobra.Command) error {
	root.SilenceUsage = true
	root.SilenceErrors = true
	root.Version = Version()
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
	})
	if err := limit.Misconfigured(); err != nil {
		return err
	}
	return root.ExecuteContext(ctx)
}

// Takes checks that a command has one argument, and names it if not.
func Takes(what string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, not %d arguments; quote it if it has spaces, and see %s --help",
				c.Name(), what, len(args), c.CommandPath())
		}
		return nil
	}
}

// Require marks flags as required.
func Require(c *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(c.MarkFlagRequired(flag))
	}
}

// PrintJSON writes v, indented.
func PrintJSON[T any](w io.Writer, v T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}
