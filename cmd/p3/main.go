// Command p3 compiles domain theories.
package main

import (
	"os"

	"github.com/p3-lang/p3/gen/cli"
	"github.com/p3-lang/p3/runtime/toolchain"
)

func main() { os.Exit(toolchain.Run(cli.Root())) }
