package beam

import (
	"math"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// A troupe is a set of up to 64 executions, with a bit for each.
type troupe = uint64

const troupeSize = 64

// A performer finds the values of executions that have decided all of a script's instances.
// It takes a troupe through each line at once.
type performer struct {
	words []value.Word // the script's, as the machine has them

	// truths has those in which each read is true, and accepted those that accept each item.
	// Both are numbered as in a line.
	truths, accepted [math.MaxUint8 + 1]troupe
	reached          []troupe // by line

	keys      value.Table // numbers the values at ends, or the masks of accepted items
	outcomeOf []int32     // by key
	items     []value.Word
}

// perform gives each of the result's leaves its outcome. They are parallel to the trace's executions.
func (p *performer) perform(m *vm.Machine, sc *script, gather program.Gather, t *departures, r *Result) {
	p.keys.Reset()
	p.outcomeOf = p.outcomeOf[:0]
	for first := 0; first < len(t.taken); first += troupeSize {
		taken := t.taken[first:min(first+troupeSize, len(t.taken))]
		all := troupe(1)<<len(taken) - 1
		p.findTruths(len(sc.reads), t.usual, taken)
		p.follow(sc, all)
		settle := func(alike troupe, key value.Word) {
			outcome := p.outcome(m, sc, gather, key, r)
			for ; alike != 0; alike &= alike - 1 {
				r.leaves[first+bits.TrailingZeros64(alike)].outcome = outcome
			}
		}
		if gather == program.Returned {
			p.eachReturned(sc, settle)
		} else {
			p.eachGathered(sc, all, settle)
		}
	}
}

// findTruths fills truths for a troupe.
func (p *performer) findTruths(reads int, usual readSet, taken []readSet) {
	truths := p.truths[1:]
	for read := range reads {
		truths[read] = -troupe(value.Bool(usual.has(read)))
	}
	for i, departed := range taken {
		own := troupe(1) << i
		for read := range departed.all {
			truths[read] ^= own
		}
	}
}

// follow takes a troupe from the script's start to its ends, and fills reached and accepted.
func (p *performer) follow(sc *script, all troupe) {
	p.reached = reuse.Zeroed(p.reached, len(sc.lines))
	clear(p.accepted[:1+len(sc.items)])
	reached := p.reached
	reached[len(reached)-1] = all
	for i := len(reached) - 1; i >= 0; i-- {
		l := &sc.lines[i]
		here := reached[i]
		truths := p.truths[l.read]
		p.accepted[l.accepted] |= here
		reached[l.next[0]] |= here &^ truths
		reached[l.next[1]] |= here & truths
	}
}

// eachReturned visits the executions at each end, with its value.
func (p *performer) eachReturned(sc *script, visit func(alike troupe, returned value.Word)) {
	for _, end := range sc.ends {
		if alike := p.reached[end.line]; alike != 0 {
			visit(alike, p.words[end.word])
		}
	}
}

// eachGathered visits the executions that accepted the same items, with a bit for each of those.
func (p *performer) eachGathered(sc *script, rest troupe, visit func(alike troupe, items value.Word)) {
	for rest != 0 {
		leader := bits.TrailingZeros64(rest)
		alike := rest
		var items uint64
		for item, accepting := range p.accepted[1:][:len(sc.items)] {
			own := accepting >> leader & 1
			items |= own << item
			alike &^= accepting ^ -own
		}
		visit(alike, value.Word(items))
		rest &^= alike
	}
}

// outcome returns the index of a key's value in the result's Outcomes, and adds it if it is new.
func (p *performer) outcome(m *vm.Machine, sc *script, gather program.Gather, key value.Word, r *Result) int32 {
	i, added := p.keys.Intern([]value.Word{key})
	if !added {
		return p.outcomeOf[i]
	}
	w := p.valueOf(m, sc, gather, key)
	outcome := slices.IndexFunc(r.Outcomes, func(o Outcome) bool { return o.Value == w })
	if outcome < 0 {
		outcome = len(r.Outcomes)
		r.Outcomes = append(r.Outcomes, emptyOutcome(w))
	}
	p.outcomeOf = append(p.outcomeOf, int32(outcome))
	return int32(outcome)
}

// valueOf is the machine's word for a key.
func (p *performer) valueOf(m *vm.Machine, sc *script, gather program.Gather, key value.Word) value.Word {
	switch gather {
	case program.Returned:
		return key
	case program.Tallied:
		return value.Word(bits.OnesCount64(uint64(key)))
	}
	p.items = p.items[:0]
	for rest := uint64(key); rest != 0; rest &= rest - 1 {
		p.items = append(p.items, p.words[sc.items[bits.TrailingZeros64(rest)]])
	}
	slices.SortFunc(p.items, m.Compare) // as Set does, without interning the list
	return m.Tuple(slices.Compact(p.items)...)
}
