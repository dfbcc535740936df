package value_test

import (
	"math"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/value"
)

func TestFloatsKeepTheirValueAndOrderAsWords(t *testing.T) {
	tiny := math.SmallestNonzeroFloat64
	var words []value.Word
	for _, f := range []float64{-math.MaxFloat64, -2.5, -1, -tiny, 0, tiny, 1, 2.5, math.MaxFloat64} {
		w := value.Float(f)
		if w.Float() != f || w >= value.Empty {
			t.Errorf("%g is %#x, which reads as %g", f, w, w.Float())
		}
		words = append(words, w)
	}
	if !slices.IsSorted(words) {
		t.Errorf("out of order: %#x", words)
	}
	if value.Float(math.Copysign(0, -1)) != value.Float(0) {
		t.Error("the two zeros differ")
	}
}

func TestATableNumbersSequencesInOrderAcrossResets(t *testing.T) {
	var table value.Table
	for _, count := range []int{3000, 10, 3000} {
		table.Reset()
		if table.Len() != 0 || table.Find([]value.Word{1, -1}) != -1 {
			t.Fatal("the table is not empty")
		}
		for _, wantAdded := range []bool{true, false} {
			for n := range count {
				words := []value.Word{value.Word(n), value.Word(-n)}
				i, added := table.Intern(words)
				if i != n || added != wantAdded || table.Find(words) != n || !slices.Equal(table.At(n), words) {
					t.Fatalf("sequence %d got the number %d, added: %t", n, i, added)
				}
			}
		}
		if table.Len() != count || table.Size() != 2*count {
			t.Errorf("%d sequences of %d words in all", table.Len(), table.Size())
		}
	}
}

func TestAHeapSharesItsBaseAndLeavesItAlone(t *testing.T) {
	base := value.NewHeap([]string{"first"})
	shared := base.Tuple(1, 2)
	var heap value.Heap
	heap.Extend(base)
	if heap.Tuple(1, 2) != shared || heap.Tuple() != value.Empty || heap.String("first") != value.FirstString+1 {
		t.Error("a value of the base got a new word")
	}
	own := heap.Tuple(shared, heap.String("second"))
	items := heap.Items(own)
	if items[0] != shared || heap.Text(items[1]) != "second" || heap.Size() != 2 || base.Size() != 2 {
		t.Errorf("got the items %#x", items)
	}
	heap.Extend(base)
	if heap.Size() != 0 {
		t.Error("extending again kept old values")
	}
}

func TestSetsAreOrderedByStructure(t *testing.T) {
	heap := value.NewHeap(nil)
	later := heap.Tuple(heap.String("z"))
	earlier := heap.Tuple(heap.String("a"))
	got := heap.Set(heap.Tuple(later, earlier, later))
	if got != heap.Tuple(earlier, later) || !heap.Contains(got, later) || heap.Count(got) != 2 {
		t.Errorf("got %#x", heap.Items(got))
	}
}

func TestChainsFork(t *testing.T) {
	heap := value.NewHeap(nil)
	stem := heap.Link(heap.Link(value.Empty, 1), 2)
	for _, last := range []value.Word{3, 4} {
		got := heap.List(heap.Link(stem, last))
		if got != heap.Tuple(1, 2, last) {
			t.Errorf("got %v", heap.Items(got))
		}
	}
}
