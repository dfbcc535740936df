package pal

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// piece is a nonterminal: part of a form, with the number of arguments that it takes from the sentence.
// All examples share pieces, with each name replaced by a numbered placeholder.
type piece struct {
	term      *logic.Term
	typ       *logic.Type
	arguments int
	// named is set if it holds a placeholder, and anchor is that placeholder's number plus one if it is no more.
	named     bool
	anchor    int
	constants []uint64
	// shapes are what its features see: its type, and its template cut at each depth.
	shapes   [4]uint64
	splits   []*split
	expanded bool

	// What the log-linear model keeps.
	bag           int
	kinds, counts [3]float64
	features      [3][4]int32
}

// The kinds of rule.
const (
	emit = iota
	forward
	backward
)

// split is the pair of rules X -> F G and X -> G F.
type split struct {
	function, argument *piece
	weights, counts    [3]float64
	features           [3][5]int32
}

type pieceKey struct {
	term, typ uint64
	arguments int
}

type pieces struct {
	all          []*piece
	byKey        map[pieceKey]*piece
	placeholders map[string]*logic.Const
	typeHashes   map[*logic.Const]uint64
}

func (ps *pieces) intern(term *logic.Term, typ *logic.Type, arguments int) *piece {
	key := pieceKey{term.Hash, weights.Hash(typ.String()), arguments}
	if p := ps.byKey[key]; p != nil {
		return p
	}
	p := &piece{term: term, typ: typ, arguments: arguments, kinds: [3]float64{1, 1, 1}}
	eachConstant(term, func(t *logic.Term) {
		if isPlaceholder(t) {
			p.named = true
		} else if t.Shape == logic.ShapeCall && !isAtom(t) {
			p.constants = append(p.constants, weights.Hash(t.Const.Name+" "+t.Text))
		} else if t.Shape != logic.ShapeOr {
			p.constants = append(p.constants, t.Hash)
		}
	})
	if slices.Sort(p.constants); isPlaceholder(term) {
		p.anchor = term.Const.Ordinal + 1
	}
	p.shapes[0] = value.Mix(key.typ, uint64(arguments))
	for i, depth := range []int{0, 1, 99} {
		p.shapes[i+1] = value.Mix(ps.template(term, depth), value.Mix(p.shapes[0], uint64(i)))
	}
	ps.byKey[key], ps.all = p, append(ps.all, p)
	return p
}

// template hashes a term with its constants replaced by their types, down to a depth.
func (ps *pieces) template(t *logic.Term, depth int) uint64 {
	h := uint64(t.Shape)<<8 | uint64(t.Index)
	if c := t.Const; c != nil {
		if ps.typeHashes[c] == 0 {
			ps.typeHashes[c] = weights.Hash(c.Type.Loose().String())
		}
		h = ps.typeHashes[c]
	}
	if t.Shape != logic.ShapeLambda {
		depth--
	}
	for i := 0; i < len(t.Args) && depth >= 0; i++ {
		h = value.Mix(h, ps.template(t.Args[i], depth))
	}
	return h
}

func isPlaceholder(t *logic.Term) bool { return t.Const != nil && t.Const.Name[0] == '@' }

func (ps *pieces) placeholder(number int, typ *logic.Type) *logic.Term {
	name := fmt.Sprint("@", number, typ)
	if ps.placeholders[name] == nil {
		ps.placeholders[name] = &logic.Const{Name: name, Type: typ, Ordinal: number}
	}
	return logic.Call(ps.placeholders[name], "")
}

func (ps *pieces) expand(p *piece) {
	if p.expanded || p.arguments >= maxArguments {
		return
	}
	p.expanded = true
	for _, h := range splitTerm(p.term) {
		if argument, ok := h.types(p.typ); ok {
			p.splits = append(p.splits, &split{
				function: ps.intern(h.function, logic.Func(argument, p.typ), p.arguments+1), argument: ps.intern(h.argument, argument, 0),
				weights: [3]float64{1, 1, 1},
			})
		}
	}
}

// grammar is one example's. Its symbols come children first.
type grammar struct {
	words   []int32
	symbols []symbol
	roots   []root
	// anchors has the spans of each placeholder's name.
	anchors [][][2]int
	// emissions numbers the (piece, word) pair of each symbol that may be a word, at each position.
	emissions []int32
	// posterior is the probability of each emission, and then of each position being skipped.
	posterior []float64
	// prior is posterior under uniform trees.
	prior []float64
}

type symbol struct {
	*piece
	rules []rule
	// emissions is the symbol's offset in the grammar's, or -1.
	emissions int
	used      [3]float64
}

type rule struct {
	*split
	function, argument int32
	used               [3]float64
}

type root struct {
	symbol int32
	weight float64
}

// maxRules bounds one form's grammar. Pieces are split breadth first, so the
// ones left whole are those that lie deepest.
const maxRules = 6000

// maxLeafConstants keeps a word from taking most of a large form, which only a failed alignment does.
const maxLeafConstants = 5

func (ps *pieces) grammar(e Example, words []int32) *grammar {
	g := &grammar{words: words}
	open, index := map[*piece]bool{}, map[*piece]int32{}
	var names []*logic.Term
	for _, form := range e.Forms {
		typ := logic.Unknown()
		if _, err := logic.Fragment(form.Term, typ); err != nil {
			continue
		}
		start := ps.intern(ps.abstract(form.Term, e.Anchors, &names), typ.Settle(), 0)
		for queue, rules := []*piece{start}, 0; len(queue) > 0 && rules < maxRules; queue = queue[1:] {
			if p := queue[0]; !open[p] {
				ps.expand(p)
				open[p], rules = true, rules+len(p.splits)
				for _, s := range p.splits {
					queue = append(queue, s.function, s.argument)
				}
			}
		}
		if i := g.add(start, open, index); i >= 0 {
			g.roots = append(g.roots, root{i, form.Weight})
		}
	}
	g.anchors = make([][][2]int, len(names))
	for _, a := range e.Anchors {
		if i := slices.IndexFunc(names, a.Term.Equal); i >= 0 && !slices.Contains(g.anchors[i], [2]int{a.Start, a.End}) {
			g.anchors[i] = append(g.anchors[i], [2]int{a.Start, a.End})
		}
	}
	return g
}

// abstract replaces the names that the sentence mentions by placeholders, numbered by their place in names.
func (ps *pieces) abstract(t *logic.Term, anchors []Anchor, names *[]*logic.Term) *logic.Term {
	if at := slices.IndexFunc(anchors, func(a Anchor) bool { return a.Term.Equal(t) }); at >= 0 {
		if !slices.ContainsFunc(*names, t.Equal) {
			*names = append(*names, t)
		}
		return ps.placeholder(slices.IndexFunc(*names, t.Equal), anchors[at].Type)
	}
	if isAtom(t) {
		return t
	}
	args := make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = ps.abstract(arg, anchors, names)
	}
	return t.With(args)
}

// add returns a piece's symbol, or -1 if it derives nothing.
func (g *grammar) add(p *piece, open map[*piece]bool, index map[*piece]int32) int32 {
	if i, done := index[p]; done {
		return i
	}
	s := symbol{piece: p, emissions: -1}
	for i := 0; i < len(p.splits) && open[p]; i++ {
		if argument := g.add(p.splits[i].argument, open, index); argument >= 0 {
			if function := g.add(p.splits[i].function, open, index); function >= 0 {
				s.rules = append(s.rules, rule{split: p.splits[i], function: function, argument: argument})
			}
		}
	}
	if !p.named && len(p.constants) <= maxLeafConstants {
		s.emissions, g.emissions = len(g.emissions), append(g.emissions, make([]int32, len(g.words))...)
	}
	if index[p] = -1; s.emissions >= 0 || p.anchor > 0 || len(s.rules) > 0 {
		index[p], g.symbols = int32(len(g.symbols)), append(g.symbols, s)
	}
	return index[p]
}
