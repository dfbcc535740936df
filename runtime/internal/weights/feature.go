package weights

import (
	"strings"

	"github.com/p3-lang/p3/runtime/value"
)

// Name is a piece of a feature's name, with its hash.
type Name struct {
	Text string
	Hash uint64
}

// NewName hashes text.
func NewName(text string) *Name { return &Name{Text: text, Hash: Hash(text)} }

// Hash is a hash of text that is the same in every process.
func Hash(text string) uint64 {
	// FNV-1a, written out because hash/fnv would copy the string.
	const offsetBasis, prime = 14695981039346656037, 1099511628211
	h := uint64(offsetBasis)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * prime
	}
	return value.Mix(h, uint64(len(text)))
}

// Feature is a name in up to three pieces. Group is never nil.
type Feature struct{ Group, Item, Key *Name }

// Named returns the feature with these one to three pieces.
func Named(pieces ...string) Feature {
	var names [3]*Name
	for i, piece := range pieces {
		names[i] = NewName(piece)
	}
	return Feature{Group: names[0], Item: names[1], Key: names[2]}
}

// Hash identifies the feature. It is never zero, which marks an empty slot of a Table.
func (f Feature) Hash() uint64 {
	h := f.Group.Hash
	if f.Item != nil {
		h = value.Mix(h, f.Item.Hash)
	}
	if f.Key != nil {
		h = value.Mix(h, f.Key.Hash)
	}
	return h | 1
}

// Pieces returns the texts of the name.
func (f Feature) Pieces() []string {
	pieces := make([]string, 0, 3)
	for _, name := range [...]*Name{f.Group, f.Item, f.Key} {
		if name != nil {
			pieces = append(pieces, name.Text)
		}
	}
	return pieces
}

// String joins the pieces with bars.
func (f Feature) String() string { return strings.Join(f.Pieces(), " | ") }

// Firing is a feature with its value. With a Vector, it stands for a block of
// features, one per column, scaled by Value.
type Firing struct {
	Feature
	Value  float64
	Vector *Vector
}

// Gradient lists scaled firings in the order that they were found.
type Gradient []Firing

// Add appends a scalar feature.
func (g *Gradient) Add(f Feature, amount float64) {
	if amount != 0 {
		*g = append(*g, Firing{Feature: f, Value: amount})
	}
}
