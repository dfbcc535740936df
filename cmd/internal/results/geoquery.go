package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/model"
)

func geoQuery() {
	launch.Head("Trained on", "Scored by", "Accuracy", "Questions", "Declined")
	row := func(training, metric string, e model.Evaluation) {
		launch.Row(training, metric, cell(e), fmt.Sprint(e.Total), fmt.Sprint(e.Unanswered))
	}
	d := launch.GeoQuery
	flags := "--metric denotation --model " + trainOnSynthesized(d)
	row("Synthesized questions only", "Denotation", evaluate(d.Command("eval", flags)))
	row("Its questions, 10 folds", "Logical form", crossValidate(d, ""))
	row("Its questions, 10 folds, paper preset", "Logical form", crossValidate(d, paper))
}

// trainOnSynthesized returns the file of a model that has seen a data set's environments, and none of its questions.
func trainOnSynthesized(d launch.DataSet) string {
	questions := filepath.Join("build", "data", d.Name+"-synthesized")
	file := questions + ".model"
	launch.Check(os.RemoveAll(questions))
	launch.Run(nil, d.Command("synthesize", "--out "+questions))
	launch.Run(nil, d.Binary+" train --data "+questions+" --out "+file)
	return file
}
