package pal

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// ruleKind says how a piece is rewritten.
type ruleKind int

const (
	emit     ruleKind = iota // X -> word
	forward                  // X -> F G
	backward                 // X -> G F
	ruleKinds
)

// byKind has a number for each kind of rule.
type byKind [ruleKinds]float64

// unweighted is where weights start, and where they stay until the log-linear model.
var unweighted = byKind{emit: 1, forward: 1, backward: 1}

// templateDepths are the depths at which features cut a piece's template. The last leaves it whole.
var templateDepths = [...]int{0, 1, 99}

const shapesPerPiece = 1 + len(templateDepths)

// piece is a nonterminal: part of a form, with the number of arguments that it takes from the sentence.
// All examples share pieces, with each name replaced by a numbered placeholder.
type piece struct {
	// number is its place among all pieces, counted from 1.
	number    int32
	term      *logic.Term
	typ       *logic.Type
	arguments int
	// named is set if it holds a placeholder. Then no word can stand for it, save the name itself.
	named bool
	// constants has the sorted hashes of its other constants.
	constants []uint64
	// shapes are what its features see: its type, and then its template cut at each depth.
	shapes [shapesPerPiece]uint64
	// isCut says that its cuts have been found, or are about to be. They become splits when it is expanded.
	isCut  bool
	cuts   []cut
	splits []*split
	// weights has the probability of each kind of rule.
	weights byKind

	// What the log-linear model keeps.
	counts   byKind
	features [ruleKinds][shapesPerPiece]int32
}

// split is the pair of rules X -> F G and X -> G F.
type split struct {
	function, argument *piece
	// weights has the split's probability given the kind of rule.
	weights byKind

	// What the log-linear model keeps.
	counts   byKind
	features [ruleKinds][shapesPerPiece + 1]int32
}

// pieces interns the pieces of all examples.
type pieces struct {
	all          []*piece // in the order that they first came
	byKey        map[pieceKey]*piece
	placeholders map[string]*logic.Const
	typeHashes   map[*logic.Const]uint64
}

type pieceKey struct {
	term, typ uint64
	arguments int
}

func newPieces() pieces {
	return pieces{
		byKey:        map[pieceKey]*piece{},
		placeholders: map[string]*logic.Const{},
		typeHashes:   map[*logic.Const]uint64{},
	}
}

func (ps *pieces) intern(term *logic.Term, typ *logic.Type, arguments int) *piece {
	key := pieceKey{term: term.Hash, typ: weights.Hash(typ.String()), arguments: arguments}
	if known, ok := ps.byKey[key]; ok {
		return known
	}
	p := &piece{number: int32(len(ps.all) + 1), term: term, typ: typ, arguments: arguments, weights: unweighted}
	eachConstant(term, func(t *logic.Term) {
		switch {
		case isPlaceholder(t):
			p.named = true
		case isAtom(t):
			p.constants = append(p.constants, t.Hash)
		case t.Shape == logic.ShapeCall:
			p.constants = append(p.constants, weights.Hash(t.Const.Name+" "+t.Text))
		}
	})
	slices.Sort(p.constants)
	p.shapes[0] = value.Mix(key.typ, uint64(arguments))
	for i, depth := range templateDepths {
		p.shapes[i+1] = value.Mix(ps.template(term, depth), value.Mix(p.shapes[0], uint64(i)))
	}
	ps.byKey[key] = p
	ps.all = append(ps.all, p)
	return p
}

// template hashes a term with its constants replaced by their types, down to a depth that lambdas do not add to.
func (ps *pieces) template(t *logic.Term, depth int) uint64 {
	hash := uint64(t.Shape)<<8 | uint64(t.Index)
	if t.Const != nil {
		hash = ps.typeHash(t.Const)
	}
	if t.Shape != logic.ShapeLambda {
		depth--
	}
	if depth < 0 {
		return hash
	}
	for _, arg := range t.Args {
		hash = value.Mix(hash, ps.template(arg, depth))
	}
	return hash
}

func (ps *pieces) typeHash(c *logic.Const) uint64 {
	hash, known := ps.typeHashes[c]
	if !known {
		hash = weights.Hash(c.Type.Loose().String())
		ps.typeHashes[c] = hash
	}
	return hash
}

// placeholderMark begins the name of a placeholder, and of nothing that a theory can declare.
const placeholderMark = "@"

// isPlaceholder reports whether t stands for a name. Its constant's Ordinal then says which.
func isPlaceholder(t *logic.Term) bool {
	return t.Const != nil && t.Const.Name[0] == placeholderMark[0]
}

func (ps *pieces) placeholder(number int, typ *logic.Type) *logic.Term {
	name := fmt.Sprint(placeholderMark, number, typ)
	if ps.placeholders[name] == nil {
		ps.placeholders[name] = &logic.Const{Name: name, Type: typ, Ordinal: number}
	}
	return logic.Call(ps.placeholders[name], "")
}

// maxArguments bounds the arguments that a word takes from the sentence.
const maxArguments = 3

// cut is a split that has yet to be interned.
type cut struct {
	halves
	argumentType *logic.Type
}

// findCuts is most of the work of expanding a piece. It touches no other, so many can be done at once.
func (p *piece) findCuts() {
	if p.arguments >= maxArguments {
		return
	}
	for _, h := range splitTerm(p.term) {
		if argumentType, ok := h.argumentType(p.typ); ok {
			p.cuts = append(p.cuts, cut{halves: h, argumentType: argumentType})
		}
	}
}

// expand turns a piece's cuts into splits.
func (ps *pieces) expand(p *piece) {
	for _, c := range p.cuts {
		function := ps.intern(c.function, logic.Func(c.argumentType, p.typ), p.arguments+1)
		argument := ps.intern(c.argument, c.argumentType, 0)
		p.splits = append(p.splits, &split{function: function, argument: argument, weights: unweighted})
	}
	p.cuts = nil
}
