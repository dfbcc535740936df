// Package pal learns a CCG lexicon from questions and their logical forms, by
// PAL (Krishnamurthy, "Probabilistic Models for Learning a Semantic Parser
// Lexicon", NAACL 2016).
//
// Each example gets a context-free grammar whose nonterminals are pieces of its
// form and whose terminals are its words. Three models, each started from the
// one before, are fitted by EM. Entries are read off each example's best tree,
// and factored so that a word can appear in constructions that only others did.
package pal

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Example is a question with the forms that it may mean.
type Example struct {
	Tokens  []string
	Anchors []Anchor
	Forms   []Form
}

// Form is a candidate meaning with its prior weight.
type Form struct {
	Term   *logic.Term
	Weight float64
}

// Anchor is a span of tokens that is known to name Term, which has the loose type Type.
type Anchor struct {
	Start, End int
	Term       *logic.Term
	Type       *logic.Type
}

// usable returns e without the forms that have no chance, and the anchors that cover none of its tokens.
func (e Example) usable() Example {
	kept := Example{Tokens: e.Tokens}
	for _, form := range e.Forms {
		if form.Weight > 0 && !math.IsInf(form.Weight, 1) {
			kept.Forms = append(kept.Forms, form)
		}
	}
	for _, anchor := range e.Anchors {
		if 0 <= anchor.Start && anchor.Start < anchor.End && anchor.End <= len(e.Tokens) {
			kept.Anchors = append(kept.Anchors, anchor)
		}
	}
	return kept
}

// maxWords leaves out the rare long sentence, whose chart would take longer than all the rest.
const maxWords = 30

// Iterations of EM in each model.
const concaveRounds, coupledRounds, logLinearRounds = 15, 5, 10

// smoothing is added to each count of a piece with a word.
const smoothing = 0.1

type learner struct {
	pieces
	ctx        context.Context
	pool       *parallel.Pool
	charts     []chart
	grammars   []*grammar
	vocabulary []string
	// An emission is a piece with a word. A nil piece is the skip.
	emissions []emission
	chances   []float64
	skips     []int32 // each word's emission for being skipped
}

type emission struct {
	*piece
	word int32
}

// Learn returns a lexicon for examples. categories names the atomic category of some loose types.
// Examples that can teach nothing are passed over, so there may be no entries.
func Learn(ctx context.Context, examples []Example, categories map[string]string, threads int) ([]Entry, error) {
	l := newLearner(ctx, examples, max(threads, 1))
	defer l.pool.Close()
	if len(l.grammars) == 0 {
		return nil, ctx.Err() // with no words there is no distribution to fit
	}
	l.concave(concaveRounds)
	for range coupledRounds {
		l.coupled()
	}
	model := l.newLogLinear()
	for range logLinearRounds {
		model.round()
	}
	return l.entries(categories), ctx.Err()
}

func newLearner(ctx context.Context, examples []Example, threads int) *learner {
	l := &learner{
		ctx: ctx, pool: parallel.NewPool(threads), charts: make([]chart, threads),
		pieces: pieces{byKey: map[pieceKey]*piece{}, placeholders: map[string]*logic.Const{}, typeHashes: map[*logic.Const]uint64{}},
	}
	wordIDs, numbers := map[string]int32{}, map[emission]int32{}
	number := func(e emission) int32 {
		if _, known := numbers[e]; !known {
			numbers[e], l.emissions, l.chances = int32(len(l.emissions)), append(l.emissions, e), append(l.chances, 1)
		}
		return numbers[e]
	}
	for _, e := range examples {
		e = e.usable()
		if len(e.Forms) == 0 || len(e.Tokens) == 0 || len(e.Tokens) > maxWords || ctx.Err() != nil {
			continue
		}
		words := make([]int32, len(e.Tokens))
		for i, token := range e.Tokens {
			if _, known := wordIDs[token]; !known {
				wordIDs[token], l.vocabulary = int32(len(l.vocabulary)), append(l.vocabulary, token)
				l.skips = append(l.skips, number(emission{nil, wordIDs[token]}))
			}
			words[i] = wordIDs[token]
		}
		g := l.grammar(e, words)
		for _, s := range g.symbols {
			for i := 0; i < len(words) && s.emissions >= 0; i++ {
				g.emissions[s.emissions+i] = number(emission{s.piece, words[i]})
			}
		}
		l.grammars = append(l.grammars, g)
	}
	return l
}

// eachChart visits every grammar, loaded with the present probabilities, on the pool's threads.
func (l *learner) eachChart(visit func(i int, c *chart)) {
	_ = l.pool.Each(len(l.grammars), func(thread, i int) error { // the only error is the context's, which Learn returns
		if l.ctx.Err() == nil {
			c := &l.charts[thread]
			c.load(l.grammars[i], func(e int32) float64 { return l.chances[e] }, func(word int32) float64 { return l.chances[l.skips[word]] })
			visit(i, c)
		}
		return nil
	})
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

func (l *learner) emissionCounts() []float64 {
	counts := make([]float64, len(l.emissions))
	for _, g := range l.grammars {
		for i, use := range g.posterior {
			counts[l.emissionAt(g, i)] += use
		}
	}
	return counts
}

// estimate sets each piece's distribution over words from the posteriors, and returns its log prior.
func (l *learner) estimate() (logPrior float64) {
	counts, totals, seen := l.emissionCounts(), map[*piece]float64{}, map[*piece]int{}
	for i, e := range l.emissions {
		totals[e.piece] += counts[i]
		seen[e.piece]++
	}
	size := float64(len(l.vocabulary))
	for i, e := range l.emissions {
		total := totals[e.piece] + smoothing*size
		l.chances[i] = (counts[i] + smoothing) / total
		// Each seen word carries its share of the prior on the words that the piece never meets.
		logPrior += smoothing * (math.Log(l.chances[i]) + (size/float64(seen[e.piece])-1)*math.Log(smoothing/total))
	}
	return logPrior
}

// concave fits the first model, in which trees are uniform and each word picks its piece alone.
// It starts from the present probabilities, and returns the objective before each round.
func (l *learner) concave(rounds int) (objectives []float64) {
	start := l.chances
	l.chances = make([]float64, len(start))
	for i := range l.chances {
		l.chances[i] = 1
	}
	l.expect()
	for _, g := range l.grammars {
		g.prior = append([]float64{}, g.posterior...)
	}
	l.chances = start
	logPrior := math.Inf(-1)
	for range rounds {
		for _, g := range l.grammars {
			// What no emission accounts for at a position is a name's, which has chance 1.
			totals := slices.Repeat([]float64{1}, len(g.words))
			for i, prior := range g.prior {
				totals[i%len(totals)] -= prior
			}
			for i := range totals {
				totals[i] *= float64(value.Bool(g.isName(i)))
			}
			for i, prior := range g.prior {
				g.posterior[i] = prior * l.chances[l.emissionAt(g, i)]
				totals[i%len(totals)] += g.posterior[i]
			}
			for i := range g.prior {
				if total := totals[i%len(totals)]; total > 0 {
					g.posterior[i] /= total
				}
			}
			for _, total := range totals {
				if total > 0 {
					logPrior += math.Log(total)
				}
			}
		}
		objectives, logPrior = append(objectives, logPrior), l.estimate()
	}
	return objectives
}

// coupled is a round of the second model: inside-outside EM on the words' probabilities.
// It returns the log likelihood before it, and the log prior after it.
func (l *learner) coupled() (likelihood, logPrior float64) { return l.expect(), l.estimate() }
