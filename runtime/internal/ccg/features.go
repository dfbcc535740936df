package ccg

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// The groups of features that are not named after a category or a sense.
var (
	entryGroup    = weights.NewName("entry")
	lexemeGroup   = weights.NewName("lexeme")
	templateGroup = weights.NewName("template")
	skipGroup     = weights.NewName("skip")
)

// distances names the number of words between a word and its argument.
var distances = [...]*weights.Name{
	weights.NewName("0"), weights.NewName("1"), weights.NewName("2"), weights.NewName("3 or more"),
}

// tally sums the weights of features. With a gradient it notes the features instead, each with the
// value mass, so that scoring and learning cannot disagree.
type tally struct {
	weights  *weights.Table
	score    float64
	gradient *weights.Gradient
	mass     float64
}

func (t *tally) add(group, item, key *weights.Name) {
	f := weights.Feature{Group: group, Item: item, Key: key}
	if t.gradient != nil {
		t.gradient.Add(f, t.mass)
	} else {
		t.score += t.weights.Weight(f)
	}
}

// entry tallies an entry's features. If share, they include those that it has in common with others.
func (t *tally) entry(e *Entry, share bool) {
	t.score += e.Weight
	t.add(entryGroup, e.name, e.Sense.name)
	switch {
	case !share || e.From != nil:
	case e.lateForm == nil:
		t.add(lexemeGroup, e.name, e.constants)
		t.add(templateGroup, e.template, nil)
	case e.name != closedClass:
		t.add(templateGroup, e.Sense.name, nil) // a word's synonyms and inflections learn together
	}
}

// Score is an entry's own weight under a model.
func (e *Entry) Score(w *weights.Table, share bool) float64 {
	t := tally{weights: w}
	t.entry(e, share)
	return t.score
}

// combine tallies the features of an edge over children with these heads, and
// returns the parent's head.
func (p *Parser) combine(t *tally, e *edge, left, right head) head {
	switch e.kind {
	case lexical:
		return p.leaf(t, e)
	case rooted:
		t.add(p.nodes[e.left].category.root, left.predicate, nil)
		p.skip(t, 0, int(e.right))
		return head{}
	case unary:
		rule := p.rules[e.right]
		t.entry(rule, false)
		left.awaited = p.afterRule(e.right, rule.Sense, left.word)
		return left
	}

	function, argument := left, right
	functionCell := e.left
	if e.kind.isBackward() {
		function, argument = right, left
		functionCell = e.right
	}
	filled := p.links[function.awaited]
	between := int(max(filled.word-argument.word, argument.word-filled.word) - 1)
	t.add(filled.dependency, argument.predicate, nil)
	t.add(filled.distance, distances[min(between, len(distances)-1)], nil)
	t.score -= p.strain(filled.demand, argument.word, between)

	parent := function
	if filled.passesHead {
		parent = argument
	}
	parent.awaited = filled.next
	combinator := p.nodes[functionCell].category.applied
	if e.kind.isComposed() {
		parent.awaited = p.afterComposition(function.awaited, argument.awaited)
		combinator = p.composedName(p.chart, e)
	}
	t.add(combinator, nil, nil)
	t.add(combinator, parent.predicate, nil)
	return parent
}

// What English itself holds against a parse, whatever training finds.
const (
	disagreementCost = 8
	// distanceCost is for each word between a modifier and its noun, so that the nearest noun is preferred.
	distanceCost     = 1
	noApostropheCost = 2.5
)

// strain is the cost of meeting a demand with a phrase whose head is this word, and this far away.
func (p *Parser) strain(d demand, word int32, between int) float64 {
	switch d {
	case anything:
		return 0
	case hyphened:
		if p.sentence.Gaps[word+1] != "-" {
			return disagreementCost
		}
		return 0
	case near, owner:
		cost := distanceCost * float64(between)
		if d == owner && !strings.HasPrefix(p.sentence.Gaps[word+1], "'") {
			cost += noApostropheCost
		}
		return cost
	}
	head := p.sentence.Words[word]
	isPlural := text.Singular(head) != head
	if isPlural != (d == plural) {
		return disagreementCost
	}
	return 0
}

// leaf tallies an entry together with the skipped words up to the end of its span.
func (p *Parser) leaf(t *tally, e *edge) head {
	m := p.matches[e.left]
	if t.gradient != nil {
		t.entry(m.Entry, p.Share) // for a score, the sum is at hand
	}
	t.score += p.leaves[e.left].score
	p.skip(t, m.End, int(e.right))
	return p.leaves[e.left].head
}

// skip tallies the skipping of the tokens from start up to end.
func (p *Parser) skip(t *tally, start, end int) {
	t.score += p.skipped[end] - p.skipped[start]
	if t.gradient != nil {
		for _, word := range p.sentence.names[start:end] {
			t.add(skipGroup, word, nil)
		}
	}
}
