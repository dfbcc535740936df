package pal

import (
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
)

// grammar is one example's. It has the pieces of the example's forms that can derive some words.
type grammar struct {
	words   []int32
	symbols []symbol // children first
	roots   []root
	// anchors has the spans of each placeholder's name.
	anchors [][]span

	// The next three are rows with an entry for each position, so an index modulo len(words) is a position.

	// emissions has a row for each symbol that may be a word, with the numbers of the learner's emissions.
	emissions []int32
	// posterior has the probability of each of those, and a last row for each position being skipped.
	posterior []float64
	// prior is posterior under uniform trees.
	prior []float64
}

// span is the words from start up to end.
type span struct{ start, end int }

// symbol is a piece within one grammar.
type symbol struct {
	*piece
	rules []rule
	// firstEmission is the offset of its row in the grammar's emissions, or none.
	firstEmission int
	// used has its expected uses of each kind of rule.
	used byKind
}

// none is the index of a symbol or an emission that does not exist.
const none = -1

// emits reports whether an ordinary word may stand for s.
func (s *symbol) emits() bool { return s.firstEmission != none }

// rule is a split within one grammar. Its function and argument are symbols.
type rule struct {
	*split
	function, argument int32
	used               byKind
}

// children returns a rule's symbols in the order of the sentence.
func (r *rule) children(kind ruleKind) (left, right int32) {
	if kind == forward {
		return r.function, r.argument
	}
	return r.argument, r.function
}

// weight is the probability that s is rewritten by r in one of its two orders.
func (s *symbol) weight(r *rule, kind ruleKind) float64 { return s.weights[kind] * r.weights[kind] }

// root is one of the forms that the example may mean.
type root struct {
	symbol int32
	weight float64
}

// isName reports whether a position lies within the name of some placeholder.
func (g *grammar) isName(position int) bool {
	for _, spans := range g.anchors {
		for _, s := range spans {
			if s.start <= position && position < s.end {
				return true
			}
		}
	}
	return false
}

// maxRules bounds one form's grammar. Pieces are split breadth first, so the
// ones left whole are those that lie deepest.
const maxRules = 6000

// maxLeafConstants keeps a word from taking most of a large form, which only a failed alignment does.
const maxLeafConstants = 5

// grammarBuilder makes the grammar of one example.
type grammarBuilder struct {
	grammar *grammar
	pieces  *pieces
	anchors []Anchor
	// names has the term that each placeholder stands for.
	names []*logic.Term
	// opened has the pieces that this grammar splits. Another example may have expanded more.
	opened   map[*piece]bool
	symbolOf map[*piece]int32

	// forms are those that are left. whole is the first one's piece, once that is begun.
	forms []Form
	whole *piece
	// queue has its parts that are still to be split, and ruleCount counts the splits of the others.
	queue     []*piece
	ruleCount int
}

// mostAtOnce bounds the pieces that one builder has cut ahead of their turn, which may never come.
const mostAtOnce = 64

// newGrammars builds the examples' grammars, and leaves their emissions for the caller to number. The builders take
// turns to go as far as they can, and the pieces that they then wait for are cut on the pool's threads.
func (l *learner) newGrammars(examples []Example) (grammars []*grammar) {
	var builders []*grammarBuilder
	for _, e := range examples {
		g := &grammar{words: l.wordNumbersOf(e.Tokens)}
		grammars = append(grammars, g)
		builders = append(builders, &grammarBuilder{
			grammar:  g,
			pieces:   &l.pieces,
			anchors:  e.Anchors,
			forms:    e.Forms,
			opened:   map[*piece]bool{},
			symbolOf: map[*piece]int32{},
		})
	}
	for l.ctx.Err() == nil {
		builders = slices.DeleteFunc(builders, (*grammarBuilder).advance)
		if len(builders) == 0 {
			return grammars
		}
		var awaited []*piece
		for _, b := range builders {
			for _, p := range b.queue[:min(len(b.queue), mostAtOnce)] {
				if !p.isCut {
					p.isCut = true
					awaited = append(awaited, p)
				}
			}
		}
		_ = l.pool.Each(len(awaited), func(_, i int) error { // no task fails
			awaited[i].findCuts()
			return nil
		})
	}
	return nil
}

// advance adds each form as a root, unless it is ill-typed or derives nothing. It reports false if it must first wait
// for the cuts of the piece at the head of its queue.
func (b *grammarBuilder) advance() (isDone bool) {
	for ; len(b.forms) > 0; b.forms = b.forms[1:] {
		if b.whole == nil && !b.begin(b.forms[0].Term) {
			continue
		}
		if !b.open() {
			return false
		}
		if top := b.symbol(b.whole); top != none {
			b.grammar.roots = append(b.grammar.roots, root{symbol: top, weight: b.forms[0].Weight})
		}
		b.whole = nil
	}
	b.placeNames()
	return true
}

// begin turns to a form, if it is well-typed.
func (b *grammarBuilder) begin(form *logic.Term) bool {
	typ := logic.Unknown()
	if _, err := logic.Fragment(form, typ); err != nil {
		return false
	}
	b.whole = b.pieces.intern(b.abstract(form), typ.Settle(), 0)
	b.queue = []*piece{b.whole}
	b.ruleCount = 0
	return true
}

// abstract replaces the names that the sentence mentions by placeholders.
func (b *grammarBuilder) abstract(t *logic.Term) *logic.Term {
	for _, anchor := range b.anchors {
		if anchor.Term.Equal(t) {
			return b.pieces.placeholder(b.nameNumber(t), anchor.Type)
		}
	}
	if isAtom(t) {
		return t
	}
	return t.Map(b.abstract)
}

func (b *grammarBuilder) nameNumber(name *logic.Term) int {
	number := slices.IndexFunc(b.names, name.Equal)
	if number < 0 {
		number = len(b.names)
		b.names = append(b.names, name)
	}
	return number
}

// open splits the queue's pieces, and then their parts, until maxRules is reached. It reports false if it must wait.
func (b *grammarBuilder) open() bool {
	for len(b.queue) > 0 && b.ruleCount < maxRules {
		p := b.queue[0]
		if !p.isCut {
			return false
		}
		b.queue = b.queue[1:]
		if b.opened[p] {
			continue
		}
		b.opened[p] = true
		b.pieces.expand(p)
		b.ruleCount += len(p.splits)
		for _, s := range p.splits {
			b.queue = append(b.queue, s.function, s.argument)
		}
	}
	return true
}

// symbol returns a piece's symbol, which it adds after its children's. It is none if the piece derives nothing.
func (b *grammarBuilder) symbol(p *piece) int32 {
	if i, ok := b.symbolOf[p]; ok {
		return i
	}
	g := b.grammar
	s := symbol{piece: p, firstEmission: none}
	if b.opened[p] {
		s.rules = b.rules(p)
	}
	if !p.named && len(p.constants) <= maxLeafConstants {
		s.firstEmission = len(g.emissions)
		g.emissions = append(g.emissions, make([]int32, len(g.words))...)
	}
	i := int32(none)
	if s.emits() || isPlaceholder(p.term) || len(s.rules) > 0 {
		i = int32(len(g.symbols))
		g.symbols = append(g.symbols, s)
	}
	b.symbolOf[p] = i
	return i
}

// rules returns the splits of p whose halves both derive something.
func (b *grammarBuilder) rules(p *piece) (rules []rule) {
	for _, s := range p.splits {
		argument := b.symbol(s.argument)
		if argument == none {
			continue
		}
		function := b.symbol(s.function)
		if function != none {
			rules = append(rules, rule{split: s, function: function, argument: argument})
		}
	}
	return rules
}

// placeNames notes where the sentence mentions each name that the forms use.
func (b *grammarBuilder) placeNames() {
	spans := make([][]span, len(b.names))
	for _, anchor := range b.anchors {
		i := slices.IndexFunc(b.names, anchor.Term.Equal)
		at := span{start: anchor.Start, end: anchor.End}
		if i >= 0 && !slices.Contains(spans[i], at) {
			spans[i] = append(spans[i], at)
		}
	}
	b.grammar.anchors = spans
}
