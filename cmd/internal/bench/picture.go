//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
)

// drawWeb has Graphviz draw a web in four tiers, on a square of some pixels. It returns the picture's file.
func drawWeb(perTier, side int) string {
	names := strings.Fields("clover vole weasel hawk")
	kinds := strings.Fields("red grey dwarf giant alpine desert marsh spotted striped common")
	var dot strings.Builder
	fmt.Fprintf(&dot, `digraph { dpi=100; size="%d,%[1]d!"; ratio=fill; rankdir=BT; node [shape=box];`, side/100)
	for tier := range len(names) - 1 {
		for i := range 2 * perTier {
			eater := (i/2 + i%2*(tier+1)) % perTier
			fmt.Fprintf(&dot, `"%s %s" -> "%s %s";`, kinds[i/2], names[tier], kinds[eater], names[tier+1])
		}
	}
	path := fmt.Sprint(scratch, "web", side)
	launch.Check(os.WriteFile(path+".dot", []byte(dot.String()+"}"), 0o600))
	run("dot -Tpng -o" + path + ".png " + path + ".dot")
	return path + ".png"
}

func reading() {
	const question = "What happens to the red hawk if the grey clover dies out?"
	usual := drawWeb(6, 1000)
	for _, c := range []struct{ work, file, target string }{
		{"`foodweb ask` about a picture of 1,000 by 1,000 with 36 arrows", usual, "2 s, 300 MB"},
		{"… of 3,000 by 3,000 with 60", drawWeb(10, 3000), ""},
	} {
		var used launch.Usage
		took := median(3, func() {
			used = launch.Must(launch.Try(io.Discard, "bin/foodweb", "ask", "--env", c.file, question))
		})
		row(c.work, brief(took)+"; "+cost(used), c.target)
	}

	m := webModel()
	read := launch.Must(webs.ParseEnvironment(context.Background(), usual, launch.Must(os.ReadFile(usual))))
	typed := launch.Must(foodweb.ReadWeb("typed", foodweb.Typed(launch.Must(m.View(context.Background(), read)))))
	timed := func(env *world.Env) string {
		return brief(median(21, func() { ask(m, model.Query{Env: env, Text: question}) }))
	}
	row("A later question about the first, Go API; about its typed web", timed(read)+"; "+timed(typed), "The same")
}
