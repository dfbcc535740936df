package ccg

import (
	"cmp"
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Options steer one parse.
type Options struct {
	Weights *weights.Table
	// Beam is how many parses to draw.
	Beam int
	// Composition lets A/B and B/C join into A/C, and B\C and A\B into A\C.
	Composition bool
	// SkipCost is what skipping a word costs before any training.
	SkipCost float64
	// Share adds features for an entry's lexeme and template.
	Share bool
	// Target, if set, keeps only what could be part of this form.
	Target *logic.Term
	// Memo, if set, is the sentence's own.
	Memo *Memo
}

// Form is a logical form of a sentence.
type Form struct {
	Term *logic.Term
	// Score is the log of the total weight of its parses in the beam.
	Score float64
	// Mass is set by the caller, for Backward to share among them.
	Mass float64
	item int32
}

// Parser parses with one lexicon. It is not safe for concurrent use.
type Parser struct {
	Options
	lexicon  *Lexicon
	sentence *Sentence
	target   atomBudget

	// chart is the recogniser's, or a memo's.
	*chart
	recogniser recogniser

	// cells, estimates and leaves run parallel to the chart's nodes, edges and matches.
	cells     []cell
	estimates []float64
	leaves    []leaf
	// skipped[i] is the score of skipping all the tokens before token i.
	skipped []float64
	forms   []Form
	forest
	argumentLists

	// These two outlive a sentence.
	*combiner
	terms cache[*logic.Term]
}

// leaf is a match's head, and its score under the present weights.
type leaf struct {
	head  head
	score float64
}

// NewParser returns a parser for l.
func NewParser(l *Lexicon) *Parser { return &Parser{lexicon: l} }

// Parse returns a sentence's forms, best first. They are valid until the next call.
func (p *Parser) Parse(ctx context.Context, s *Sentence, options Options) ([]Form, error) {
	p.Options = options
	p.reset(s)
	if err := p.findChart(ctx); err != nil {
		return nil, err
	}
	p.scoreSkips()
	p.scoreMatches()
	if err := p.findBest(ctx); err != nil {
		return nil, err
	}
	root := p.root()
	for drawn := 0; drawn < p.Beam || drawn < patience && len(p.cells[root].items) == 0; drawn++ {
		if !p.advance(root) {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for _, i := range p.cells[root].items {
		term := p.items[i].term
		if p.Target == nil || p.Target.Equal(term) {
			p.forms = append(p.forms, Form{Term: term, Score: p.inside(i), item: i})
		}
	}
	slices.SortStableFunc(p.forms, func(a, b Form) int { return cmp.Compare(b.Score, a.Score) })
	return p.forms, nil
}

// patience is how many parses are drawn, however narrow the beam, while the grammar has turned down every one.
const patience = 200

// reset forgets the last sentence.
func (p *Parser) reset(s *Sentence) {
	if p.combiner == nil { // many parsers are never used
		p.combiner = newCombiner(p.lexicon)
		p.recogniser.combiner = p.combiner
	}
	p.sentence = s
	p.forms = p.forms[:0]
	p.target.reset(p.Target)
	p.argumentLists.reset()
	p.forest.reset()
}

func (p *Parser) findChart(ctx context.Context) error {
	if p.Memo != nil && p.Memo.chart != nil {
		p.chart = p.Memo.chart
		return ctx.Err()
	}
	p.chart = &p.recogniser.chart
	if err := p.recogniser.recognise(ctx, p.sentence, &p.target, p.Composition); err != nil {
		return err
	}
	p.Memo.keepChart(p.chart)
	return nil
}

func (p *Parser) scoreSkips() {
	p.skipped = append(p.skipped[:0], 0)
	for i, word := range p.sentence.names {
		learned := p.Weights.Weight(weights.Feature{Group: skipGroup, Item: word})
		p.skipped = append(p.skipped, p.skipped[i]-p.SkipCost+learned)
	}
}

func (p *Parser) scoreMatches() {
	p.leaves = p.leaves[:0]
	for _, m := range p.matches {
		lastWord := int32(m.End - 1)
		p.leaves = append(p.leaves, leaf{
			head:  head{predicate: m.predicate, word: lastWord, awaited: p.listArguments(m.Sense, lastWord)},
			score: m.Score(p.Weights, p.Share),
		})
	}
}
