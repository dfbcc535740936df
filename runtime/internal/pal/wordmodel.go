package pal

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// wordPenalty is the penalty on the squared weights of words.
const wordPenalty = 0.02

// wordModel gives the probability of a word for a piece. It has a weight for each constant with each
// word, so all pieces that have a constant share its evidence. It sees a piece only as a bag: the
// multiset of its constants.
type wordModel struct {
	size int // of the vocabulary
	// bags lists the constants of each distinct bag.
	bags   [][]int
	active []int // the bags that the last E-step used

	// Each of these has rows of size numbers, one for each word.
	theta           []float64 // a row for each constant
	counts, chances []float64 // a row for each bag
	logits          []float64 // one row of scratch space
}

// The skip is a bag with a constant of its own.
const (
	skipBag      = 0
	skipConstant = 0
)

// newWordModel gives a bag to each piece that a word may stand for.
func newWordModel(pieces []*piece, size int) *wordModel {
	m := &wordModel{size: size, bags: [][]int{skipBag: {skipConstant}}}
	bagNumbers := map[string]int{}
	constantNumbers := map[uint64]int{} // from 1, after the skip's
	for _, p := range pieces {
		if p.named {
			continue
		}
		key := fmt.Sprint(p.constants)
		if _, ok := bagNumbers[key]; !ok {
			bagNumbers[key] = len(m.bags)
			m.bags = append(m.bags, numberConstants(p.constants, constantNumbers))
		}
		p.bag = bagNumbers[key]
	}
	m.theta = make([]float64, (len(constantNumbers)+1)*size)
	m.chances = make([]float64, len(m.bags)*size)
	return m
}

// numberConstants returns the number of each of hashes, and gives a number to those that have none.
func numberConstants(hashes []uint64, numbers map[uint64]int) (bag []int) {
	for _, hash := range hashes {
		if _, ok := numbers[hash]; !ok {
			numbers[hash] = len(numbers) + 1
		}
		bag = append(bag, numbers[hash])
	}
	return bag
}

func (e emission) bag() int {
	if e.piece == nil {
		return skipBag
	}
	return e.piece.bag
}

func (m *wordModel) row(rows []float64, i int) []float64 { return rows[i*m.size:][:m.size] }

// chance is the probability of an emission's word given its piece, as of the last fit.
func (m *wordModel) chance(e emission) float64 { return m.row(m.chances, e.bag())[e.word] }

// count adds up the expected uses of emissions by bag.
func (m *wordModel) count(emissions []emission, uses []float64) {
	m.counts = reuse.Zeroed(m.counts, len(m.chances))
	for i, e := range emissions {
		m.row(m.counts, e.bag())[e.word] += uses[i]
	}
	m.active = m.active[:0]
	for bag := range m.bags {
		if floats.Sum(m.row(m.counts, bag)) > leastUse {
			m.active = append(m.active, bag)
		}
	}
}

// fit moves the weights toward the counts, and sets the chances from them.
func (m *wordModel) fit() {
	m.theta = learn.Minimise(m.loss, m.theta, iterations)
	for bag := range m.bags {
		copy(m.row(m.chances, bag), m.weigh(bag, m.theta))
	}
}

// weigh returns a bag's distribution over words, which is valid until the next call.
func (m *wordModel) weigh(bag int, theta []float64) []float64 {
	m.logits = reuse.Zeroed(m.logits, m.size)
	for _, constant := range m.bags[bag] {
		floats.Add(m.logits, m.row(theta, constant))
	}
	return learn.Softmax(m.logits)
}

// loss is the penalised negative log likelihood of the counts. It fills in the gradient.
func (m *wordModel) loss(gradient, theta []float64) float64 {
	loss := penalise(gradient, theta, wordPenalty)
	for _, bag := range m.active {
		counts := m.row(m.counts, bag)
		chances := m.weigh(bag, theta)
		for word, count := range counts {
			loss += surprise(count, chances[word])
		}
		// The gradient is the counts that the model expects, less those that were seen.
		excess := chances
		floats.Scale(floats.Sum(counts), excess)
		floats.Sub(excess, counts)
		for _, constant := range m.bags[bag] {
			floats.Add(m.row(gradient, constant), excess)
		}
	}
	return loss
}
