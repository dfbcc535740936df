//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/generated/testbed/puzzles"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// A peer is the better of ProbLog 2.2.10 and PITA (cplint 4.5.0) on a puzzle. Its time is the CPU time of a whole
// process, on the kind of machine in docs/performance.md. It is a stated baseline, and is not measured here.
type peer struct {
	name string
	took time.Duration
}

// solving times whole processes that solve the puzzles exactly.
func solving() {
	run("go build -o " + scratch + " ./cmd/internal/puzzles")
	neither, untried := peer{name: "ProbLog and PITA did not finish"}, peer{}
	for _, c := range []struct {
		puzzle testbed.Puzzle
		peer   peer
	}{
		{testbed.DirectedGrid(5), peer{"ProbLog", 230 * time.Millisecond}},
		{testbed.DirectedGrid(6), peer{"ProbLog", 350 * time.Millisecond}},
		{testbed.DirectedGrid(8), peer{"PITA", 630 * time.Millisecond}},
		{testbed.DirectedGrid(10), neither},
		{testbed.DirectedGrid(12), untried},
		{testbed.UndirectedGrid(4), untried},
		{testbed.UndirectedGrid(5), peer{"PITA", 11700 * time.Millisecond}},
		{testbed.UndirectedGrid(6), neither},
		{testbed.UndirectedGrid(7), untried},
		{testbed.Coins(), peer{"PITA", 390 * time.Millisecond}},
	} {
		var times []time.Duration
		for range 5 {
			times = append(times, solve(c.puzzle).CPU)
		}
		target := c.peer.name
		if c.peer.took > 0 {
			target = fmt.Sprintf("%s: a tenth of %s's time", brief(c.peer.took/10), c.peer.name)
		}
		row("Exactly, whole process: "+c.puzzle.Name, brief(quantile(times, 0.5))+" of CPU", target)
	}
	used, err := runPuzzle(testbed.UndirectedGrid(12), &bytes.Buffer{})
	if err == nil {
		log.Fatal("the grid that should be too large was solved")
	}
	row("Refuse to be exact on an undirected grid, 12 by 12", cost(used), "1 s, 500 MB")
}

func runPuzzle(p testbed.Puzzle, printed *bytes.Buffer) (launch.Usage, error) {
	const env = scratch + "puzzle.json"
	launch.Check(os.WriteFile(env, launch.Must(json.Marshal(p.Environment)), 0o600))
	return launch.Try(printed, scratch+"puzzles", "run", p.Form, "--env", env, "--exact", "--json")
}

// solve stops the benchmark unless the answer is exact, and the known one.
func solve(p testbed.Puzzle) launch.Usage {
	var printed bytes.Buffer
	used := launch.Must(runPuzzle(p, &printed))
	var answer struct {
		Exact       bool
		Denotations []struct {
			Denotation  bool
			Probability float64
		}
	}
	launch.Check(json.Unmarshal(printed.Bytes(), &answer))
	for _, d := range answer.Denotations {
		if answer.Exact && d.Denotation && math.Abs(d.Probability-p.Probability) < 1e-8 {
			return used
		}
	}
	log.Fatalf("%s: want exactly %g, and got %s", p.Name, p.Probability, &printed)
	return used
}

// crowds times questions about 60 uncertain things, with a relation between any two.
func crowds() {
	m := launch.Must(model.New(puzzles.Theory(), settings.Default()))
	input := testbed.Crowd(60, 1)
	for _, q := range testbed.CrowdQuestions() {
		var measured []string
		for _, form := range q.Forms {
			var a *model.Answer
			env := launch.Must(input.Build())
			took := median(7, func() { a = launch.Must(m.Run(context.Background(), env, form)) })
			measured = append(measured, fmt.Sprintf("%s ± %.3f", brief(took), a.Margin))
		}
		row("Over 60 things: "+q.Name, strings.Join(measured, "; "), "50 ms ± 0.02")
	}
}
