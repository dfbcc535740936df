package ccg

import (
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

var (
	entryGroup    = weights.NewName("entry")
	lexemeGroup   = weights.NewName("lexeme")
	templateGroup = weights.NewName("template")
	skipGroup     = weights.NewName("skip")
	distances     = []*weights.Name{weights.NewName("0"), weights.NewName("1"), weights.NewName("2"), weights.NewName("3 or more")}
)

// tally sums the weights of features. With a gradient it also notes them, so
// that scoring and learning cannot disagree.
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

func (t *tally) entry(e *Entry, share bool) {
	t.score += e.Weight
	t.add(entryGroup, e.name, e.Sense.name)
	if share && e.From == nil {
		t.add(lexemeGroup, e.name, e.constants)
		t.add(templateGroup, e.template, nil)
	}
}

// Score is an entry's own weight under a model.
func (e *Entry) Score(w *weights.Table, share bool) float64 {
	t := tally{weights: w}
	t.entry(e, share)
	return t.score
}

// head is what the features of a larger parse can see of a smaller one.
type head struct {
	predicate *weights.Name
	word      int32
	waiting   int32 // an index in Parser.waiting; 0 if no argument is due
}

// waiting is an argument that a word has yet to receive, and those after it.
type waiting struct {
	*slot
	word, next int32
	passes     bool
}

// open starts the list of a sense's arguments.
func (p *Parser) open(s *Sense, word int32) (list int32) {
	for i := len(s.slots) - 1; i >= 0; i-- {
		p.waiting = append(p.waiting, waiting{&s.slots[i], word, list, s.slots[i].passes})
		list = int32(len(p.waiting) - 1)
	}
	return list
}

// derived returns the list made for a key, and whether the caller must now make it.
func (p *Parser) derived(a, b int32) (list *int32, isNew bool) {
	i, isNew := p.derivedKeys.Intern([]value.Word{value.Word(a), value.Word(b)})
	if isNew {
		p.derivedLists = append(p.derivedLists, 0)
	}
	return &p.derivedLists[i], isNew
}

// combine tallies the features of an edge over children with these heads, and
// returns the parent's head.
func (p *Parser) combine(t *tally, e *edge, left, right head) head {
	switch e.kind {
	case lexical:
		return p.leaf(t, e)
	case rooted:
		t.add(p.cells[e.left].category.root, left.predicate, nil)
		p.skip(t, 0, p.starts[p.cells[e.left].start])
		return head{}
	case unary:
		rule := p.lexicon.rules[e.right]
		t.entry(rule, false)
		list, isNew := p.derived(^e.right, left.word)
		if isNew {
			*list = p.open(rule.Sense, left.word)
		}
		return head{left.predicate, left.word, *list}
	}
	function, argument, functor := left, right, e.left
	if e.kind == backward || e.kind == backwardComposed {
		function, argument, functor = right, left, e.right
	}
	due := p.waiting[function.waiting]
	between := max(due.word-argument.word, argument.word-due.word) - 1
	t.add(due.dependency, argument.predicate, nil)
	t.add(due.distance, distances[min(between, 3)], nil)
	parent := function
	if due.passes {
		parent = argument
	}
	parent.waiting = due.next
	combinator := p.cells[functor].category.applied
	if e.kind >= forwardComposed {
		combinator = p.composition(p.cells[e.left].category, p.cells[e.right].category).name
		list, isNew := p.derived(function.waiting, argument.waiting)
		if isNew {
			inner := p.waiting[argument.waiting]
			p.waiting = append(p.waiting, waiting{inner.slot, inner.word, due.next, inner.passes && due.passes})
			*list = int32(len(p.waiting) - 1)
		}
		parent.waiting = *list
	}
	t.add(combinator, nil, nil)
	t.add(combinator, parent.predicate, nil)
	return parent
}

// leaf is an entry together with the skipped words up to the end of its span.
func (p *Parser) leaf(t *tally, e *edge) head {
	m := &p.matches[e.left]
	if t.gradient != nil {
		t.entry(m.Entry, p.Share)
	}
	t.score += m.score
	p.skip(t, m.End, p.starts[e.right])
	return m.head
}

func (p *Parser) skip(t *tally, start, end int) {
	t.score += p.skipped[end] - p.skipped[start]
	if t.gradient != nil {
		for _, word := range p.sentence.names[start:end] {
			t.add(skipGroup, word, nil)
		}
	}
}
