package vm

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/value"
)

// Pending is an instance that has yet to be scored. Features read no predicate, so there is only one at a time.
type Pending struct {
	machine    *Machine
	key        []Word
	group      *Group
	indexEntry *int32
	// began is the machine's count of steps from before the features were measured.
	began Mark
	// given has the probabilities from the theory, if any, and giving is set while they are being found.
	given  []float64
	giving bool
	// classes has the value for each of those probabilities, if the predicate picks one.
	classes []Word
}

func (p *Pending) begin(m *Machine) {
	p.machine = m
	p.group = m.group(p.key)
	p.began = m.Mark()
	p.given = p.given[:0]
	p.giving = m.Theory.Predicates[p.key[0]].Given
}

// Weights returns those that score the value v.
func (p *Pending) Weights(v Word) *Weights { return p.group.Weights(v) }

// Add makes the instance, given a score for each value in order, and returns its number.
func (p *Pending) Add(scores ...float64) int {
	m := p.machine
	m.CountApart(p.began)
	in := m.add(p.key, len(scores))
	in.scored = true
	copy(m.Scores[in.First:], scores)
	return p.settle(in)
}

func (p *Pending) isKnown() bool {
	_, known := p.machine.Env.Known[p.key[0]].Value(p.key[1:])
	return known
}

func (p *Pending) addUnscored() int {
	p.giving = false
	result := p.machine.Theory.Schema.Predicates[p.key[0]].Result
	return p.settle(p.machine.add(p.key, p.machine.DomainSize(result)))
}

// settle enters a new instance in its group, and applies all that is known of it.
func (p *Pending) settle(in *Instance) int {
	m := p.machine
	number := len(m.Instances) - 1
	in.Group = p.group
	key := m.keys.At(number)
	in.args = key[len(key)-len(m.Theory.Schema.Predicates[key[0]].Args):]
	p.group.Members = append(p.group.Members, int32(number))
	if p.indexEntry != nil {
		*p.indexEntry = int32(number + 1)
	}
	p.offset(in)
	m.normalise(in)
	m.fix(in, p.key)
	return number
}

// normalise finds an instance's probabilities, and makes its scores their logs if the policy says so.
func (m *Machine) normalise(in *Instance) {
	scores := m.Scores[in.First:]
	total := floats.LogSumExp(scores)
	for v, score := range scores {
		m.Chances(in)[v] = math.Exp(score - total)
	}
	if m.Policy.Normalise {
		floats.AddConst(-total, scores)
	}
}

// fix gives an instance its label, and the one value that it can take if it has only one.
// What is forced comes before what is known, and that before a label.
func (m *Machine) fix(in *Instance, key []Word) {
	policy := m.Policy
	predicate, args := key[0], key[1:]
	if policy.Labels || policy.Given {
		if label, ok := m.Env.Labels[predicate].Value(args); ok {
			in.Label = m.valueFor(in, label)
		}
	}
	forced := m.forcedOn(in, key)
	known, isKnown := m.Env.Known[predicate].Value(args)
	switch {
	case forced != Open:
		in.Fixed = forced
	case isKnown:
		in.Fixed = m.valueFor(in, known)
		in.Label = Open
	case policy.Given && in.Label != Open:
		in.Fixed = in.Label
	case in.Given:
		m.dropImpossible(in)
	case policy.Certain > 0 && policy.Normalise:
		m.dropUnlikely(in)
	}
}

// dropUnlikely takes out the values that are not worth trying. The best and the label always stay.
func (m *Machine) dropUnlikely(in *Instance) {
	scores := m.Scores[in.First:]
	best := floats.MaxIdx(scores)
	left := len(scores)
	for v, chance := range m.Chances(in) {
		if chance < m.Policy.Certain && v != best && v != int(in.Label) {
			in.dropped += chance
			m.Dropped += chance
			scores[v] = math.Inf(-1)
			left--
		}
	}
	if left == 1 {
		in.fixUnseen(best)
	}
}

// WouldDrop reports whether a higher Policy.Certain would take out any value that the instances so far have left.
func (m *Machine) WouldDrop(certain float64) bool {
	for i := range m.Instances {
		in := &m.Instances[i]
		if in.scored && in.Fixed == Open && !in.Given && floats.Min(m.Chances(in)) < certain {
			return true
		}
	}
	return false
}

// fixUnseen fixes the only value that is left, unless a global feature has to see it being chosen.
func (in *Instance) fixUnseen(v int) {
	if !in.Group.Sized && (!in.Group.Related || v == int(value.False)) {
		in.Fixed = int32(v)
	}
}
