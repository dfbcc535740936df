package ccg

import (
	"cmp"
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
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

	matches []scoredMatch
	// rules are those that this sentence may use, with the grammar's last.
	rules []*Entry
	// skippable says, for a strict sentence, whether the tokens of each span may be skipped.
	skippable []bool
	// starts has the tokens at which some match begins, and then the sentence's end. A span runs from one
	// of them to another, so a word that can only be skipped adds nothing to the chart.
	starts []int
	// The matches that begin at starts[i] run from firstMatch[i] up to firstMatch[i+1].
	firstMatch []int32
	// skipped[i] is the score of skipping all the tokens before token i.
	skipped []float64
	target  atomBudget
	forms   []Form

	chart
	forest
	argumentLists

	// These two caches outlive a sentence.
	compositions map[categoryPair]composition
	reduced      map[[2]uint64]*logic.Term
}

// scoredMatch is a match with its score under the present weights.
type scoredMatch struct {
	*Match
	head  head
	score float64
}

// NewParser returns a parser for l.
func NewParser(l *Lexicon) *Parser {
	return &Parser{
		lexicon:      l,
		compositions: map[categoryPair]composition{},
		reduced:      map[[2]uint64]*logic.Term{},
	}
}

// Parse returns a sentence's forms, best first. They are valid until the next call.
func (p *Parser) Parse(ctx context.Context, s *Sentence, options Options) ([]Form, error) {
	p.Options = options
	p.prepare(s)
	if err := p.fill(ctx); err != nil {
		return nil, err
	}
	root := p.addCell(nil, 0, int32(len(p.starts)-1))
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

// prepare forgets the last sentence, and scores the words and matches of s.
func (p *Parser) prepare(s *Sentence) {
	p.sentence = s
	p.forms = p.forms[:0]
	p.target.reset(p.Target)
	p.argumentLists.reset()
	p.forest.reset()
	p.chooseRules()
	p.scoreSkips()
	p.scoreMatches()
	p.chart.reset(len(p.starts))
}

func (p *Parser) chooseRules() {
	p.rules = p.rules[:0]
	for _, rule := range p.lexicon.rules {
		if p.sentence.admits(rule) {
			p.rules = append(p.rules, rule)
		}
	}
	if p.sentence.byGrammar {
		p.rules = append(p.rules, p.lexicon.sharedRules...)
	}
}

// maySkip reports whether a parse may skip all the tokens from start up to end.
func (p *Parser) maySkip(start, end int) bool {
	return start == end || !p.sentence.Strict || p.skippable[span(int32(start), int32(end))]
}

// findSkippable marks each run of tokens that the sentence's skips cover exactly, end to end.
func (p *Parser) findSkippable() {
	n := int32(len(p.sentence.Tokens))
	p.skippable = reuse.Zeroed(p.skippable, int(span(0, n+1)))
	for _, skip := range p.sentence.Skips { // in order of Start, so all that ends there is known
		for start := range skip.Start + 1 {
			if p.maySkip(start, skip.Start) {
				p.skippable[span(int32(start), int32(skip.End))] = true
			}
		}
	}
}

func (p *Parser) scoreSkips() {
	if p.sentence.Strict {
		p.findSkippable()
	}
	p.skipped = append(p.skipped[:0], 0)
	for i, word := range p.sentence.names {
		learned := p.Weights.Weight(weights.Feature{Group: skipGroup, Item: word})
		p.skipped = append(p.skipped, p.skipped[i]-p.SkipCost+learned)
	}
}

// scoreMatches keeps the matches that the target allows, and notes where they start.
func (p *Parser) scoreMatches() {
	p.matches = p.matches[:0]
	p.starts = p.starts[:0]
	p.firstMatch = p.firstMatch[:0]
	for i := range p.sentence.Matches {
		m := &p.sentence.Matches[i]
		if p.target.active && !p.target.allows(m.meaning()) {
			continue
		}
		if len(p.starts) == 0 || p.starts[len(p.starts)-1] != m.Start {
			p.addStart(m.Start)
		}
		lastWord := int32(m.End - 1)
		p.matches = append(p.matches, scoredMatch{
			Match: m,
			head:  head{predicate: m.predicate, word: lastWord, awaited: p.listArguments(m.Sense, lastWord)},
			score: m.Score(p.Weights, p.Share),
		})
	}
	p.addStart(len(p.sentence.Tokens))
}

func (p *Parser) addStart(token int) {
	p.starts = append(p.starts, token)
	p.firstMatch = append(p.firstMatch, int32(len(p.matches)))
}
