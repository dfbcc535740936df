// Package report shows answers to people: as text for a terminal, and a whole evaluation as one HTML page that
// needs no script and no network.
//
// The page sorts the wrong answers by cause. An answer seldom says why it is wrong, so the question is asked again
// with one stage at a time made perfect: a wider search, true labels in place of perception, each rival logical
// form. The first change that gives the right answer names the stage at fault.
//
// Names and questions come from the user's files. Both outputs escape them, each in its own way.
package report

import (
	"bytes"
	"context"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/model"
)

// Findings are what the page says of one model's answers.
type Findings struct {
	mistakes []mistake
	epochs   []model.Epoch
}

// Examine explains each wrong answer, by asking the model that gave it.
func Examine(ctx context.Context, m *model.Model, answers []model.Graded, how model.Scoring) (Findings, error) {
	var wrong []model.Graded
	for _, graded := range answers {
		if graded.Scored && !graded.Correct {
			wrong = append(wrong, graded)
		}
	}
	found := Findings{mistakes: make([]mistake, len(wrong)), epochs: m.Summary.Epochs}
	err := parallel.Each(how.Threads, len(wrong), func(_, i int) (err error) {
		x := examiner{ctx: ctx, model: m, graded: wrong[i], how: how}
		found.mistakes[i], err = x.examine()
		return err
	})
	return found, err
}

// Write writes the page of an evaluation to path. It takes the findings of each model: one, or one for each fold.
func Write(path, title string, e *model.Evaluation, findings []Findings) error {
	var mistakes []mistake
	for _, found := range findings {
		mistakes = append(mistakes, found.mistakes...)
	}
	var out bytes.Buffer
	if err := page(title, e, meanEpochs(findings), mistakes).Render(&out); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}

// meanEpochs averages the models' learning curves, as far as they all go.
func meanEpochs(findings []Findings) []model.Epoch {
	var mean []model.Epoch
	for i, found := range findings {
		if i == 0 {
			mean = make([]model.Epoch, len(found.epochs))
		}
		mean = mean[:min(len(mean), len(found.epochs))]
		for j := range mean {
			mean[j].Loss += found.epochs[j].Loss / float64(len(findings))
			mean[j].Accuracy += found.epochs[j].Accuracy / float64(len(findings))
		}
	}
	return mean
}
