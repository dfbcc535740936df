// Command results prints the tables of docs/results.md. Name some to print only those.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/model"
)

type table struct {
	name, title string
	print       func()
}

var tables = []table{
	{"1", "Table 1: baselines", baselines},
	{"2", "Table 2: ablations", ablations},
	{"3", "Table 3: labels given as input", given},
	{"4", "Table 4: SCENE", scene},
	{"lexicon", "Written and learned lexicons", lexicons},
	{"defaults", "Default settings, mean of five seeds", defaults},
	{"ablation", "What each default adds", contributions},
}

func main() {
	chosen := os.Args[1:]
	for _, name := range chosen {
		if !slices.ContainsFunc(tables, func(t table) bool { return t.name == name }) {
			log.Fatalf("unknown table %q; the tables are: 1 2 3 4 lexicon defaults ablation", name)
		}
	}
	fmt.Println("The food-web data differs from the paper's: AI2D diagrams with simulated detections, in 7 folds.")
	fmt.Println("A cell is an accuracy in percent, with its 95% interval.")
	for _, t := range tables {
		if len(chosen) == 0 || slices.Contains(chosen, t.name) {
			fmt.Printf("\n### %s\n\n", t.title)
			t.print()
		}
	}
}

var folds = map[launch.DataSet]string{launch.Annotations: "--folds 7", launch.Detections: "--folds 7", launch.GeoQuery: "--folds 10"}

var evaluated = map[string]model.Evaluation{}

func evaluate(line string) model.Evaluation {
	line = strings.Join(strings.Fields(line), " ")
	e, done := evaluated[line]
	if !done {
		var out bytes.Buffer
		launch.Run(&out, line+" --json")
		launch.Check(json.Unmarshal(out.Bytes(), &e))
		evaluated[line] = e
	}
	return e
}

func validate(d launch.DataSet, flags string) model.Evaluation {
	return evaluate(d.Command("cv", folds[d]+" "+flags))
}

func cell(e model.Evaluation) string {
	return fmt.Sprintf("%.1f (%.0f–%.0f)", 100*e.Accuracy, 100*e.Interval[0], 100*e.Interval[1])
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func head(cells ...string) {
	row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}
