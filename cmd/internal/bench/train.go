//go:build unix

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/scene"
)

// toScratch is the flag that tells train where to leave a model that nobody needs.
const toScratch = " --out " + scratch + "trained.model"

// typical runs a command line n times, and returns the run with the median CPU.
func typical(n int, line string) launch.Usage {
	runs := make([]launch.Usage, n)
	for i := range runs {
		runs[i] = run(line)
	}
	slices.SortFunc(runs, func(a, b launch.Usage) int { return cmp.Compare(a.CPU, b.CPU) })
	return runs[n/2]
}

// write saves a data set for a binary to read, and returns its directory.
func write(name string, set *data.Set) string {
	draft := launch.Must(set.Draft())
	launch.Check(draft.Write(scratch + name))
	return scratch + name
}

func training() {
	set := launch.Must(data.Load(scene.Domain().Theory, launch.Scene.Dir()))
	firstFold := launch.Must(set.Folds(0))[0]
	const (
		onOneThread = " train --supervision qa --threads 1" + toScratch
		asInPaper   = " --preset paper --epochs 10"
	)
	train := "bin/scene" + onOneThread + " --data " + write("fold", firstFold.Train)
	paper := typical(5, train+asInPaper)
	row("Train SCENE's first fold, paper preset, QA, one thread", cost(paper), "0.5 s, 200 MB")
	row("… against the authors' code", againstAuthors(firstFold.Train, onOneThread+asInPaper), "about 500 times")

	defaults := typical(3, train)
	ratio := defaults.CPU.Seconds() / paper.CPU.Seconds()
	row("The same with defaults", fmt.Sprintf("%s: %.1f times", cost(defaults), ratio), "3 times")

	used := run(launch.Scene.Command("cv", "--preset paper --supervision qa --threads 2"))
	row("`scene cv`, paper preset, QA, two threads", brief(used.Wall), "4 s")

	used = run(launch.Detections.Command("train", toScratch))
	row("Train on AI2D `detections`, defaults", cost(used), "30 s, 500 MB")

	used = run(launch.Detections.Command("train", "--preset paper"+toScratch))
	row("The same with the paper preset and its LSTM", cost(used), "30 s, 500 MB")

	used = run(launch.GeoQuery.Command("train", toScratch))
	row("Learn a lexicon and a parser from GeoQuery's 600", cost(used), "30 s, 1 GB")

	var times []string
	for _, d := range []launch.DataSet{launch.Scene, launch.Detections, launch.GeoQuery} {
		times = append(times, brief(d.Import().Wall))
	}
	row("`import`: SCENE, AI2D, GeoQuery", strings.Join(times, ", "), "")
}

func threads() {
	compare := func(work, line string) {
		gain := medianOf(3, func() float64 {
			return run(line+" --threads 1").Wall.Seconds() / run(line+" --threads 2").Wall.Seconds()
		})
		row("Two threads against one: "+work, fmt.Sprintf("%.2f times", gain), "1.8 times")
	}
	compare("`train`, GeoQuery", launch.GeoQuery.Command("train", toScratch))
	compare("`train`, AI2D", launch.Detections.Command("train", toScratch))
	compare("`cv`, AI2D", launch.Detections.Command("cv", "--folds 4"))
	compare("`predict`, AI2D", "bin/foodweb predict --data "+repeated("predict", webQuestions(), 5000))
}

// repeated writes a data set with n questions, taken in turn from set's.
func repeated(name string, set *data.Set, n int) string {
	more := *set
	more.Questions = make([]*data.Question, n)
	for i := range n {
		q := *set.Questions[i%len(set.Questions)]
		q.ID = fmt.Sprint(i)
		more.Questions[i] = &q
	}
	return write(name, &more)
}
