// Package command has what the compiler's and the domains' command lines share.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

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
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == Module && module.Replace == nil && module.Version != "" && module.Version != "(devel)" {
				return module.Version
			}
		}
	}
	return "devel"
}

// ErrReported makes a command fail without another message.
var ErrReported = errors.New("failed")

// Run executes a command line and returns its exit status. The first interrupt
// cancels the command's context, and a second ends the process.
func Run(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	root.SilenceUsage, root.SilenceErrors, root.Version = true, true, Version()
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error { return fmt.Errorf("%w; see %s --help", err, c.CommandPath()) })
	err := limit.Misconfigured()
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, ErrReported) {
		fmt.Fprintf(root.ErrOrStderr(), "%s: %v\n", root.Name(), err)
	}
	if ctx.Err() != nil {
		return 130
	}
	return 1
}

// Takes checks that a command has one argument, and names it if not.
func Takes(what string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, not %d arguments; quote it if it has spaces, and see %s --help", c.Name(), what, len(args), c.CommandPath())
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
