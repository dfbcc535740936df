package vm

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Inputs holds the columns of each vector field, by the field's name.
type Inputs struct{ Columns map[string]*weights.Columns }

type featureNames struct {
	name *weights.Name
	bins []*weights.Name
}

type features struct {
	firings  []weights.Firing
	names    [][]featureNames
	interned map[string]*weights.Name
	vectors  []*weights.Vector
	firing   int // the predicate whose features are being reported
}

func (m *Machine) prepareFeatures() {
	m.interned = map[string]*weights.Name{}
	for _, predicate := range m.Theory.Predicates {
		names := make([]featureNames, len(predicate.Features))
		for i, f := range predicate.Features {
			names[i].name = weights.NewName(f.Name)
			for _, bin := range f.BinLabels() {
				names[i].bins = append(names[i].bins, weights.NewName(bin))
			}
		}
		m.names = append(m.names, names)
	}
}

// BinLabels names the weights of a binned feature, from the lowest bin up.
func (f Feature) BinLabels() (labels []string) {
	edges := f.Bins
	if len(edges) == 0 {
		return nil
	}
	labels = append(labels, fmt.Sprintf("below %g", edges[0]))
	for i := 1; i < len(edges); i++ {
		labels = append(labels, fmt.Sprintf("%g to %g", edges[i-1], edges[i]))
	}
	return append(labels, fmt.Sprintf("above %g", edges[len(edges)-1]))
}

// maxInterned keeps a long-lived machine's memory flat.
const maxInterned = 1 << 14

// Name is weights.NewName, with the machine's cache.
func (m *Machine) Name(text string) *weights.Name {
	name := m.interned[text]
	if name == nil {
		if len(m.interned) > maxInterned {
			clear(m.interned)
		}
		name = weights.NewName(text)
		m.interned[text] = name
	}
	return name
}

func (m *Machine) valueNames(predicate string, result *logic.Type) []*weights.Name {
	if result.Kind == logic.KindBool {
		return []*weights.Name{m.Name(predicate), m.Name(predicate)}
	}
	names := make([]*weights.Name, len(result.Values))
	for i, v := range result.Values {
		names[i] = m.Name(predicate + " = " + v)
	}
	return names
}

func (m *Machine) fire(predicate int, args []Word) [2]int32 {
	first := len(m.firings)
	m.firing = predicate
	m.Theory.Predicates[predicate].Fire(m, args)
	return [2]int32{int32(first), int32(len(m.firings))}
}

// Features lists what counts for an instance's taking value v. For a bool that is false, it is what counts against.
func (m *Machine) Features(instance, v int) (firings weights.Gradient) {
	in, sign := &m.Instances[instance], 1.0
	if in.Group != nil && in.Group.Names[0] == in.Group.Names[1] && v == 0 {
		v, sign = 1, -1
	}
	m.EachFiring(in, v, func(f weights.Firing) {
		f.Value *= sign
		firings = append(firings, f)
	})
	return firings
}

// Mention returns the string by which a question may name an entity under one of the theory's mentions, or None.
func (m *Machine) Mention(mention int, entity Word) Word {
	return m.Theory.Language.Mentions[mention].Name(m, []Word{entity})
}

// EachFiring visits the features of an instance taking value v. A boolean's
// features fire when it is true; an enum has weights for each value.
func (m *Machine) EachFiring(in *Instance, v int, visit func(weights.Firing)) {
	if in.Group == nil || v == 0 && in.Group.Names[0] == in.Group.Names[len(in.Group.Names)-1] {
		return
	}
	for _, f := range m.firings[in.firings[0]:in.firings[1]] {
		f.Group = in.Group.Names[v]
		visit(f)
	}
}

func (m *Machine) add(feature int, key *weights.Name, amount float64, vector *weights.Vector) {
	name := m.names[m.firing][feature].name
	if amount != 0 && !m.Policy.Off("instance", m.Theory.Schema.Predicates[m.firing].Name, name.Text) {
		m.firings = append(m.firings, weights.Firing{Feature: weights.Feature{Item: name, Key: key}, Value: amount, Vector: vector})
	}
}

// Real reports a feature's value. Here and below, None does not fire.
func (m *Machine) Real(feature int, amount Word) {
	if amount != value.None {
		m.add(feature, nil, amount.Float(), nil)
	}
}

// Binned reports the bin that holds a value. A bin holds its lower edge, and the last also its upper.
func (m *Machine) Binned(feature int, amount Word) {
	if amount == value.None {
		return
	}
	edges := m.Theory.Predicates[m.firing].Features[feature].Bins
	bin, onEdge := slices.BinarySearch(edges, amount.Float())
	if onEdge && bin < len(edges)-1 {
		bin++
	}
	m.add(feature, m.names[m.firing][feature].bins[bin], 1, nil)
}

// Keyed reports a value under a key, or under each of a collection of keys.
func (m *Machine) Keyed(feature int, key, amount Word) {
	if key == value.None || amount == value.None {
		return
	}
	for _, element := range m.Describe(key, m.Theory.Predicates[m.firing].Features[feature].Key).Elements() {
		m.add(feature, m.Name(element.Plain()), amount.Float(), nil)
	}
}

// Vector reports one of the environment's vectors.
func (m *Machine) Vector(feature int, vector Word) {
	if vector == value.None || m.Policy.Inputs == nil {
		return
	}
	if m.vectors == nil {
		m.vectors = world.Derived(m.Env, m.Policy.Inputs, m.bindVectors)
	}
	if bound := m.vectors[vector]; bound != nil {
		m.add(feature, m.Name(bound.Columns.Field), 1, bound)
	}
}

func (m *Machine) bindVectors() []*weights.Vector {
	bound := make([]*weights.Vector, len(m.Env.Vectors))
	for i, v := range m.Env.Vectors {
		if columns := m.Policy.Inputs.Columns[v.Field]; columns != nil && len(columns.Names) > 0 {
			bound[i] = columns.Bind(v.Names, v.Values)
		}
	}
	return bound
}
