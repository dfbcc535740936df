package vm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// Slopes gathers the gradient of one instance's score, times a scale.
type Slopes struct {
	weights *Weights
	scale   float64
	into    *weights.Gradient
}

// Add adds a feature's value to the slope of the weight at an offset.
func (s *Slopes) Add(offset int, amount float64) {
	s.AddKeyed(offset, s.weights.layout[offset].key, amount)
}

// AddKeyed is Add for one key of a keyed feature.
func (s *Slopes) AddKeyed(offset int, key Key, amount float64) {
	if amount == 0 || !s.weights.enabled[offset] {
		return
	}
	*s.into = append(*s.into, weights.Firing{Feature: s.weights.keyedFeature(offset, key), Value: amount * s.scale})
}

// AddVector is Add for a vector feature.
func (s *Slopes) AddVector(offset int, vector Word) {
	firing, fires := s.weights.vectorFiring(offset, vector)
	if fires {
		firing.Value = s.scale
		*s.into = append(*s.into, firing)
	}
}

// negligibleCount is a coefficient too small to move any weight.
const negligibleCount = 1e-12

// Gradient turns Counts into the slopes of features, once per instance, and clears it.
func (m *Machine) Gradient(g *weights.Gradient) {
	for i := range m.Instances {
		in := &m.Instances[i]
		counts := m.Counts[in.First : in.First+in.Values]
		if m.Policy.Normalise {
			// A log probability falls as any value's score rises, by that value's probability.
			floats.AddScaled(counts, -floats.Sum(counts), m.Chances(in))
		}
		for v, count := range counts {
			if math.Abs(count) > negligibleCount {
				m.addFeatures(i, v, count, g)
			}
		}
		clear(counts)
	}
}

// Features lists what counts for an instance's taking value v. For a bool that is false, it is what counts against.
func (m *Machine) Features(instance, v int) (firings weights.Gradient) {
	group := m.Instances[instance].Group
	if group != nil && group.isBool() && v == int(value.False) {
		m.addFeatures(instance, int(value.True), -1, &firings)
	} else {
		m.addFeatures(instance, v, 1, &firings)
	}
	return firings
}

func (m *Machine) addFeatures(instance, v int, scale float64, g *weights.Gradient) {
	in := &m.Instances[instance]
	if !in.scored || in.Group.isBool() && v == int(value.False) {
		return
	}
	// These features have been measured once within the budget, so measuring them again cannot fault.
	ticks := m.ticks
	m.ticks = math.MaxInt
	m.slopes = Slopes{scale: scale, into: g}
	if in.Group.isOpen {
		m.addCalibration(in, v, scale, g)
		m.slopes.weights = m.classWeights(in.Group, m.Meaning(in, v))
	} else {
		m.slopes.weights = in.Group.Weights(Word(v))
	}
	m.Code.Gradient(in.Group.Predicate, m.ArgsOf(instance), &m.slopes)
	m.slopes.into = nil
	m.ticks = ticks
}
