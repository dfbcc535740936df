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
}

// newGrammar builds an example's grammar, and leaves its emissions for the caller to number.
func (ps *pieces) newGrammar(e Example, words []int32) *grammar {
	b := grammarBuilder{
		grammar:  &grammar{words: words},
		pieces:   ps,
		anchors:  e.Anchors,
		opened:   map[*piece]bool{},
		symbolOf: map[*piece]int32{},
	}
	for _, form := range e.Forms {
		b.addForm(form)
	}
	b.placeNames()
	return b.grammar
}

// addForm adds a form as a root, unless it is ill-typed or derives nothing.
func (b *grammarBuilder) addForm(form Form) {
	typ := logic.Unknown()
	if _, err := logic.Fragment(form.Term, typ); err != nil {
		return
	}
	whole := b.pieces.intern(b.abstract(form.Term), typ.Settle(), 0)
	b.open(whole)
	top := b.symbol(whole)
	if top != none {
		b.grammar.roots = append(b.grammar.roots, root{symbol: top, weight: form.Weight})
	}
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

// open splits a piece, and then its parts, until maxRules is reached.
func (b *grammarBuilder) open(whole *piece) {
	queue := []*piece{whole}
	rules := 0
	for len(queue) > 0 && rules < maxRules {
		p := queue[0]
		queue = queue[1:]
		if b.opened[p] {
			continue
		}
		b.opened[p] = true
		b.pieces.expand(p)
		rules += len(p.splits)
		for _, s := range p.splits {
			queue = append(queue, s.function, s.argument)
		}
	}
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
