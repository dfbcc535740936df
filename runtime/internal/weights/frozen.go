package weights

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Frozen is a table of scalar weights that can only be read. It leaves them in their encoding, so it opens many times
// faster than a Table of the same size. That matters to a process that answers one question.
type Frozen struct {
	encoded, values []byte
	// hashes has each feature's. slots is a hash table of their places in it, counted from 1.
	hashes []uint64
	slots  []uint32
}

// Freeze opens what Table.Encode wrote, and keeps the bytes. It returns nil if they are damaged, or hold a vector.
func Freeze(encoded []byte) *Frozen {
	d := decoder{rest: encoded}
	blocks := d.readHead()
	f := &Frozen{encoded: encoded, hashes: make([]uint64, 0, blocks)}
	f.slots = make([]uint32, 1<<bits.Len(uint(3*blocks/2+1)))
	for range blocks {
		feature, field := d.readFeature()
		if d.damaged || field != nil {
			return nil
		}
		hash := feature.Hash()
		slot := f.slot(hash)
		if *slot != 0 {
			return nil
		}
		f.hashes = append(f.hashes, hash)
		*slot = uint32(len(f.hashes))
	}
	if !d.endsWith(blocks) {
		return nil
	}
	f.values = d.rest
	return f
}

// slot finds the slot that holds a hash, or else the empty one that would.
func (f *Frozen) slot(hash uint64) *uint32 {
	mask := uint64(len(f.slots) - 1)
	i := home(hash, mask)
	for f.slots[i] != 0 && f.hashes[f.slots[i]-1] != hash {
		i = (i + 1) & mask
	}
	return &f.slots[i]
}

// Score returns a scalar firing's contribution to a score.
func (f *Frozen) Score(firing Firing) float64 {
	place := int(*f.slot(firing.Hash()))
	if place == 0 {
		return 0
	}
	return firing.Value * floatAt(f.values, place-1)
}

// Encode returns the bytes that f was opened from. A nil one has none.
func (f *Frozen) Encode() []byte {
	if f == nil {
		return nil
	}
	return f.encoded
}

func floatAt(encoded []byte, i int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(encoded[floatBytes*i:]))
}
