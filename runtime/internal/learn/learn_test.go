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
		"plain":   {settings: settings.Settings{Rate: 1}, want: 3 + 1/math.Sqrt2},
		"clipped": {settings: settings.Settings{Rate: 1, Clip: 1}, want: 0.6 + 1/math.Sqrt2},
		// The gradient has length 5, but a step this small is not clipped.
		"small steps": {settings: settings.Settings{Rate: 0.1, Clip: 1}, want: 0.3 + 0.1/math.Sqrt2},
		"large steps": {settings: settings.Settings{Rate: 10, Clip: 1}, want: 0.6 + 1},
		"averaged":    {settings: settings.Settings{Rate: 1, Average: true}, want: 3 + 0.5/math.Sqrt2},
		"adagrad": {
			settings: settings.Settings{Rate: 2, Optimiser: "adagrad"},
			want:     6/math.Sqrt(9.1) + 2/math.Sqrt(10.1),
		},
		"L2": {settings: settings.Settings{Rate: 1, L2: 2}, want: (3 + 1/math.Sqrt2) / (1 + 2/math.Sqrt2)},
	} {
		table := &weights.Table{}
		a := weights.Named("a")
		b := weights.Named("b")
		o := learn.New(table, c.settings)
		o.Add(weights.Gradient{{Feature: a, Value: 1}, {Feature: b, Value: 4}, {Feature: a, Value: 2}})
		o.Step()
		o.Add(weights.Gradient{{Feature: a, Value: 1}})
		o.Step()
		o.Penalise()
		o.Finish()
		if math.Abs(table.Weight(a)-c.want) > 1e-12 {
			t.Errorf("%s: got %g, want %g", name, table.Weight(a), c.want)
		}
	}
}

func TestDenseAndSparseVectorsAddUp(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e"}
	columns := weights.NewColumns("v", names)
	sparse := columns.Bind([]string{"a", "unseen"}, []float64{1, 9})
	dense := columns.Bind(names, []float64{1, 2, 3, 4, 5})
	table := &weights.Table{}
	f := weights.Named("v")
	o := learn.New(table, settings.Settings{VectorRate: 1})
	o.Add(weights.Gradient{
		{Feature: f, Value: 2, Vector: sparse},
		{Feature: f, Value: 1, Vector: dense},
		{Feature: f, Value: 1, Vector: sparse},
	})
	o.Step()
	if sparse.At == nil || dense.At != nil || table.Values[0] != 4 || table.Values[4] != 5 {
		t.Errorf("got %v", table.Values)
	}
}

func TestMinimiseFindsTheBottomOfABowl(t *testing.T) {
	bowl := func(gradient, x []float64) float64 {
		gradient[0] = 2 * (x[0] - 3)
		gradient[1] = 8 * (x[1] + 1)
		return (x[0]-3)*(x[0]-3) + 4*(x[1]+1)*(x[1]+1)
	}
	minimiser := learn.Minimiser{Iterations: 50}
	minimiser.Minimise(bowl, []float64{9, 9}) // which must leave nothing behind
	got := minimiser.Minimise(bowl, []float64{0, 0})
	if math.Abs(got[0]-3)+math.Abs(got[1]+1) > 1e-5 {
		t.Errorf("got %v", got)
	}
}
