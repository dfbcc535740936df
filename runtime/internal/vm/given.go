package vm

import (
	"fmt"
	"math"

	"github.com/p3-lang/p3/runtime/value"
)

// A theory may give an instance's probabilities. Their logs are added to its scores, with no weight, so with no
// features they come out as they went in, whether or not scores are normalised.

// sumTolerance is how far from one an enum's probabilities may sum, as rounded numbers do.
const sumTolerance = 1e-3

// NeedsNoTraining reports whether the theory has predicates, and gives all their probabilities with nothing to learn.
// What a pick-one predicate learns only calibrates it.
func (t *Theory) NeedsNoTraining() bool {
	for i, p := range t.Predicates {
		learns := !p.Given || len(p.Features)+len(p.Globals) > 0
		if learns && t.Schema.Predicates[i].OneOf == nil {
			return false
		}
	}
	return len(t.Predicates) > 0 && len(t.Denotation) == 0
}

// Give takes the probability that a bool is true, or that of each value of an enum, as optional floats.
// It reports whether they leave only one value, so that features can change nothing: see AddCertain.
func (p *Pending) Give(site int, probabilities ...Word) (certain bool) {
	if p.group.isBool() {
		probabilities = []Word{value.None, probabilities[0]}
	}
	total, missing := p.sumGiven(site, probabilities)
	p.giving = false
	if missing == len(probabilities) {
		return false
	}
	possible := 0
	for _, given := range probabilities {
		chance := given.Float()
		if given == value.None {
			chance = max(1-total, 0) / float64(missing)
		}
		if missing == 0 || total > 1 {
			chance /= total
		}
		if chance > 0 {
			possible++
		}
		p.given = append(p.given, chance)
	}
	return possible == 1
}

// sumGiven checks the probabilities that are not None, and adds them up.
func (p *Pending) sumGiven(site int, probabilities []Word) (total float64, missing int) {
	for _, given := range probabilities {
		switch chance := given.Float(); {
		case given == value.None:
			missing++
		case chance >= 0 && chance <= 1:
			total += chance
		default:
			p.machine.fault(site, fmt.Errorf("%g is not between 0 and 1", chance))
		}
	}
	if total > 1+sumTolerance || missing == 0 && total < 1-sumTolerance {
		p.machine.fault(site, fmt.Errorf("its values sum to %.6g, not 1", total))
	}
	return total, missing
}

// AddCertain is Add for an instance that Give has left one value.
func (p *Pending) AddCertain() int {
	m := p.machine
	if m.isLarge() && p.isPlainlyFalse() {
		p.key = append(p.key[:0], falseInstance)
		return m.findPlain()
	}
	m.CountApart(p.began)
	return p.settle(m.add(p.key, len(p.given)))
}

// isPlainlyFalse reports whether a certain instance is false, and nothing else has a say in it or needs to see it.
func (p *Pending) isPlainlyFalse() bool {
	m := p.machine
	if !p.group.isBool() || p.given[value.True] > 0 || p.group.Sized || m.forced(p.key) != Open {
		return false
	}
	label, _ := m.Env.Labels[p.key[0]].Value(p.key[1:])
	return !m.Policy.Given || label != value.True
}

// offset adds the logs of the given probabilities to a new instance's scores.
func (p *Pending) offset(in *Instance) {
	in.Given = len(p.given) > 0
	for v, chance := range p.given {
		p.machine.Scores[int(in.First)+v] += math.Log(chance)
	}
}

// dropImpossible is dropUnlikely for given probabilities, of which only a zero is not worth trying.
func (m *Machine) dropImpossible(in *Instance) {
	left, last := 0, 0
	for v, score := range m.Scores[in.First:] {
		switch {
		case !math.IsInf(score, -1):
			left++
			last = v
		case v == int(in.Label):
			in.Label = Open // as with what is known, no execution could agree with it
		}
	}
	if left == 1 {
		in.fixUnseen(last)
	}
}

// blame names the instance in a fault that comes while its probability is being found.
func (p *Pending) blame(cause error) error {
	if !p.giving {
		return cause
	}
	p.giving = false
	return fmt.Errorf("the probability of %s: %w", p.machine.fact(p.key, 0).Call(), cause)
}
