//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
)

var webs = foodweb.Domain()

// webQuestions has the AI2D questions that have a diagram.
var webQuestions = sync.OnceValue(func() *data.Set {
	set := launch.Must(data.Load(webs.Theory, launch.Detections.Dir()))
	set.Questions = slices.DeleteFunc(set.Questions, func(q *data.Question) bool { return q.Env == nil })
	return set
})

func webModel() *model.Model { return launch.Must(model.Decode(webs.Theory, webs.Model)) }

func ask(m *model.Model, q model.Query) *model.Answer {
	return launch.Must(m.Ask(context.Background(), q))
}

func asking() {
	m := webModel()
	set := webQuestions()
	var times []time.Duration
	for _, q := range set.Questions {
		times = append(times, median(1, func() { ask(m, model.QueryOf(q, nil)) }))
	}
	spread := brief(quantile(times, 0.5)) + ", " + brief(quantile(times, 0.99))
	row("A question on `detections`, Go API: median, 99th percentile", spread, "1 ms, 20 ms")

	used := run("bin/foodweb predict --threads 1 --data " + write("webs", set))
	mean := used.Wall / time.Duration(len(set.Questions))
	row("The same through `predict`: mean, start-up included", brief(mean), "5 ms")

	took := median(21, func() { run("bin/foodweb ask herbivores?") })
	typed := median(21, func() { run("bin/foodweb ask herbivores? --env theory/foodweb/pond.txt") })
	idle := median(21, func() { run("bin/foodweb --version") })
	row("`foodweb ask`, start to exit: the sampled example; a typed web", brief(took)+"; "+brief(typed), "10 ms")
	row("… of which starting a process that links these libraries", brief(idle), "")

	took = median(11, func() { webModel() })
	row("Load the embedded food-web model", brief(took), "")
}

// margins trains a model on each kind of AI2D diagram, and shows how precise and how fast its answers are.
func margins() {
	for _, diagrams := range []launch.DataSet{launch.Annotations, launch.Detections} {
		path := scratch + diagrams.Name + ".model"
		run("bin/foodweb train --data " + diagrams.Dir() + " --out " + path)
		m := launch.Must(model.Load(webs.Theory, path))
		var times []time.Duration
		var found []float64
		for _, q := range launch.Must(data.Load(webs.Theory, diagrams.Dir())).Questions {
			if q.Env != nil {
				times = append(times, median(1, func() { found = append(found, ask(m, model.QueryOf(q, nil)).Margin) }))
			}
		}
		row("Margins on `"+diagrams.Name+"`", model.SpreadOf(found).String(), "at most 0.01 for 90%; largest 0.03")
		spread := brief(quantile(times, 0.5)) + ", " + brief(quantile(times, 0.99))
		row("Those answers: median, 99th percentile", spread, "1 ms, 20 ms")
	}
}

// streaming shows whether predict's memory grows with its input.
func streaming() {
	const env = `{"id": "e", "entities": [{"name": "a", "features": {"red": 1}}]}`
	texts := []string{"the red cup", "a blue book", "Which cups are there?", "the red cup to the left of the lamp"}
	dir := scratch + "stream"
	launch.Check(os.Mkdir(dir, 0o750))
	launch.Check(os.WriteFile(filepath.Join(dir, data.EnvironmentsFile), []byte(env), 0o600))
	for _, n := range []int{100_000, 1_000_000} {
		file := launch.Must(os.Create(filepath.Join(dir, data.QuestionsFile)))
		lines := bufio.NewWriter(file)
		for i := range n {
			fmt.Fprintf(lines, `{"id": "q%d", "environment": "e", "text": %q}`+"\n", i, texts[i%len(texts)])
		}
		launch.Check(errors.Join(lines.Flush(), file.Close()))
		used := run("bin/scene predict --data " + dir)
		measured := fmt.Sprintf("%s, %d MB", brief(used.Wall), megabytes(used))
		row(fmt.Sprintf("`predict` over %d generated questions", n), measured, "flat memory")
	}
}
