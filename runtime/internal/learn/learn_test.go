package learn_test

import (
	"math"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
)

// Each case takes two steps, with gradients (3, 4) and (1, 0), and reads the first weight.
func TestUpdatesMatchHandCalculations(t *testing.T) {
	for name, c := range map[string]struct {
		settings settings.Settings
		want     float64
	}{
		"plain":   {settings.Settings{Rate: 1}, 3 + 1/math.Sqrt2},
		"clipped": {settings.Settings{Rate: 1, Clip: 1}, 0.6 + 1/math.Sqrt2},
		// The gradient has length 5, but a step this small is not clipped.
		"small steps": {settings.Settings{Rate: 0.1, Clip: 1}, 0.3 + 0.1/math.Sqrt2},
		"large steps": {settings.Settings{Rate: 10, Clip: 1}, 0.6 + 1},
		"averaged":    {settings.Settings{Rate: 1, Average: true}, 3 + 0.5/math.Sqrt2},
		"adagrad":     {settings.Settings{Rate: 2, Optimiser: "adagrad"}, 6/math.Sqrt(9.1) + 2/math.Sqrt(10.1)},
		"L2":          {settings.Settings{Rate: 1, L2: 2}, (3 + 1/math.Sqrt2) / (1 + 2/math.Sqrt2)},
	} {
		table, a, b := &weights.Table{}, weights.Feature{Group: weights.NewName("a")}, weights.Feature{Group: weights.NewName("b")}
		o := learn.New(table, c.settings)
		o.Add(weights.Gradient{{Feature: a, Value: 1}, {Feature: b, Value: 4}, {Feature: a, Value: 2}})
		o.Step()
		o.Add(weights.Gradient{{Feature: a, Value: 1}})
		o.Step()
		o.Penalise()
		if o.Finish(); math.Abs(table.Weight(a)-c.want) > 1e-12 {
			t.Errorf("%s: got %g, want %g", name, table.Weight(a), c.want)
		}
	}
}

func TestDenseAndSparseVectorsAddUp(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e"}
	columns, table, f := weights.NewColumns("v", names), &weights.Table{}, weights.Feature{Group: weights.NewName("v")}
	sparse, dense := columns.Bind([]string{"a", "unseen"}, []float64{1, 9}), columns.Bind(names, []float64{1, 2, 3, 4, 5})
	o := learn.New(table, settings.Settings{VectorRate: 1})
	o.Add(weights.Gradient{{Feature: f, Value: 2, Vector: sparse}, {Feature: f, Value: 1, Vector: dense}, {Feature: f, Value: 1, Vector: sparse}})
	if o.Step(); sparse.At == nil || dense.At != nil || table.Values[0] != 4 || table.Values[4] != 5 {
		t.Errorf("got %v", table.Values)
	}
}
