package pal

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/value"
)

// logLinear is the third model. It has three locally normalised distributions:
// a piece's kind of rule, its split given the kind, and its word. A word's
// features are the piece's constants, so all pieces that have a constant share its evidence.
type logLinear struct {
	*learner
	index map[uint64]int32
	// bags lists the constants of each distinct multiset. Bag 0 is the skip, with a constant of its own.
	bags           [][]int
	rules, words   []float64
	wordChances    []float64 // by bag and word
	wordCounts     []float64
	active         []*piece
	activeBags     []int
	scores, logits []float64
}

// Penalties on the squared weights of rules and words.
const rulePenalty, wordPenalty = 0.1, 0.02

const (
	climbs = 12
	// A piece or a bag with fewer expected uses is left out of the M-step.
	leastUse = 1e-6
)

func (l *learner) newLogLinear() *logLinear {
	m := &logLinear{learner: l, index: map[uint64]int32{}, bags: [][]int{{0}}}
	bags, constants := map[string]int{}, map[uint64]int{}
	for _, p := range l.all {
		if key := fmt.Sprint(p.constants); !p.named && bags[key] == 0 {
			var bag []int
			for _, c := range p.constants {
				if constants[c] == 0 {
					constants[c] = len(constants) + 1
				}
				bag = append(bag, constants[c])
			}
			bags[key], m.bags = len(m.bags), append(m.bags, bag)
			p.bag = bags[key]
		} else {
			p.bag = bags[key]
		}
		for kind := range p.features {
			for i, shape := range p.shapes {
				p.features[kind][i] = m.feature(0, kind, shape)
			}
			for _, s := range p.splits {
				f, g := &s.function.shapes, &s.argument.shapes
				s.features[kind] = [5]int32{
					m.feature(1, kind, f[0]), m.feature(1, kind, f[1]), m.feature(1, kind, f[2]), m.feature(1, kind, f[3]),
					m.feature(2, kind, value.Mix(p.shapes[1], g[1])),
				}
			}
		}
	}
	m.rules, m.words = make([]float64, len(m.index)), make([]float64, (len(constants)+1)*len(l.vocabulary))
	m.wordChances = make([]float64, len(m.bags)*len(l.vocabulary))
	return m
}

func (m *logLinear) feature(family, kind int, shape uint64) int32 {
	key := value.Mix(shape, uint64(3*family+kind))
	if _, known := m.index[key]; !known {
		m.index[key] = int32(len(m.index))
	}
	return m.index[key]
}

// round is an E-step and an M-step. It returns the log likelihood before it, and the log prior after it.
func (m *logLinear) round() (likelihood, logPrior float64) {
	likelihood = m.expect()
	m.collect()
	_ = m.pool.Each(2, func(_, part int) error { // neither part fails
		if part == 0 {
			m.rules = learn.Minimise(m.ruleLoss, m.rules, climbs)
		} else {
			m.words = learn.Minimise(m.wordLoss, m.words, climbs)
		}
		return nil
	})
	for _, p := range m.all {
		m.weighRules(p, m.rules)
	}
	size := len(m.vocabulary)
	for bag := range m.bags {
		copy(m.wordChances[bag*size:], m.weighWords(bag, m.words))
	}
	for i, e := range m.emissions {
		m.chances[i] = max(m.wordChances[bagOf(e.piece)*size+int(e.word)], 1e-30)
	}
	return likelihood, -(rulePenalty*floats.Dot(m.rules, m.rules) + wordPenalty*floats.Dot(m.words, m.words)) / 2
}

func bagOf(p *piece) int {
	if p == nil {
		return 0
	}
	return p.bag
}

func (m *logLinear) collect() {
	for _, p := range m.all {
		p.counts = [3]float64{}
		for _, s := range p.splits {
			s.counts = [3]float64{}
		}
	}
	for _, g := range m.grammars {
		for _, s := range g.symbols {
			floats.Add(s.counts[:], s.used[:])
			for _, r := range s.rules {
				r.counts[forward] += r.used[forward]
				r.counts[backward] += r.used[backward]
			}
		}
	}
	m.active, m.activeBags = m.active[:0], m.activeBags[:0]
	for _, p := range m.all {
		if floats.Sum(p.counts[:]) > leastUse {
			m.active = append(m.active, p)
		}
	}
	size := len(m.vocabulary)
	m.wordCounts = zeroed(m.wordCounts, len(m.wordChances))
	for i, count := range m.emissionCounts() {
		m.wordCounts[bagOf(m.emissions[i].piece)*size+int(m.emissions[i].word)] += count
	}
	for bag := range m.bags {
		if floats.Sum(m.wordCounts[bag*size:][:size]) > leastUse {
			m.activeBags = append(m.activeBags, bag)
		}
	}
}

func sum(theta []float64, features []int32) (score float64) {
	for _, f := range features {
		score += theta[f]
	}
	return score
}

// weighRules sets a piece's probabilities of each kind of rule, and of each split given its kind.
func (m *logLinear) weighRules(p *piece, theta []float64) {
	for kind := range p.kinds {
		if p.kinds[kind] = sum(theta, p.features[kind][:]); kind == emit && p.named && p.anchor == 0 || kind != emit && len(p.splits) == 0 {
			p.kinds[kind] = -1e3
		}
	}
	learn.Softmax(p.kinds[:])
	for kind := forward; kind <= backward && len(p.splits) > 0; kind++ {
		m.scores = m.scores[:0]
		for _, s := range p.splits {
			m.scores = append(m.scores, sum(theta, s.features[kind][:]))
		}
		for i, chance := range learn.Softmax(m.scores) {
			p.splits[i].weights[kind] = chance
		}
	}
}

func (m *logLinear) ruleLoss(gradient, theta []float64) float64 {
	floats.ScaleTo(gradient, rulePenalty, theta)
	loss := rulePenalty * floats.Dot(theta, theta) / 2
	add := func(features []int32, count, total, chance float64) {
		if count > 0 {
			loss -= count * math.Log(max(chance, 1e-300))
		}
		for _, f := range features {
			gradient[f] += total*chance - count
		}
	}
	for _, p := range m.active {
		m.weighRules(p, theta)
		for kind, count := range p.counts {
			add(p.features[kind][:], count, floats.Sum(p.counts[:]), p.kinds[kind])
			for i := 0; i < len(p.splits) && kind != emit; i++ {
				add(p.splits[i].features[kind][:], p.splits[i].counts[kind], count, p.splits[i].weights[kind])
			}
		}
	}
	return loss
}

// weighWords returns a bag's distribution over words, which is valid until the next call.
func (m *logLinear) weighWords(bag int, theta []float64) []float64 {
	size := len(m.vocabulary)
	m.logits = zeroed(m.logits, size)
	for _, constant := range m.bags[bag] {
		floats.Add(m.logits, theta[constant*size:][:size])
	}
	return learn.Softmax(m.logits)
}

func (m *logLinear) wordLoss(gradient, theta []float64) float64 {
	size := len(m.vocabulary)
	floats.ScaleTo(gradient, wordPenalty, theta)
	loss := wordPenalty * floats.Dot(theta, theta) / 2
	for _, bag := range m.activeBags {
		counts, chances := m.wordCounts[bag*size:][:size], m.weighWords(bag, theta)
		for word, count := range counts {
			if count > 0 {
				loss -= count * math.Log(max(chances[word], 1e-300))
			}
		}
		floats.Scale(floats.Sum(counts), chances)
		floats.Sub(chances, counts)
		for _, constant := range m.bags[bag] {
			floats.Add(gradient[constant*size:][:size], chances)
		}
	}
	return loss
}
