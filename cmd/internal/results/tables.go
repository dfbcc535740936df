package main

import (
	"fmt"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

const paper = "--preset paper "

// detected is the cell for the food webs' detections, which most of the paper's tables are about.
func detected(flags string) string { return cell(crossValidate(launch.Detections, flags)) }

func baselines() {
	launch.Head("Model", "Ours", "Paper", "Ours, unseen organisms", "Paper, unseen organisms")
	row := func(model, flags, published, publishedUnseen string) {
		launch.Row(model, detected(flags), published, detected(flags+" --unseen"), publishedUnseen)
	}
	row("P³, defaults", "", "", "")
	row("P³", paper, "69.1", "57.7")
	row("WORLDS", paper+"--baseline worlds", "63.6", "50.8")
	row("LSTM", paper+"--baseline lstm", "60.3", "34.7")
	row("DQA", paper+"--baseline dqa", "59.3", "33.0")
	row("Random", paper+"--baseline random", "25.2", "25.2")
}

func ablations() {
	launch.Head("Model", "Ours", "Paper")
	row := func(model, flags, published string) { launch.Row(model, detected(paper+flags), published) }
	row("P³", "", "69.1")
	row("no LSTM", "--without lstm", "59.8")
	row("no LSTM or denotation features", "--without lstm,denotation", "55.8")
	row("no LSTM, denotation or predicate features", "--without lstm,denotation,predicate", "52.4")
}

func given() {
	launch.Head("Input", "Ours, paper preset", "Ours, defaults", "Paper")
	launch.Row("Detections", detected(paper), detected(""), "69.1")
	launch.Row("Labelled food web", detected(paper+"--given environment"), detected("--given environment"), "82.3")
	launch.Row("Labelled logical form", "no labels", "no labels", "75.1")
	launch.Row("Both", "no labels", "no labels", "91.6")
}

func scene() {
	launch.Head("Model", "QA", "QA+E", "QA+E+LF")
	row := func(model, flags string) {
		cells := []string{model}
		for _, supervision := range []string{"qa", "qa+env", "qa+env+lf"} {
			cells = append(cells, cell(crossValidate(launch.Scene, flags+" --supervision "+supervision)))
		}
		launch.Row(cells...)
	}
	row("Ours, defaults", "")
	row("Ours, paper preset", paper)
	row("Ours, KK2013", "--preset kk2013")
	launch.Row("Paper, P³", "68", "75", "")
	launch.Row("Paper, KK2013", "67", "", "70")
}

func lexicons() {
	launch.Head("Lexicon", "Annotations", "Detections")
	for _, lexicon := range []string{"written", "learned", "both"} {
		flags := "--use-lexicon " + lexicon
		launch.Row(lexicon, cell(crossValidate(launch.Annotations, flags)), detected(flags))
	}
	embedded := func(d launch.DataSet) string { return cell(evaluate(d.Command("eval", ""))) }
	launch.Row("written, embedded model", embedded(launch.Annotations), embedded(launch.Detections))
}

func defaults() {
	launch.Head("Data", "Flags", "Accuracy", "Range", "Calibration error")
	rowOverSeeds(launch.Scene, "--supervision qa")
	rowOverSeeds(launch.Scene, "--supervision qa+env")
	rowOverSeeds(launch.SceneNoIDs, "--supervision qa")
	rowOverSeeds(launch.SceneNoIDs, "--supervision qa+env")
	rowOverSeeds(launch.Annotations, "")
	rowOverSeeds(launch.Detections, "")
	rowOverSeeds(launch.GeoQuery, "")
	rowOverSeeds(launch.SceneNoIDs, paper+"--supervision qa")
	rowOverSeeds(launch.SceneNoIDs, paper+"--supervision qa+env")
	for _, d := range []launch.DataSet{launch.Annotations, launch.Detections} {
		e := evaluate(d.Command("eval", ""))
		launch.Row(d.Name, "The embedded model, with no folds", cell(e), "", fmt.Sprintf("%.3f", e.CalibrationError))
	}
}

func rowOverSeeds(d launch.DataSet, flags string) {
	const seeds = 5
	var meanAccuracy, meanCalibration float64
	least, most := 1.0, 0.0
	for seed := 1; seed <= seeds; seed++ {
		e := crossValidate(d, fmt.Sprint(flags, " --seed ", seed))
		meanAccuracy += e.Accuracy / seeds
		meanCalibration += e.CalibrationError / seeds
		least = min(least, e.Accuracy)
		most = max(most, e.Accuracy)
	}
	spread := percent(least) + "–" + percent(most)
	launch.Row(d.Name, flags, percent(meanAccuracy), spread, fmt.Sprintf("%.3f", meanCalibration))
}

func contributions() {
	launch.Head("Change", "SCENE without ids, QA+E", "AI2D detections")
	row := func(change, flags string) {
		scenes := crossValidate(launch.SceneNoIDs, "--supervision qa+env "+flags)
		webs := crossValidate(launch.Detections, flags)
		launch.Row(change, percent(scenes.Accuracy), percent(webs.Accuracy))
	}
	row("none", "")
	row("no fitting to labelled environments", "--set fit_epochs=0")
	row("no scaling of vectors", "--set standardise=false")
	row("no shared parser features", "--set share=false")
	row("no denotation features", "--without denotation")
	row("no merging", "--set merge=0")
	row("SGD for AdaGrad", "--set optimiser=sgd --set rate=1 --set vector_rate=1")
	row("an even mix with the prior", "--set mix=even")
}
