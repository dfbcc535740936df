// Package report shows answers to people: as text for a terminal, and a whole evaluation as one HTML page that
// needs no network.
//
// An answer seldom says why it is wrong, so the question is asked again with one more stage made perfect each time:
// the labelled environment, the names as the question spells them, the labelled form or else each rival, and exact
// inference. Once the answer is right, the earlier substitutions are taken back in turn, and those that it cannot do
// without name the causes. If it never is, only what the answers show is claimed.
//
// The page's figures and plots are plain HTML. Its questions are JSON, which a script lists and draws on demand.
// Names and questions come from the user's files. Every output escapes them, each in its own way.
package report

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// Findings are what the page says of one model's answers.
type Findings struct {
	entries  []entry
	summary  model.Summary
	settings settings.Settings
}

// Examination says how to look at one model's answers.
type Examination struct {
	model.Scoring
	// Fold is that of the model, from 1, or 0 if there are no folds.
	Fold int
	// Earlier has another model's answers by the questions' ids, if there is a comparison.
	Earlier map[string]Earlier
}

// Examine explains each answer that is wrong or that was wrong earlier, by asking the model that gave it.
func Examine(ctx context.Context, m *model.Model, answers []model.Graded, how Examination) (Findings, error) {
	var listed []model.Graded
	for _, graded := range answers {
		earlier, isPaired := how.Earlier[graded.Question.ID]
		if graded.Scored && (!graded.Correct || isPaired && !earlier.Correct) {
			listed = append(listed, graded)
		}
	}
	found := Findings{entries: make([]entry, len(listed)), summary: m.Summary, settings: m.Settings}
	drawings := viewer{model: m}
	err := parallel.Each(how.Threads, len(listed), func(_, i int) error {
		q := listed[i].Question
		x := examiner{ctx: ctx, model: m, graded: listed[i], how: how.Scoring}
		e, err := x.examine()
		if err != nil {
			return fmt.Errorf("%s: %w", q.Place, err)
		}
		e.Fold, e.views = how.Fold, drawings.of(ctx, q.Env)
		if earlier, isPaired := how.Earlier[q.ID]; isPaired {
			e.Earlier = &earlier
		}
		found.entries[i] = e
		return ctx.Err()
	})
	return found, err
}

// Run is an evaluation, with all that its page says of it.
type Run struct {
	Theory *machine.Theory
	Title  string
	// Model and Data say where those came from, and Command has the flags that were given.
	Model, Data, Command string
	Date                 time.Time
	Metric               string
	// Questions are all those of the data set, scored or not.
	Questions  []*data.Question
	Evaluation *model.Evaluation
	// Findings are those of each model: one, or one for each fold.
	Findings []Findings
	// Comparison may be nil.
	Comparison *Comparison
}

// Write writes the page of a run to path.
func Write(path string, run Run) error {
	content, err := pack(run)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := page(run, content).Render(&out); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}
