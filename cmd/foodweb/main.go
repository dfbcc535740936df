// Command foodweb answers questions about food webs.
package main

import (
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/foodweb"
)

func main() { cli.Main(foodweb.Domain()) }
