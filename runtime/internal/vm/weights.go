package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// A model stores weights by name, so that it outlives changes to its theory. Generated code reads them by
// constant offsets. A layout joins the two: when a question first touches a predicate, its weights are
// copied into a short slice, and slopes go back by the same names.

// NoWeight is the offset of a weight that is always zero. It stands for a bin that does not fire.
const NoWeight = 0

// layout says what each of a predicate's offsets is.
type layout []slot

type slot struct {
	// item and key are the last two pieces of the weight's name. Only a bin has a key here.
	item, key *weights.Name
	// kind and switchName are the names by which Policy.Without can leave it out.
	kind, switchName string
	// keyType is the type of a keyed feature's keys.
	keyType *logic.Type
}

func newLayout(theory *Theory, predicate int) layout {
	owner := theory.Schema.Predicates[predicate].Name
	slots := layout{NoWeight: {}}
	add := func(kind, feature string, keyType *logic.Type, bins []*weights.Name) {
		own := slot{item: weights.NewName(feature), kind: kind, switchName: owner + "." + feature, keyType: keyType}
		if len(bins) == 0 {
			slots = append(slots, own)
		}
		for _, bin := range bins {
			own.key = bin
			slots = append(slots, own)
		}
	}
	for _, f := range theory.Predicates[predicate].Features {
		var bins []*weights.Name
		for _, label := range f.BinLabels() {
			bins = append(bins, weights.NewName(label))
		}
		add("instance", f.Name, f.Key, bins)
	}
	for _, g := range theory.Predicates[predicate].Globals {
		var bins []*weights.Name
		for _, n := range g.Bins {
			bins = append(bins, weights.Bin(g.Bins, n))
		}
		add("global", g.Name, nil, bins)
	}
	return slots
}

// Bin counts the bins below the one that holds x. The first is for all that lies below the edges. A bin
// holds its lower edge, and the one under the last edge holds that too.
func Bin(edges []float64, x float64) int {
	bin, onEdge := slices.BinarySearch(edges, x)
	if onEdge && bin < len(edges)-1 {
		bin++
	}
	return bin
}

// Weights are those of one predicate, or of one of its words or enum values.
type Weights struct {
	// Of holds the weight at each offset. It is zero where the model has none, or goes without it.
	Of []float64

	machine *Machine
	// owner is the first piece of each weight's name.
	owner   *weights.Name
	layout  layout
	enabled []bool
}

// load copies the weights that belong to owner out of the model.
func (w *Weights) load(m *Machine, predicate int, owner *weights.Name) {
	*w = Weights{
		Of:      w.Of[:0],
		machine: m,
		owner:   owner,
		layout:  m.layouts[predicate],
		enabled: m.enabled.weights[predicate],
	}
	for offset, counts := range w.enabled {
		weight := 0.0
		if counts {
			weight = m.Policy.Weights.Weight(w.Feature(offset))
		}
		w.Of = append(w.Of, weight)
	}
}

// Feature names the weight at an offset.
func (w *Weights) Feature(offset int) weights.Feature {
	return w.keyedFeature(offset, w.layout[offset].key)
}

func (w *Weights) keyedFeature(offset int, key Key) weights.Feature {
	return weights.Feature{Group: w.owner, Item: w.layout[offset].item, Key: key}
}

// Key is one key of a keyed feature, with its hash.
type Key = *weights.Name

// Keys converts what a keyed feature's expression gave: one key, a collection of them, or None.
func (m *Machine) Keys(predicate, offset int, keys Word) []Key {
	if keys == value.None {
		return nil
	}
	var converted []Key
	for _, element := range m.Describe(keys, m.layouts[predicate][offset].keyType).Elements() {
		converted = append(converted, m.Name(element.Plain()))
	}
	return converted
}

// Keyed is the weight of a keyed feature for one key.
func (w *Weights) Keyed(offset int, key Key) float64 {
	if !w.enabled[offset] {
		return 0
	}
	return w.machine.Policy.Weights.Weight(w.keyedFeature(offset, key))
}

// Dot multiplies one of the environment's vectors by a vector feature's weights.
func (w *Weights) Dot(offset int, vector Word) float64 {
	firing, fires := w.vectorFiring(offset, vector)
	if !fires {
		return 0
	}
	return w.machine.Policy.Weights.Score(firing)
}

func (w *Weights) vectorFiring(offset int, vector Word) (firing weights.Firing, fires bool) {
	if !w.enabled[offset] || vector == value.None {
		return firing, false
	}
	bound := w.machine.boundVectors()[vector]
	if bound.Vector == nil {
		return firing, false
	}
	return weights.Firing{Feature: w.keyedFeature(offset, bound.field), Value: 1, Vector: bound.Vector}, true
}

// boundVector is one of the environment's vectors, arranged by the model's columns.
// It has no Vector if the model has no weights for its field.
type boundVector struct {
	*weights.Vector
	field *weights.Name
}

func (m *Machine) boundVectors() []boundVector {
	if m.vectors == nil {
		m.vectors = world.Derived(m.Env, m.Policy.Inputs, m.bindVectors)
	}
	return m.vectors
}

func (m *Machine) bindVectors() []boundVector {
	bound := make([]boundVector, len(m.Env.Vectors))
	if m.Policy.Inputs == nil {
		return bound
	}
	for i, v := range m.Env.Vectors {
		columns := m.Policy.Inputs.Columns[v.Field]
		if columns != nil && len(columns.Names) > 0 {
			bound[i] = boundVector{Vector: columns.Bind(v.Names, v.Values), field: m.Name(v.Field)}
		}
	}
	return bound
}
