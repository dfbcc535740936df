// Command geoquery answers questions about a database of geography.
package main

import (
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/theory/geoquery"
)

func main() { cli.Main(geoquery.Domain()) }
