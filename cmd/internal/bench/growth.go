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

// series prints one row with the time at each size. work has a %s for the sizes.
func series(work, target string, sizes []int, measure func(size int) time.Duration) {
	var names, times []string
	for _, size := range sizes {
		names = append(names, fmt.Sprint(size))
		times = append(times, brief(measure(size)))
	}
	row(fmt.Sprintf(work, strings.Join(names, ", ")), strings.Join(times, ", "), target)
}

func growth() {
	series("A count over %s entities, beam 100, no merging", "linear", []int{10, 100, 1000}, timeCountOver)
	series("A count over 100 entities with a beam of %s", "linear", []int{5, 50, 500, 5000}, timeCountWithBeam)

	m := webModel()
	env := launch.Must(webs.LoadEnvironment(""))
	words := slices.Repeat(strings.Fields("which animal eats mice and is eaten by the hawk if the grass dies"), 5)
	series("A food-web question of %s words", "", []int{5, 15, 30, 60}, func(n int) time.Duration {
		return median(5, func() { ask(m, model.Query{Env: env, Text: strings.Join(words[:n], " ")}) })
	})
	series("A question with %s more lexicon entries", "", []int{100, 10_000, 100_000}, func(n int) time.Duration {
		larger := launch.Must(model.New(withMoreEntries(n), m.Settings))
		return median(21, func() { ask(larger, model.Query{Env: env, Text: "which word7 eats the grasss?"}) })
	})

	set := webQuestions()
	sizes := []int{len(set.Questions), 10 * len(set.Questions)}
	series("Train on %s food-web questions, repeated", "linear", sizes, func(n int) time.Duration {
		return run("bin/foodweb train --data " + repeated(fmt.Sprint("repeated", n), set, n) + toScratch).Wall
	})
}

func timeCountOver(entities int) time.Duration {
	took, _ := timeForm(settings.Paper(), entities, "how_many")
	return took
}

func timeCountWithBeam(beam int) time.Duration {
	s := settings.Paper()
	s.Beam = beam
	took, _ := timeForm(s, 100, "how_many")
	return took
}

// withMoreEntries is the food-web theory with n made-up words in its lexicon.
func withMoreEntries(n int) *machine.Theory {
	var entries strings.Builder
	for i := range n {
		fmt.Fprintf(&entries, "word%d := N : herbivore\n", i)
	}
	theory := *webs.Theory
	more := machine.Source{Name: "more", Text: entries.String()}
	theory.Language.Lexicon = append(slices.Clone(theory.Language.Lexicon), more)
	return &theory
}

func compiling() {
	const out = scratch + "_generated" // the underscore keeps it out of ./...
	gen := func(theory string) time.Duration {
		return median(5, func() { run("bin/p3 gen " + theory + " --out " + out) })
	}
	row("`p3 gen`, food webs", brief(gen("theory/foodweb/theory.yaml")), "200 ms")
	series("`p3 gen`, %s declarations", "2 s for 500, linear", []int{50, 500, 2000}, func(n int) time.Duration {
		path := scratch + "large.yaml"
		launch.Check(os.WriteFile(path, []byte(largeTheory(n)), 0o600))
		return gen(path)
	})
}

// largeTheory is the YAML of a theory in which half of the declarations are predicates, and half are functions.
func largeTheory(declarations int) string {
	var yaml strings.Builder
	yaml.WriteString("theory: large\nenvironment: {entity: {size: float}}\npredicates:\n")
	for i := range declarations / 2 {
		fmt.Fprintf(&yaml, "  p%d: {args: {x: entity}, features: {bias: 1, size: x.size}}\n", i)
	}
	yaml.WriteString("functions:\n")
	for i := range declarations / 2 {
		body := fmt.Sprintf("count([y for y in entities if p%d(y) and not p%d(x)])", i, i/2)
		fmt.Fprintf(&yaml, "  f%d: {args: {x: entity}, returns: int, body: %q}\n", i, body)
	}
	return yaml.String()
}
