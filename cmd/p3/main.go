// Command p3 compiles domain theories.
package main

import (
	"os"

	"github.com/p3-lang/p3/gen/cli"
	"github.com/p3-lang/p3/runtime/command"
)

func main() { os.Exit(command.Run(cli.Root())) }
