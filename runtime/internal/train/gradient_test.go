package train_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/train"
	"github.com/p3-lang/p3/runtime/settings"
)

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	merging := settings.Default()
	merging.FormMargin = 0
	merging.Certain = 0
	for name, s := range map[string]settings.Settings{"normalised": merging, "raw": settings.Paper()} {
		s.Beam = 0
		s.Forms = 100
		s.Epochs = 1
		for _, supervision := range []string{"qa", "qa+env", "qa+env+lf"} {
			t.Run(name+" "+supervision, func(t *testing.T) {
				model, set := trained(t, s, "")
				model.Settings.Supervision = supervision
				for _, q := range set.Questions {
					checkGradient(t, model, q)
				}
			})
		}
	}
}

func checkGradient(t *testing.T, model *params.Params, q *data.Question) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range model.Weights.Values {
		model.Weights.Values[i] = random.NormFloat64() / 2
	}
	study := train.Studier(t.Context(), model, q)
	_, gradient, err := study()
	if err != nil {
		t.Fatalf("%s: %v", q.Text, err)
	}
	// One plain step of size 1 moves each weight by its slope. It may also add weights.
	before := slices.Clone(model.Weights.Values)
	step := learn.New(model.Weights, settings.Settings{Optimiser: "sgd", Rate: 1, VectorRate: 1})
	step.Add(gradient)
	step.Step()
	values := model.Weights.Values
	after := slices.Clone(values)
	clear(values)
	copy(values, before)

	const h = 1e-5
	moved := 0
	for i, w := range slices.Clone(values) {
		values[i] = w + h
		above, _, _ := study()
		values[i] = w - h
		below, _, _ := study()
		values[i] = w
		got := after[i] - w
		want := (below - above) / (2 * h)
		if math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: weight %d has slope %g, and finite differences give %g", q.Text, i, got, want)
		} else if math.Abs(want) > 1e-4 {
			moved++
		}
	}
	if moved == 0 {
		t.Errorf("%s: no weight has a slope", q.Text)
	}
}
