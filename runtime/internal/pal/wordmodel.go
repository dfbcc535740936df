package pal

import (
	"fmt"
	"slices"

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
	minimiser learn.Minimiser

	size int // of the vocabulary
	// bags lists the constants of each distinct bag.
	bags   [][]int
	bagOf  []int // by a piece's number
	active []int // the bags that the last E-step used

	// Each of these has rows of size numbers, one for each word.
	theta, factors  []float64 // a row for each constant
	counts, chances []float64 // a row for each bag
	product         []float64 // one row of scratch space
}

// The skip is a bag with a constant of its own.
const (
	skipBag      = 0
	skipConstant = 0
)

// newWordModel gives a bag to each piece that a word may stand for.
func newWordModel(pieces []*piece, size int) *wordModel {
	m := &wordModel{size: size, bags: [][]int{skipBag: {skipConstant}}, bagOf: make([]int, len(pieces)+1)}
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
		m.bagOf[p.number] = bagNumbers[key]
	}
	m.theta = make([]float64, (len(constantNumbers)+1)*size)
	m.chances = make([]float64, len(m.bags)*size)
	m.minimiser.Iterations = iterations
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

func (m *wordModel) row(rows []float64, i int) []float64 { return rows[i*m.size:][:m.size] }

// chance is the probability of an emission's word given its piece, as of the last fit.
func (m *wordModel) chance(e emission) float64 { return m.row(m.chances, m.bagOf[e.piece])[e.word] }

// count adds up the expected uses of emissions by bag.
func (m *wordModel) count(emissions []emission, uses []float64) {
	m.counts = reuse.Zeroed(m.counts, len(m.chances))
	for i, e := range emissions {
		m.row(m.counts, m.bagOf[e.piece])[e.word] += uses[i]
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
	m.theta = m.minimiser.Minimise(m.loss, m.theta)
	m.exponentiate(m.theta)
	for bag := range m.bags {
		copy(m.row(m.chances, bag), m.weigh(bag))
	}
}

// exponentiate finds each constant's own distribution. There are far fewer constants than bags.
func (m *wordModel) exponentiate(theta []float64) {
	m.factors = append(m.factors[:0], theta...)
	for row := range slices.Chunk(m.factors, m.size) {
		learn.Softmax(row)
	}
}

// weigh returns a bag's distribution over words, which is valid until the next call.
func (m *wordModel) weigh(bag int) []float64 {
	const leastTotal = 1e-300 // which a wild step of the line search could go below
	m.product = reuse.Zeroed(m.product, m.size)
	floats.AddConst(1, m.product)
	for _, constant := range m.bags[bag] {
		factors := m.row(m.factors, constant)
		for word := range m.product {
			m.product[word] *= factors[word]
		}
	}
	floats.Scale(1/max(floats.Sum(m.product), leastTotal), m.product)
	return m.product
}

// loss is the penalised negative log likelihood of the counts. It fills in the gradient.
func (m *wordModel) loss(gradient, theta []float64) float64 {
	loss := penalise(gradient, theta, wordPenalty)
	m.exponentiate(theta)
	for _, bag := range m.active {
		counts := m.row(m.counts, bag)
		chances := m.weigh(bag)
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
