package memory_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/memory"
)

// The tests use places of two bits.
const (
	width = 2
	mask  = 1<<width - 1
)

func newChunks() *memory.Chunks {
	var chunks memory.Chunks
	chunks.Reset()
	return &chunks
}

func TestAValueIsFoundOnlyAtItsPlace(t *testing.T) {
	// These lie at the edges of words, of the inline bits, and of trees of each height.
	places := []int32{0, 62, 64, 126, 128, 190, 510, 512, 4094, 4096, 1 << 20, 1<<31 - width}
	for _, written := range places {
		for v := range uint64(mask + 1) {
			chunks := newChunks()
			var m memory.Memory
			chunks.Put(&m, written, v)
			for _, read := range places {
				got, decided := chunks.Get(&m, read, mask)
				if decided != (read == written) || decided && got != v {
					t.Errorf("with %d at bit %d, bit %d has %d, %t", v, written, read, got, decided)
				}
			}
		}
	}
}

func TestCopiesAreIndependent(t *testing.T) {
	type version struct {
		memory memory.Memory
		want   map[int32]uint64
	}
	random := rand.New(rand.NewPCG(1, 2))
	places := make([]int32, 100)
	for i := range places {
		places[i] = width * random.Int32N(1<<(5+i%12))
	}

	chunks := newChunks()
	versions := []version{{want: map[int32]uint64{}}}
	for range 1000 {
		child := versions[len(versions)-1-random.IntN(min(len(versions), 5))]
		bit := places[random.IntN(len(places))]
		if _, decided := child.want[bit]; decided {
			continue
		}
		child.want = maps.Clone(child.want)
		child.want[bit] = random.Uint64N(mask + 1)
		chunks.Put(&child.memory, bit, child.want[bit])
		versions = append(versions, child)
	}

	for i, version := range versions {
		for _, bit := range places {
			want, wantDecided := version.want[bit]
			got, decided := chunks.Get(&version.memory, bit, mask)
			if got != want || decided != wantDecided {
				t.Fatalf("copy %d has %d, %t at bit %d; want %d, %t", i, got, decided, bit, want, wantDecided)
			}
		}
	}
}

func TestAChildLeavesItsParentAlone(t *testing.T) {
	var parent memory.Memory
	parent.PutInline(&parent, 64, 3)
	parent.PutInline(&parent, 68, 1)

	child := parent
	child.PutInline(&parent, 66, 3)
	if !child.HasInline(66) || parent.HasInline(66) {
		t.Errorf("the child has %+v, and its parent %+v", child, parent)
	}
}

func TestIsInline(t *testing.T) {
	for bit, want := range map[int32]bool{-1: false, 0: true, memory.InlineBits - 1: true, memory.InlineBits: false} {
		if memory.IsInline(bit) != want {
			t.Errorf("IsInline(%d) is %t", bit, !want)
		}
	}
}
