package weights_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/weights"
)

func TestATableKeepsItsWeightsAsItGrows(t *testing.T) {
	var table weights.Table
	numbered := func(i int) weights.Feature { return weights.Named("group", fmt.Sprint(i)) }
	if got := table.Weight(numbered(0)); got != 0 {
		t.Errorf("an empty table gave %g", got)
	}
	for i := range 1000 {
		table.Set(numbered(i), float64(i))
	}
	for i := range 1000 {
		if got := table.Weight(numbered(i)); got != float64(i) {
			t.Fatalf("feature %d has weight %g", i, got)
		}
	}
	if table.Weight(weights.Named("7", "group")) != 0 || len(table.Values) != 1000 {
		t.Error("the order of a name's pieces was lost")
	}
}

func TestSparseAndDenseVectorsScoreAlike(t *testing.T) {
	columns := weights.NewColumns("look", []string{"a", "b", "c", "d"})
	var table weights.Table
	table.Set(weights.Named("bias"), 9)
	look := weights.Named("look")
	offset := table.Place(look, columns)
	copy(table.Values[offset:], []float64{1, 10, 100, 1000})

	sparse := columns.Bind([]string{"c", "unseen"}, []float64{2, 5})
	dense := columns.Bind([]string{"d", "a"}, []float64{2, 3})
	if sparse.At == nil || dense.At != nil {
		t.Errorf("the columns are %v and %v", sparse.At, dense.At)
	}
	for vector, want := range map[*weights.Vector]float64{sparse: 100, dense: 1001.5} {
		if got := table.Score(weights.Firing{Feature: look, Value: 0.5, Vector: vector}); got != want {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}

func TestStandardisingCentresAllButAConstantColumn(t *testing.T) {
	// The first column is 1 or 3, and the second always 1.
	columns := weights.NewColumns("look", []string{"varies", "constant"})
	columns.Standardise([]float64{2, 1}, []float64{5, 1}, true)
	got := columns.Bind(columns.Names, []float64{1, 1}).Values
	if math.Abs(got[0]+math.Sqrt(0.5)) > 1e-12 || math.Abs(got[1]-math.Sqrt(0.5)) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func TestATableDecodesOnlyFromAllOfItsEncoding(t *testing.T) {
	columns := map[string]*weights.Columns{"look": weights.NewColumns("look", []string{"a", "b"})}
	var table weights.Table
	table.Set(weights.Named("entry", "word", "sense"), -1.5)
	table.Place(weights.Named("entry", "look"), columns["look"])
	table.Values[2] = 4
	encoded := table.Encode()

	decoded := weights.Decode(encoded, columns)
	if decoded == nil || !slices.Equal(decoded.Values, []float64{-1.5, 0, 4}) {
		t.Fatalf("got %v", decoded)
	}
	if decoded.Weight(weights.Named("entry", "word", "sense")) != -1.5 || decoded.Blocks[1].Len() != 2 {
		t.Errorf("got the blocks %v", decoded.Blocks)
	}
	for length := range encoded {
		if weights.Decode(encoded[:length], columns) != nil {
			t.Errorf("the first %d bytes decoded", length)
		}
	}
	if weights.Decode(encoded, nil) != nil {
		t.Error("a vector decoded without its columns")
	}
	table.Values[0] = math.Inf(1)
	if weights.Decode(table.Encode(), columns) != nil {
		t.Error("an infinite weight decoded")
	}
}

func TestBin(t *testing.T) {
	for n, want := range map[int]string{1: "", 2: "2", 3: "", 4: "4 or more", 500: "4 or more"} {
		got := ""
		if name := weights.Bin([]int{2, 4}, n); name != nil {
			got = name.Text
		}
		if got != want {
			t.Errorf("%d: got %q, want %q", n, got, want)
		}
	}
}

func TestLogAdd(t *testing.T) {
	if got := weights.LogAdd(1000, 1000+math.Log(3)); math.Abs(got-1000-math.Log(4)) > 1e-9 {
		t.Errorf("got %g", got)
	}
	never := math.Inf(-1)
	if weights.LogAdd(never, 2) != 2 || weights.LogAdd(never, never) != never {
		t.Error("adding nothing changed the sum")
	}
}
