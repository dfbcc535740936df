package model

import (
	"context"
	"errors"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// Lesson returns one question's loss and the gradient of its negation, as training sees them.
func (m *Model) Lesson(q *data.Question, supervision string) (float64, weights.Gradient, error) {
	w := m.worker(context.Background())
	defer w.release()
	e, l := &example{Question: q, text: q.Text}, &lesson{}
	if w.policy.Labels = supervision != "qa"; supervision == "qa+env+lf" {
		e.form = q.Form
	}
	err := w.teach(e, l)
	if l.skipped != "" {
		err = errors.New(l.skipped)
	}
	return l.loss, l.gradient, err
}

// Seal wraps a payload as a model file, so that fuzzing gets past the checksum.
func Seal(payload []byte) []byte { return seal(FileMark, payload) }
