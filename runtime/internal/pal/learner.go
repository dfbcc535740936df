package pal

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/parallel"
)

// maxWords leaves out the rare long sentence, whose chart would take longer than all the rest.
const maxWords = 30

// smoothing is added to each count of a piece with a word.
const smoothing = 0.1

// learner holds the examples' grammars, and the probabilities of words that they share.
type learner struct {
	pieces
	ctx      context.Context
	pool     *parallel.Pool
	charts   []chart // one for each thread
	grammars []*grammar

	// Words and emissions are numbered in the order that they first come.
	vocabulary      []string
	wordNumbers     map[string]int32
	emissions       []emission
	emissionNumbers map[emission]int32
	// chances has, for each emission, the probability of its word given its piece.
	chances []float64
	// skips has, for each word, the emission that skips it.
	skips []int32
}

// emission is the number of a piece, with a word that stands for it. Piece 0 is the skip.
type emission struct{ piece, word int32 }

func newLearner(ctx context.Context, examples []Example, threads *parallel.Pool) *learner {
	l := &learner{
		pieces:          newPieces(),
		ctx:             ctx,
		pool:            threads,
		charts:          make([]chart, threads.Threads()),
		wordNumbers:     map[string]int32{},
		emissionNumbers: map[emission]int32{},
	}
	var usable []Example
	for _, e := range examples {
		e = e.usable()
		if len(e.Forms) > 0 && len(e.Tokens) > 0 && len(e.Tokens) <= maxWords {
			usable = append(usable, e)
		}
	}
	for some := range slices.Chunk(usable, builtTogether) {
		for _, g := range l.newGrammars(some) {
			l.add(g)
		}
	}
	return l
}

// builtTogether bounds the memory of the grammars' builders.
const builtTogether = 256

func (l *learner) add(g *grammar) {
	for _, s := range g.symbols {
		if !s.emits() {
			continue
		}
		for i, word := range g.words {
			g.emissions[s.firstEmission+i] = l.emissionNumber(emission{piece: s.number, word: word})
		}
	}
	l.grammars = append(l.grammars, g)
}

func (l *learner) wordNumbersOf(tokens []string) []int32 {
	words := make([]int32, len(tokens))
	for i, token := range tokens {
		words[i] = l.wordNumber(token)
	}
	return words
}

func (l *learner) wordNumber(token string) int32 {
	word, known := l.wordNumbers[token]
	if !known {
		word = int32(len(l.vocabulary))
		l.wordNumbers[token] = word
		l.vocabulary = append(l.vocabulary, token)
		l.skips = append(l.skips, l.emissionNumber(emission{word: word}))
	}
	return word
}

func (l *learner) emissionNumber(e emission) int32 {
	number, known := l.emissionNumbers[e]
	if !known {
		number = int32(len(l.emissions))
		l.emissionNumbers[e] = number
		l.emissions = append(l.emissions, e)
		l.chances = append(l.chances, 1)
	}
	return number
}

// eachChart visits every grammar, loaded with the present probabilities, on the pool's threads.
// Once the context is done it visits no more, and Learn returns the context's error.
func (l *learner) eachChart(visit func(i int, c *chart)) {
	_ = l.pool.Each(len(l.grammars), func(thread, i int) error { // no task fails
		if l.ctx.Err() == nil {
			c := &l.charts[thread]
			c.load(l.grammars[i], l.chances, l.skips)
			visit(i, c)
		}
		return nil
	})
}

// coupled is a round of the second model: inside-outside EM on the words' probabilities.
// It returns the log likelihood before it, and the log prior after it.
func (l *learner) coupled() (likelihood float64, logPrior func() float64) {
	likelihood = l.expect()
	return likelihood, l.estimate()
}

// expect is the E-step. It returns the log likelihood.
func (l *learner) expect() (likelihood float64) {
	each := make([]float64, len(l.grammars))
	l.eachChart(func(i int, c *chart) { each[i] = c.expect() })
	for _, own := range each {
		likelihood += own
	}
	return likelihood
}

// emissionAt is the emission for an index of a grammar's posterior.
func (l *learner) emissionAt(g *grammar, i int) int32 {
	if i < len(g.emissions) {
		return g.emissions[i]
	}
	return l.skips[g.words[i-len(g.emissions)]]
}

// emissionCounts adds up each emission's expected uses over all examples.
func (l *learner) emissionCounts() []float64 {
	counts := make([]float64, len(l.emissions))
	for _, g := range l.grammars {
		for i, use := range g.posterior {
			counts[l.emissionAt(g, i)] += use
		}
	}
	return counts
}

// estimate is the M-step of the first two models. It sets each piece's distribution over words
// from the posteriors, and returns a way to find its log prior, which only a check on the objective needs.
func (l *learner) estimate() (logPrior func() float64) {
	counts := l.emissionCounts()
	totals := make([]float64, len(l.all)+1)
	wordsMet := make([]float64, len(l.all)+1)
	for i, e := range l.emissions {
		totals[e.piece] += counts[i]
		wordsMet[e.piece]++
	}
	size := float64(len(l.vocabulary))
	for i, e := range l.emissions {
		l.chances[i] = (counts[i] + smoothing) / (totals[e.piece] + smoothing*size)
	}
	return func() (logPrior float64) {
		for i, e := range l.emissions {
			// Each emission carries its share of the prior on the words that its piece never meets.
			unmetShare := size/wordsMet[e.piece] - 1
			unmetChance := smoothing / (totals[e.piece] + smoothing*size)
			logPrior += smoothing * (math.Log(l.chances[i]) + unmetShare*math.Log(unmetChance))
		}
		return logPrior
	}
}
