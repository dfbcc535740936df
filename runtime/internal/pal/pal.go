// Package pal learns a CCG lexicon from questions and their logical forms, by
// PAL (Krishnamurthy, "Probabilistic Models for Learning a Semantic Parser
// Lexicon", NAACL 2016).
//
// Each example gets a context-free grammar whose nonterminals are pieces of its
// form and whose terminals are its words. A piece either is a word, or splits
// into a function and an argument that reduce to it (split.go, grammar.go). Any
// word may be skipped. Three models, each started from the one before, are fitted
// by EM:
//
//  1. Concave: trees are uniform, and each word picks its piece alone, so the
//     start does not matter (concave.go).
//  2. Coupled: inside-outside on the words' probabilities (chart.go, learner.go).
//  3. Log-linear: rules and words have features, so like pieces share their
//     evidence (loglinear.go).
//
// Entries are read off each example's best tree, and factored so that a word can
// appear in constructions that only others did (entries.go). For a question with
// only an answer, an [Enumerator] proposes the forms.
//
// Charts are filled on many threads, but counts are added up in the order of the
// examples, so the lexicon does not depend on the number of threads.
package pal

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/logic"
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

// Entry is a learned lexicon entry.
type Entry struct {
	Word, Category string
	Form           *logic.Term
	// Weight is a starting point for the parser: higher for what was seen more.
	Weight float64
}

// Iterations of EM in each model.
const (
	concaveRounds   = 15
	coupledRounds   = 5
	logLinearRounds = 10
)

// Learn returns a lexicon for examples. categories names the atomic category of some loose types.
// Examples that can teach nothing are passed over, so there may be no entries.
func Learn(
	ctx context.Context, examples []Example, categories map[string]string, threads *parallel.Pool,
) ([]Entry, error) {
	l := newLearner(ctx, examples, threads)
	if len(l.grammars) == 0 {
		return nil, ctx.Err() // with no words there is no distribution to fit
	}
	l.setPriors()
	for range concaveRounds {
		l.concave()
	}
	for range coupledRounds {
		l.coupled()
	}
	model := l.newLogLinear()
	for range logLinearRounds {
		model.round()
	}
	return l.entries(categories), ctx.Err()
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
