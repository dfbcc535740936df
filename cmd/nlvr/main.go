// Command nlvr judges statements about boxes of shapes.
package main

import (
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/nlvr"
)

func main() { cli.Main(nlvr.Domain()) }
