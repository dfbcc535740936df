package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/clevr"
)

func scoreRow(name string, e model.Evaluation) {
	launch.Row(name, cell(e), fmt.Sprint(e.Unanswered), fmt.Sprintf("%.3f", e.CalibrationError))
}

func nlvr() {
	launch.Head("Model", "Accuracy", "Declined", "Calibration error")
	scoreRow("Defaults, 5 folds", crossValidate(launch.NLVR, ""))
	scoreRow("With decline=false", crossValidate(launch.NLVR, "--set decline=false"))
	scoreRow("The embedded model", evaluate(launch.NLVR.Command("eval", "")))
}

// calibrationScenes is how many of the validation scenes' detections are trained on. The rest are the test.
const calibrationScenes = 250

func clevrTable() {
	load := func(d launch.DataSet) *data.Set { return launch.Must(data.Load(clevr.Domain().Theory, d.Dir())) }
	training, detected := load(launch.CLEVRTraining), load(launch.CLEVRDetections)
	test := &data.Set{Envs: detected.Envs[calibrationScenes:]}
	training.Envs = append(training.Envs, detected.Envs[:calibrationScenes]...)
	for _, q := range detected.Questions {
		if slices.Contains(test.Envs, q.Env) {
			test.Questions = append(test.Questions, q)
		} else {
			training.Questions = append(training.Questions, q)
		}
	}
	testDir := save("clevr-test", test)

	launch.Head("Scenes and model", "Accuracy", "Declined", "Calibration error")
	scoreRow("True", evaluate(launch.CLEVRScenes.Command("eval", "--model "+trainCLEVR(launch.CLEVRTraining.Dir()))))
	calibrated := trainCLEVR(save("clevr-mixed", training))
	scoreRow("Detected", evaluate("bin/clevr eval --data "+testDir+" --model "+calibrated))
	scoreRow("True, embedded", evaluate(launch.CLEVRScenes.Command("eval", "")))
	scoreRow("Detected, embedded", evaluate("bin/clevr eval --data "+testDir))
}

// save returns the directory of a new data set.
func save(name string, set *data.Set) string {
	dir := filepath.Join("build", "data", name)
	launch.Check(os.RemoveAll(dir))
	launch.Check(launch.Must(set.Draft()).Write(dir))
	return dir
}

// trainCLEVR returns the file of a new model.
func trainCLEVR(dir string) string {
	launch.Run(nil, "bin/clevr train --data "+dir+" --out "+dir+".model")
	return dir + ".model"
}
