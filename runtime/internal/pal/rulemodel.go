package pal

import (
	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/value"
)

// rulePenalty is the penalty on the squared weights of rules.
const rulePenalty = 0.1

// ruleModel gives the probability of each kind of rule for a piece, and of each split given the kind.
// Its features see only shapes, so pieces that differ in their constants share their evidence.
type ruleModel struct {
	minimiser learn.Minimiser

	pieces   []*piece
	features map[uint64]int32 // an index in theta, by hash
	theta    []float64
	active   []*piece  // those that the last E-step used
	scores   []float64 // scratch space for weigh
}

// featureFamily says whose shape a feature sees.
type featureFamily int

const (
	ofParent            featureFamily = iota // for the kind of rule
	ofFunction                               // for a split
	ofParentAndArgument                      // for a split; both shapes are cut at depth 0
)

// newRuleModel gives each piece and each split its features.
func newRuleModel(pieces []*piece) *ruleModel {
	m := &ruleModel{pieces: pieces, features: map[uint64]int32{}}
	for _, p := range pieces {
		for kind := range ruleKinds {
			for i, shape := range p.shapes {
				p.features[kind][i] = m.feature(ofParent, kind, shape)
			}
			for _, s := range p.splits {
				for i, shape := range s.function.shapes {
					s.features[kind][i] = m.feature(ofFunction, kind, shape)
				}
				both := value.Mix(p.shapes[1], s.argument.shapes[1])
				s.features[kind][shapesPerPiece] = m.feature(ofParentAndArgument, kind, both)
			}
		}
	}
	m.theta = make([]float64, len(m.features))
	m.minimiser.Iterations = iterations
	return m
}

func (m *ruleModel) feature(family featureFamily, kind ruleKind, shape uint64) int32 {
	key := value.Mix(shape, uint64(family)*uint64(ruleKinds)+uint64(kind))
	index, known := m.features[key]
	if !known {
		index = int32(len(m.features))
		m.features[key] = index
	}
	return index
}

// count adds up the expected uses of each piece and split over all grammars.
func (m *ruleModel) count(grammars []*grammar) {
	for _, p := range m.pieces {
		p.counts = byKind{}
		for _, s := range p.splits {
			s.counts = byKind{}
		}
	}
	for _, g := range grammars {
		for _, s := range g.symbols {
			floats.Add(s.counts[:], s.used[:])
			for _, r := range s.rules {
				r.counts[forward] += r.used[forward]
				r.counts[backward] += r.used[backward]
			}
		}
	}
	m.active = m.active[:0]
	for _, p := range m.pieces {
		if floats.Sum(p.counts[:]) > leastUse {
			m.active = append(m.active, p)
		}
	}
}

// fit moves the weights toward the counts, and leaves the new probabilities in every piece and split.
func (m *ruleModel) fit() {
	m.theta = m.minimiser.Minimise(m.loss, m.theta)
	for _, p := range m.pieces {
		m.weigh(p, m.theta)
	}
}

func sumWeights(theta []float64, features []int32) (score float64) {
	for _, f := range features {
		score += theta[f]
	}
	return score
}

// allows reports whether p has any rule of a kind.
func (p *piece) allows(kind ruleKind) bool {
	if kind == emit {
		return !p.named || isPlaceholder(p.term)
	}
	return len(p.splits) > 0
}

// weigh sets a piece's probabilities of each kind of rule, and of each split given its kind.
func (m *ruleModel) weigh(p *piece, theta []float64) {
	const impossible = -1e3 // finite, so that a piece with no rule at all still has a distribution
	for kind := range ruleKinds {
		p.weights[kind] = impossible
		if p.allows(kind) {
			p.weights[kind] = sumWeights(theta, p.features[kind][:])
		}
	}
	learn.Softmax(p.weights[:])
	if len(p.splits) == 0 {
		return
	}
	for kind := forward; kind <= backward; kind++ {
		m.scores = m.scores[:0]
		for _, s := range p.splits {
			m.scores = append(m.scores, sumWeights(theta, s.features[kind][:]))
		}
		for i, chance := range learn.Softmax(m.scores) {
			p.splits[i].weights[kind] = chance
		}
	}
}

// loss is the penalised negative log likelihood of the counts. It fills in the gradient.
func (m *ruleModel) loss(gradient, theta []float64) float64 {
	loss := penalise(gradient, theta, rulePenalty)
	// An outcome with these features was taken count times out of total.
	addOutcome := func(features []int32, count, total, chance float64) {
		loss += surprise(count, chance)
		for _, f := range features {
			gradient[f] += total*chance - count
		}
	}
	for _, p := range m.active {
		m.weigh(p, theta)
		uses := floats.Sum(p.counts[:])
		for kind := range ruleKinds {
			addOutcome(p.features[kind][:], p.counts[kind], uses, p.weights[kind])
			if kind == emit {
				continue
			}
			for _, s := range p.splits {
				addOutcome(s.features[kind][:], s.counts[kind], p.counts[kind], s.weights[kind])
			}
		}
	}
	return loss
}
