//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/p3-lang/p3/cmd/internal/corpus/tabletop"
	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
)

const (
	// sizesVariable lists the numbers of questions at which the scale parts run.
	sizesVariable = "P3_SCALE"
	usualSizes    = "2000,20000"
	// questionsEach is the number for each scene, as in CLEVR.
	questionsEach = 10
	// unseenScenes have the questions that no model is trained on.
	unseenScenes = 100
)

// scale generates CLEVR-like data at each size, and then imports, trains and predicts. input is as for --scenes.
func scale(input string) {
	sizes := scaleSizes()
	unseen, _ := generate(input, tabletop.Size{Scenes: unseenScenes, QuestionsEach: questionsEach})
	var both time.Duration
	for _, n := range sizes {
		of := fmt.Sprintf("%d questions on %s", n, input)
		size := tabletop.Size{First: unseenScenes, Scenes: n / questionsEach, QuestionsEach: questionsEach}
		dir, imported := generate(input, size)
		row("`import` "+of, wallAndCost(imported), "")

		modelPath := dir + ".model"
		trained := run("bin/clevr train --data " + dir + " --out " + modelPath)
		row("… `train`", wallAndCost(trained), "2 GB")

		answers := launch.Must(os.Create(dir + ".answers"))
		predicted := launch.Run(answers, "bin/clevr predict --data "+dir+" --model "+modelPath)
		launch.Check(answers.Close())
		row("… `predict`", wallAndCost(predicted), "2 GB")

		both = trained.Wall + predicted.Wall
		each := (trained.CPU + predicted.CPU) / time.Duration(n)
		row("… both", fmt.Sprintf("%s; %s of CPU a question", brief(both), brief(each)), "20 min for 700000, linear")
		row("… accuracy: on those, and on unseen scenes",
			fmt.Sprintf("%.2f%%, %.1f%%", 100*shareRight(answers.Name(), dir, n), 100*accuracy(modelPath, unseen)), "")
	}
	inAnHour := float64(sizes[len(sizes)-1]) * time.Hour.Seconds() / both.Seconds()
	row("At the last rate, both pass an hour at", fmt.Sprintf("%.2f million questions", inAnHour/1e6), "")
}

func scaleSizes() (sizes []int) {
	written := cmp.Or(os.Getenv(sizesVariable), usualSizes)
	for word := range strings.SplitSeq(written, ",") {
		n, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || n <= 0 || n%questionsEach != 0 {
			log.Fatalf("%s=%q: expected multiples of %d, as in %s", sizesVariable, written, questionsEach, usualSizes)
		}
		sizes = append(sizes, n)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// generate returns the directory of a new data set, and what it took to import.
func generate(input string, size tabletop.Size) (string, launch.Usage) {
	dir := fmt.Sprintf("%s%s-%d-%d", scratch, input, size.First, size.Scenes)
	source := dir + ".source"
	launch.Check(tabletop.Write(source, size))
	used := run("bin/clevr import " + source + " --scenes " + input + " --out " + dir)
	launch.Check(os.RemoveAll(source))
	return dir, used
}

func wallAndCost(u launch.Usage) string { return brief(u.Wall) + "; " + cost(u) }

// shareRight compares the output of predict with the labels of a data set's n questions, a line at a time.
func shareRight(answersPath, dir string, n int) float64 {
	answers := launch.Must(os.Open(answersPath))
	defer answers.Close()
	questions := launch.Must(os.Open(filepath.Join(dir, data.QuestionsFile)))
	defer questions.Close()

	given, wanted := json.NewDecoder(answers), json.NewDecoder(questions)
	right := 0
	for range n {
		var answer, label struct{ Denotation json.RawMessage }
		launch.Check(given.Decode(&answer))
		launch.Check(wanted.Decode(&label))
		if bytes.Equal(answer.Denotation, label.Denotation) {
			right++
		}
	}
	return float64(right) / float64(n)
}

func accuracy(modelPath, dir string) float64 {
	var output bytes.Buffer
	launch.Run(&output, "bin/clevr eval --json --data "+dir+" --model "+modelPath)
	var tally model.Tally
	launch.Check(json.Unmarshal(output.Bytes(), &tally))
	return tally.Accuracy
}
