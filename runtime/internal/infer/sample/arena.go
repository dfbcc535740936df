package sample

import (
	"sync"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
)

// An arena holds the bit sets of one batch, which all have as many words.
type arena struct {
	// sets and places are by guard. A place is an index of taken, or else kept.
	sets   [][]uint64
	places []int32
	// taken lists the guards that a Release would take back, with Never for any that have left. Free has those
	// that have come back.
	taken, free []guard.Guard

	chunks []*chunk
	// room is what is left of the last chunk.
	room []uint64
}

// kept is the place of a guard that lasts for the whole batch.
const kept = -1

// A chunk is cut into sets. Arenas share a pool of them, so an idle engine holds none.
type chunk [1 << 14]uint64

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// maxArena is the most words that the guards of one batch may take.
const maxArena = 1 << 23

// begin empties the arena, but for the sets of guard.Never and guard.Always.
func (a *arena) begin(words int) {
	a.end()
	clear(a.sets[a.cut(words)])
	fill(a.sets[a.cut(words)], allBits)
}

// end gives the arena's memory back.
func (a *arena) end() {
	for _, c := range a.chunks {
		chunks.Put(c)
	}
	clear(a.chunks)
	clear(a.sets)
	*a = arena{sets: a.sets[:0], places: a.places[:0], taken: a.taken[:0], free: a.free[:0], chunks: a.chunks[:0]}
}

func (a *arena) cut(words int) guard.Guard {
	if len(a.room) < words {
		c := chunks.Get().(*chunk)
		a.chunks = append(a.chunks, c)
		a.room = c[:]
	}
	a.sets = append(reuse.Room(a.sets, 1), a.room[:words:words])
	a.places = append(a.places, kept)
	a.room = a.room[words:]
	return guard.Guard(len(a.sets) - 1)
}

func (a *arena) isFull() bool { return len(a.chunks) > maxArena/len(chunk{}) }

// take hands out a set with any bits. The one that came back last is the likeliest to be in the cache.
func (a *arena) take() (g guard.Guard) {
	if last := len(a.free) - 1; last >= 0 {
		g, a.free = a.free[last], a.free[:last]
	} else {
		g = a.cut(len(a.sets[guard.Never]))
	}
	a.places[g] = int32(len(a.taken))
	a.taken = append(a.taken, g)
	return g
}

func (a *arena) isKept(g guard.Guard) bool { return a.places[g] == kept }

// drop takes back a guard at once, unless it is kept.
func (a *arena) drop(g guard.Guard) {
	if !a.isKept(g) {
		a.Keep(g)
		a.free = append(a.free, g)
	}
}

func (a *arena) Mark() int { return len(a.taken) }

func (a *arena) Keep(g guard.Guard) {
	place := a.places[g]
	if place == kept {
		return
	}
	a.places[g] = kept
	a.taken[place] = guard.Never
}

func (a *arena) Release(mark int) {
	for _, g := range a.taken[mark:] {
		if g != guard.Never {
			a.free = append(a.free, g)
		}
	}
	a.taken = a.taken[:mark]
}
