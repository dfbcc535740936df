package ccg

import "math/bits"

// cache is a hash table whose keys are words other than 0. A parse spends much of its time looking things up, and this
// takes a third as long as a map. It is emptied when it is full, which keeps a long-lived parser's memory flat.
type cache[V any] struct {
	// slots has open addressing. Its length is a power of two, and it is at most half full.
	slots []cacheSlot[V]
	used  int
}

type cacheSlot[V any] struct {
	key   uint64
	value V
}

const (
	fewestCacheSlots = 1 << 5
	mostCacheSlots   = 1 << 15
)

func (c *cache[V]) get(key uint64) (value V, ok bool) {
	if c.used == 0 {
		return value, false
	}
	s := c.slot(key)
	return s.value, s.key != 0
}

// slot finds the slot that holds a key, or else the empty one that would.
func (c *cache[V]) slot(key uint64) *cacheSlot[V] {
	const golden = 0x9E3779B97F4A7C15
	mask := uint64(len(c.slots) - 1)
	i := bits.RotateLeft64(key*golden, 24) & mask
	for c.slots[i].key != key && c.slots[i].key != 0 {
		i = (i + 1) & mask
	}
	return &c.slots[i]
}

// put adds a key that the cache lacks.
func (c *cache[V]) put(key uint64, value V) {
	if 2*c.used >= len(c.slots) {
		c.makeRoom()
	}
	*c.slot(key) = cacheSlot[V]{key: key, value: value}
	c.used++
}

func (c *cache[V]) makeRoom() {
	old := c.slots
	if len(old) == mostCacheSlots {
		clear(old)
		c.used = 0
		return
	}
	c.slots = make([]cacheSlot[V], max(2*len(old), fewestCacheSlots))
	for _, s := range old {
		if s.key != 0 {
			*c.slot(s.key) = s
		}
	}
}
