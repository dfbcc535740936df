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

// Write explains each error of an evaluation, and writes the page to path.
func Write(ctx context.Context, path string, m *model.Model, e *model.Evaluation, how model.Scoring) error {
	var wrong []model.Graded
	for _, graded := range e.Graded {
		if graded.Scored && !graded.Correct {
			wrong = append(wrong, graded)
		}
	}
	mistakes := make([]mistake, len(wrong))
	err := parallel.Each(how.Threads, len(wrong), func(_, i int) (err error) {
		x := examiner{ctx: ctx, model: m, graded: wrong[i], how: how}
		mistakes[i], err = x.examine()
		return err
	})
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := page(m, e, mistakes).Render(&out); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}
