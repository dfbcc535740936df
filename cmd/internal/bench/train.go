//go:build unix

package main

import (
	"fmt"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/scene"
)

const out = " --out " + scratch + "trained.model"

// write saves a data set for a binary to read.
func write(name string, set *data.Set) string {
	launch.Check(launch.Must(set.Draft()).Write(scratch + name))
	return scratch + name
}

func training() {
	set := launch.Must(data.Load(scene.Domain().Theory, launch.Scene.Dir()))
	fold := write("fold", launch.Must(set.Folds(0))[0].Train)
	train := "bin/scene train --supervision qa --threads 1 --data " + fold + out
	paper, usual := launch.Run(nil, train+" --preset paper --epochs 10"), launch.Run(nil, train)
	row("Train SCENE's first fold, paper preset, QA, one thread", cost(paper), "1 s, 200 MB")
	row("The same with defaults", fmt.Sprintf("%s: %.1f times", cost(usual), usual.CPU.Seconds()/paper.CPU.Seconds()), "3 times")
	row("`scene cv`, paper preset, QA, two threads", brief(launch.Run(nil, launch.Scene.Command("cv", "--preset paper --supervision qa --threads 2")).Wall), "8 s")
	row("Train on AI2D `detections`, defaults", cost(launch.Run(nil, launch.Detections.Command("train", out))), "30 s, 500 MB")
	row("The same with the paper preset and its LSTM", cost(launch.Run(nil, launch.Detections.Command("train", "--preset paper"+out))), "30 s, 500 MB")
	row("Learn a lexicon and a parser from GeoQuery's 600", cost(launch.Run(nil, launch.GeoQuery.Command("train", out))), "30 s, 1 GB")
	row("`import`: SCENE, AI2D, GeoQuery", brief(launch.Scene.Import().Wall)+", "+brief(launch.Detections.Import().Wall)+", "+brief(launch.GeoQuery.Import().Wall), "")
}

func threads() {
	for _, c := range [][2]string{
		{"`train`, GeoQuery", launch.GeoQuery.Command("train", out)},
		{"`train`, AI2D", launch.Detections.Command("train", out)},
		{"`cv`, AI2D", launch.Detections.Command("cv", "--folds 4")},
		{"`predict`, AI2D", "bin/foodweb predict --data " + repeated("predict", webQuestions(), 5000)},
	} {
		one, two := median(3, func() { launch.Run(nil, c[1]+" --threads 1") }), median(3, func() { launch.Run(nil, c[1]+" --threads 2") })
		row("Two threads against one: "+c[0], fmt.Sprintf("%.2f times", one.Seconds()/two.Seconds()), "1.7 times")
	}
}

// repeated writes a data set with n questions, taken in turn from set's.
func repeated(name string, set *data.Set, n int) string {
	more := *set
	more.Questions = make([]*data.Question, n)
	for i := range n {
		q := *set.Questions[i%len(set.Questions)]
		q.ID, more.Questions[i] = fmt.Sprint(i), &q
	}
	return write(name, &more)
}
