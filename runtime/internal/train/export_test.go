package train

import (
	"context"
	"errors"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// Studier returns a function that gives a question's loss, and the gradient of its negation, at the present weights.
func Studier(ctx context.Context, model *params.Params, q *data.Question) func() (float64, weights.Gradient, error) {
	s := newStudent(pipeline.NewPool(model).Get())
	return func() (float64, weights.Gradient, error) {
		e, err := newExample(ctx, model, q)
		if err != nil {
			return 0, nil, err
		}
		var l lesson
		err = s.study(ctx, e, &l)
		if l.skipped != "" {
			err = errors.New(l.skipped)
		}
		return l.loss, l.gradient, err
	}
}

// ReportEveryBatch makes training report within each epoch, until the test ends.
func ReportEveryBatch(t *testing.T) {
	usual := reportInterval
	reportInterval = 0
	t.Cleanup(func() { reportInterval = usual })
}
