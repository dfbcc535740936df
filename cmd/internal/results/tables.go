package main

import (
	"fmt"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

const paper = "--preset paper "

func detected(flags string) string { return cell(validate(launch.Detections, flags)) }

func baselines() {
	head("Model", "Ours", "Paper", "Ours, unseen organisms", "Paper, unseen organisms")
	for _, r := range [][4]string{
		{"P³, defaults", "", "", ""},
		{"P³", paper, "69.1", "57.7"},
		{"WORLDS", paper + "--baseline worlds", "63.6", "50.8"},
		{"LSTM", paper + "--baseline lstm", "60.3", "34.7"},
		{"DQA", paper + "--baseline dqa", "59.3", "33.0"},
		{"Random", paper + "--baseline random", "25.2", "25.2"},
	} {
		row(r[0], detected(r[1]), r[2], detected(r[1]+" --unseen"), r[3])
	}
}

func ablations() {
	head("Model", "Ours", "Paper")
	for _, r := range [][3]string{
		{"P³", "", "69.1"},
		{"no LSTM", "--without lstm", "59.8"},
		{"no LSTM or denotation features", "--without lstm,denotation", "55.8"},
		{"no LSTM, denotation or predicate features", "--without lstm,denotation,predicate", "52.4"},
	} {
		row(r[0], detected(paper+r[1]), r[2])
	}
}

func given() {
	head("Input", "Ours, paper preset", "Ours, defaults", "Paper")
	row("Detections", detected(paper), detected(""), "69.1")
	row("Labelled food web", detected(paper+"--given environment"), detected("--given environment"), "82.3")
	row("Labelled logical form", "no labels", "no labels", "75.1")
	row("Both", "no labels", "no labels", "91.6")
}

func scene() {
	head("Model", "QA", "QA+E", "QA+E+LF")
	for _, r := range [][2]string{{"Ours, defaults", ""}, {"Ours, paper preset", paper}, {"Ours, KK2013", "--preset kk2013"}} {
		cells := []string{r[0]}
		for _, supervision := range []string{"qa", "qa+env", "qa+env+lf"} {
			cells = append(cells, cell(validate(launch.Scene, r[1]+" --supervision "+supervision)))
		}
		row(cells...)
	}
	row("Paper, P³", "68", "75", "")
	row("Paper, KK2013", "67", "", "70")
}

func lexicons() {
	head("Lexicon", "Annotations", "Detections")
	for _, lexicon := range []string{"written", "learned", "both"} {
		row(lexicon, cell(validate(launch.Annotations, "--use-lexicon "+lexicon)), detected("--use-lexicon "+lexicon))
	}
	row("written, embedded model", cell(evaluate(launch.Annotations.Command("eval", ""))), cell(evaluate(launch.Detections.Command("eval", ""))))
}

func defaults() {
	head("Data", "Flags", "Accuracy", "Range", "Calibration error")
	for _, r := range []struct {
		data  launch.DataSet
		flags string
	}{
		{launch.Scene, "--supervision qa"}, {launch.Scene, "--supervision qa+env"},
		{launch.SceneNoIDs, "--supervision qa"}, {launch.SceneNoIDs, "--supervision qa+env"},
		{launch.Annotations, ""}, {launch.Detections, ""}, {launch.GeoQuery, ""},
		{launch.SceneNoIDs, paper + "--supervision qa"}, {launch.SceneNoIDs, paper + "--supervision qa+env"},
	} {
		const seeds = 5
		mean, least, most, calibration := 0.0, 100.0, 0.0, 0.0
		for seed := range seeds {
			e := validate(r.data, fmt.Sprint(r.flags, " --seed ", seed+1))
			mean, least, most, calibration = mean+100*e.Accuracy/seeds, min(least, 100*e.Accuracy), max(most, 100*e.Accuracy), calibration+e.CalibrationError/seeds
		}
		row(r.data.Name, r.flags, fmt.Sprintf("%.1f", mean), fmt.Sprintf("%.1f–%.1f", least, most), fmt.Sprintf("%.3f", calibration))
	}
}

func contributions() {
	head("Change", "SCENE without ids, QA+E", "AI2D detections")
	for _, r := range [][2]string{
		{"none", ""},
		{"no fitting to labelled environments", "--set fit_epochs=0"},
		{"no scaling of vectors", "--set standardise=false"},
		{"no shared parser features", "--set share=false"},
		{"no denotation features", "--without denotation"},
		{"no merging", "--set merge=0"},
		{"SGD for AdaGrad", "--set optimiser=sgd --set rate=1 --set vector_rate=1"},
		{"an even mix with the prior", "--set mix=even"},
	} {
		row(r[0], fmt.Sprintf("%.1f", 100*validate(launch.SceneNoIDs, "--supervision qa+env "+r[1]).Accuracy), fmt.Sprintf("%.1f", 100*validate(launch.Detections, r[1]).Accuracy))
	}
}
