// Command puzzles is the binary of the puzzles theory, so that benchmarks can time whole processes.
package main

import (
	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/cli"
)

func main() { cli.Main(cli.Domain{Theory: puzzles.Theory()}) }
