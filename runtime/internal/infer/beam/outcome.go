package beam

import (
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// A gatherer keeps what a form's outermost filter has accepted. That is no part of the machine's state,
// so executions share nodes whatever they have accepted.
//
// If the program only tallies, execution.gathered is the count. Otherwise it numbers a list, where 0 is the empty one.
type gatherer struct {
	lists     value.Table // row i is list i+1: the list before it, and its last item
	longer    []extension // for each list, the latest one made from it
	outcomeOf []int32     // for each count or list, one more than its outcome, or 0 if it has none yet
	items     []value.Word
}

// An extension is a list with one more item. Executions accept the same item at about the same time,
// so remembering one extension for each list saves most look-ups.
type extension struct {
	item value.Word
	list int32 // 0 if there is none
}

func (g *gatherer) resetGatherer() {
	g.lists.Reset()
	g.longer = append(g.longer[:0], extension{})
	g.outcomeOf = g.outcomeOf[:0]
}

// extend returns the number of a list followed by an item.
func (g *gatherer) extend(list int32, item value.Word) int32 {
	latest := g.longer[list]
	if latest.list != 0 && latest.item == item {
		return latest.list
	}
	i, added := g.lists.Intern([]value.Word{value.Word(list), item})
	if added {
		g.longer = append(g.longer, extension{})
	}
	g.longer[list] = extension{item, int32(i + 1)}
	return int32(i + 1)
}

// gather notes the verdict of the outermost filter on an item, and says whether the oracle allows it.
func (s *Searcher) gather(e *execution, n *node) bool {
	accepted := n.status == vm.Accepted
	switch {
	case s.options.Wanted != nil && !s.options.Wanted(n.arg, accepted):
		return false
	case accepted && s.program.Gather == program.Tallied:
		e.gathered++
	case accepted:
		e.gathered = s.extend(e.gathered, n.arg)
	}
	return true
}

// finish records an execution that has come to a value at n.
func (s *Searcher) finish(e *execution, n *node) {
	s.noteEnding(e.score)
	s.result.addLeaf(e.score, e.link, s.outcomeAtEnd(n, e.gathered))
}

// outcomeAtEnd is outcome for the executions that end at n with what they have gathered.
func (s *Searcher) outcomeAtEnd(n *node, gathered int32) int32 {
	if s.program.Gather != program.Returned {
		return s.gatheredOutcome(gathered)
	}
	if !s.knowsOutcome(n) {
		n.outcome = s.outcome(n.arg)
	}
	return n.outcome
}

// noteEnding keeps the best score of an execution that has a value.
func (s *Searcher) noteEnding(score float64) {
	if score > s.heaviest {
		s.heaviest = score
	}
}

// knowsOutcome reports whether n.outcome is that of every execution that comes to its value at n.
func (s *Searcher) knowsOutcome(n *node) bool {
	outcomes := s.result.Outcomes
	return uint(n.outcome) < uint(len(outcomes)) && outcomes[n.outcome].Value == n.arg
}

// gatheredOutcome is outcome for a count or a list of what the outermost filter accepted.
func (s *Searcher) gatheredOutcome(gathered int32) int32 {
	for int(gathered) >= len(s.outcomeOf) {
		s.outcomeOf = append(s.outcomeOf, 0)
	}
	if s.outcomeOf[gathered] == 0 {
		s.outcomeOf[gathered] = 1 + s.outcome(s.gatheredValue(gathered))
	}
	return s.outcomeOf[gathered] - 1
}

// gatheredValue is the number or the set that an execution's gathered stands for.
func (s *Searcher) gatheredValue(gathered int32) value.Word {
	if s.program.Gather == program.Tallied {
		return value.Word(gathered)
	}
	s.items = s.items[:0]
	for list := int(gathered); list != 0; {
		row := s.lists.At(list - 1)
		s.items = append(s.items, row[1])
		list = int(row[0])
	}
	return s.m.Set(s.m.Tuple(s.items...))
}

// outcome returns the index of a value in the result's Outcomes, and adds it if it is new.
func (s *Searcher) outcome(w value.Word) int32 {
	i, added := s.outcomes.Intern([]value.Word{w})
	if added {
		s.result.Outcomes = append(s.result.Outcomes, emptyOutcome(w))
	}
	return int32(i)
}
