// Command results prints the tables of docs/results.md. Name some to print only those.
//
// Each of our figures comes from running a binary in bin/ on the real data, as a user would. The paper's own
// figures are written out beside them.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/model"
)

var tables = []launch.Part{
	table("1", "Table 1: baselines", baselines),
	table("2", "Table 2: ablations", ablations),
	table("3", "Table 3: labels given as input", given),
	table("4", "Table 4: SCENE", scene),
	table("geoquery", "GeoQuery", geoQuery),
	table("nlvr", "NLVR", nlvr),
	table("clevr", "CLEVR", clevrTable),
	table("pictures", "Pictures", pictures),
	table("lexicon", "Written and learned lexicons", lexicons),
	table("defaults", "Default settings, mean of five seeds", defaults),
	table("ablation", "What each default adds", contributions),
}

func table(name, title string, printRows func()) launch.Part {
	return launch.Part{Name: name, Run: func() {
		fmt.Printf("\n### %s\n\n", title)
		printRows()
	}}
}

func main() {
	chosen := launch.Chosen("table", tables)
	fmt.Println("The food-web data differs from the paper's: AI2D diagrams with simulated detections, in 7 folds.")
	fmt.Println("A cell is an accuracy in percent, with its 95% interval.")
	for _, t := range chosen {
		t.Run()
	}
}

// foldFlags has no entry for SCENE, which has a fold for each scene.
var foldFlags = map[launch.DataSet]string{
	launch.Annotations: "--folds 7",
	launch.Detections:  "--folds 7",
	launch.GeoQuery:    "--folds 10",
	launch.NLVR:        "--folds 5",
}

// evaluated keeps each command line's result, since several tables have some in common.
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

func crossValidate(d launch.DataSet, flags string) model.Evaluation {
	return evaluate(d.Command("cv", foldFlags[d]+" "+flags))
}

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// cell is an accuracy with its interval.
func cell(e model.Evaluation) string {
	low, high := e.Interval[0], e.Interval[1]
	return fmt.Sprintf("%s (%.0f–%.0f)", percent(e.Accuracy), 100*low, 100*high)
}
