package theorytest

import (
	"context"
	"errors"
	"math"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/exact"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// Method is a way to infer, for normalised scores.
type Method struct {
	// Margin is that of sampling. With none, worlds are counted exactly, in decision diagrams.
	Margin float64
	Seed   uint64
	// Plain samples one execution at a time.
	Plain bool
}

// ErrUnsuited is returned for a form that decision diagrams cannot count.
var ErrUnsuited = errors.New("the form has global features or fresh choices")

// Estimate is what a Method found.
type Estimate struct {
	// Scores has the log weight of each denotation, by its spelling.
	Scores map[string]float64
	Margin float64
	Exact  bool

	gradient weights.Gradient
}

// Estimate infers a form's distribution, and the gradient of the sum of each denotation's weight times its worth.
func (t *Trial) Estimate(source string, method Method, worth func(spelling string) float64) (*Estimate, error) {
	m, compiled, err := t.open(source)
	if err != nil {
		return nil, err
	}
	engine := method.engine(m)
	engine.Load(compiled, infer.Work{})
	var d infer.Distribution
	err = engine.Infer(context.Background(), infer.Request{Purpose: infer.ForGradient, Margin: method.Margin}, &d)
	if errors.Is(err, exact.ErrUnsuited) {
		return nil, ErrUnsuited
	}
	if err != nil {
		return nil, err
	}
	e := &Estimate{Scores: map[string]float64{}, Margin: d.Margin, Exact: d.Exact}
	var masses infer.Masses
	for _, outcome := range d.Outcomes {
		spelling := m.Describe(outcome.Value, compiled.Type).String()
		addScore(e.Scores, spelling, outcome.Score)
		masses.Outcomes = append(masses.Outcomes, worth(spelling)*math.Exp(outcome.Score))
	}
	d.Trace.Backward(masses, &e.gradient)
	m.Gradient(&e.gradient)
	return e, nil
}

func (method Method) engine(m *vm.Machine) infer.Engine {
	if method.Margin == 0 {
		return exact.NewEngine(m, exact.Options{})
	}
	return sample.NewEngine(m, sample.Options{Seed: method.Seed, Plain: method.Plain})
}

// Change is how much the gradient says that the sum changes, between the weights of one trial and those of another.
func (e *Estimate) Change(from, to *Trial) (change float64) {
	for _, firing := range e.gradient {
		change += to.policy.Weights.Score(firing) - from.policy.Weights.Score(firing)
	}
	return change
}
