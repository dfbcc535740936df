package value

import (
	"cmp"
	"maps"
	"slices"
)

// Heap interns tuples (lists, sets, records and function values) and strings.
// A heap may extend a base that no longer changes, so an environment's values
// are shared by every search over it.
type Heap struct {
	base *Heap // nil for a base
	// The heap's own tuples and strings are numbered after the base's.
	baseTuples, baseStrings int

	tuples    Table
	strings   []string
	stringIDs map[string]Word
	scratch   []Word // for a tuple under construction
}

// NewHeap returns a base heap in which literals follow FirstString in order.
func NewHeap(literals []string) *Heap {
	h := &Heap{stringIDs: map[string]Word{}}
	h.Tuple()    // Empty
	h.String("") // FirstString
	for _, s := range literals {
		h.String(s)
	}
	return h
}

// Extend empties h and puts it on top of base, which must be from NewHeap.
func (h *Heap) Extend(base *Heap) {
	h.base = base
	h.baseTuples = base.tuples.Len()
	h.baseStrings = len(base.strings)
	h.tuples.Reset()
	h.strings = h.strings[:0]
	if h.stringIDs == nil {
		h.stringIDs = map[string]Word{}
	}
	clear(h.stringIDs)
}

// Clone returns a copy that shares only the base.
func (h *Heap) Clone() *Heap {
	clone := *h
	clone.tuples = h.tuples.Clone()
	clone.strings = slices.Clone(h.strings)
	clone.stringIDs = maps.Clone(h.stringIDs)
	clone.scratch = nil
	return &clone
}

// Import returns the word for a value of another heap, which it only reads.
func (h *Heap) Import(w Word, from *Heap) Word {
	switch w & tagMask {
	case stringTag:
		return h.String(from.Text(w))
	case tupleTag:
		items := make([]Word, 0, 16)
		for _, item := range from.Items(w) {
			items = append(items, h.Import(item, from))
		}
		return h.Tuple(items...)
	}
	return w
}

// Tuple interns a sequence.
func (h *Heap) Tuple(items ...Word) Word {
	hash := hashWords(items)
	if h.base != nil {
		i := h.base.tuples.find(items, hash)
		if i >= 0 {
			return tupleTag | Word(i)
		}
	}
	i, _ := h.tuples.intern(items, hash)
	return tupleTag | Word(h.baseTuples+i)
}

// Items returns a tuple's contents, which the caller must not change.
func (h *Heap) Items(tuple Word) []Word {
	i := tuple.Index()
	if i < h.baseTuples {
		return h.base.tuples.At(i)
	}
	return h.tuples.At(i - h.baseTuples)
}

// Count is the number of items in a tuple.
func (h *Heap) Count(tuple Word) int { return len(h.Items(tuple)) }

// String interns s.
func (h *Heap) String(s string) Word {
	if h.base != nil {
		if w, ok := h.base.stringIDs[s]; ok {
			return w
		}
	}
	w, ok := h.stringIDs[s]
	if !ok {
		w = stringTag | Word(h.baseStrings+len(h.strings))
		h.strings = append(h.strings, s)
		h.stringIDs[s] = w
	}
	return w
}

// Text returns the string that w refers to.
func (h *Heap) Text(w Word) string {
	i := w.Index()
	if i < h.baseStrings {
		return h.base.strings[i]
	}
	return h.strings[i-h.baseStrings]
}

// Compare orders values of one type by their structure, never by when they
// were interned.
func (h *Heap) Compare(a, b Word) int {
	switch {
	case a == b:
		return 0
	case a&tagMask == tupleTag && b&tagMask == tupleTag:
		return slices.CompareFunc(h.Items(a), h.Items(b), h.Compare)
	case a&tagMask == stringTag && b&tagMask == stringTag:
		return cmp.Compare(h.Text(a), h.Text(b))
	}
	return cmp.Compare(a, b)
}

// Set sorts a list and drops its repeats.
func (h *Heap) Set(list Word) Word {
	h.scratch = append(h.scratch[:0], h.Items(list)...)
	slices.SortFunc(h.scratch, h.Compare)
	return h.Tuple(slices.Compact(h.scratch)...)
}

// Contains reports whether item is in a list or set.
func (h *Heap) Contains(list, item Word) bool { return slices.Contains(h.Items(list), item) }

// Link adds item to a chain, which starts as Empty. A chain is a list under
// construction: forks share its earlier links.
func (h *Heap) Link(chain, item Word) Word { return h.Tuple(chain, item) }

// List turns a chain into a list.
func (h *Heap) List(chain Word) Word {
	h.scratch = h.scratch[:0]
	for chain != Empty {
		link := h.Items(chain)
		h.scratch = append(h.scratch, link[1])
		chain = link[0]
	}
	slices.Reverse(h.scratch)
	return h.Tuple(h.scratch...)
}

// Size is the number of words that h holds beyond its base.
func (h *Heap) Size() int { return h.tuples.Size() }
