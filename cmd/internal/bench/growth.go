//go:build unix

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// series prints one row with the time at each size.
func series(work, target string, sizes []int, measure func(size int) time.Duration) {
	var names, times []string
	for _, size := range sizes {
		names, times = append(names, fmt.Sprint(size)), append(times, brief(measure(size)))
	}
	row(fmt.Sprintf(work, strings.Join(names, ", ")), strings.Join(times, ", "), target)
}

func growth() {
	series("A count over %s entities, beam 100, no merging", "linear", []int{10, 100, 1000}, func(n int) time.Duration {
		took, _ := timeForm(settings.Paper(), n, "how_many")
		return took
	})
	series("A count over 100 entities with a beam of %s", "linear", []int{10, 100, 1000, 10_000}, func(beam int) time.Duration {
		s := settings.Paper()
		s.Beam = beam
		took, _ := timeForm(s, 100, "how_many")
		return took
	})
	m := webModel()
	env := launch.Must(webs.LoadEnvironment(""))
	words := slices.Repeat(strings.Fields("which animal eats mice and is eaten by the hawk if the grass dies"), 5)
	series("A food-web question of %s words", "", []int{5, 15, 30, 60}, func(n int) time.Duration {
		return median(5, func() { ask(m, model.Query{Env: env, Text: strings.Join(words[:n], " ")}) })
	})
	series("A question with %s more lexicon entries", "", []int{100, 10_000, 100_000}, func(n int) time.Duration {
		var entries strings.Builder
		for i := range n {
			fmt.Fprintf(&entries, "word%d := N : herbivore\n", i)
		}
		theory := *webs.Theory
		theory.Language.Lexicon = append(slices.Clone(theory.Language.Lexicon), machine.Source{Name: "more", Text: entries.String()})
		m := launch.Must(model.New(&theory, m.Settings))
		return median(21, func() { ask(m, model.Query{Env: env, Text: "which word7 eats the grasss?"}) })
	})
	set := webQuestions()
	series("Train on %s food-web questions, repeated", "linear", []int{len(set.Questions), 10 * len(set.Questions)}, func(n int) time.Duration {
		return launch.Run(nil, "bin/foodweb train --data "+repeated(fmt.Sprint("repeated", n), set, n)+out).Wall
	})
}

func compiling() {
	gen := func(theory string) time.Duration {
		return median(5, func() { launch.Run(nil, "bin/p3 gen "+theory+" --out "+scratch+"generated") })
	}
	row("`p3 gen`, food webs", brief(gen("theory/foodweb/theory.yaml")), "200 ms")
	series("`p3 gen`, %s declarations", "2 s for 500, linear", []int{50, 500, 2000}, func(n int) time.Duration {
		predicates, functions := "predicates:\n", "functions:\n"
		for i := range n / 2 {
			predicates += fmt.Sprintf("  p%d: {args: {x: entity}, features: {bias: 1, size: x.size}}\n", i)
			functions += fmt.Sprintf("  f%d: {args: {x: entity}, returns: int, body: \"count([y for y in entities if p%d(y) and not p%d(x)])\"}\n", i, i, i/2)
		}
		launch.Check(os.WriteFile(scratch+"large.yaml", []byte("theory: large\nenvironment: {entity: {size: float}}\n"+predicates+functions), 0o600))
		return gen(scratch + "large.yaml")
	})
}
