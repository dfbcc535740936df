// Command scene finds the objects that a description picks out.
package main

import (
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/scene"
)

func main() { cli.Main(scene.Domain()) }
