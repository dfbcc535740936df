// Command clevr answers questions about shapes on a table.
package main

import (
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/clevr"
)

func main() { cli.Main(clevr.Domain()) }
