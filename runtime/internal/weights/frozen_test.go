package weights

import (
	"bytes"
	"strconv"
	"testing"
)

func TestAFrozenTableScoresAsItsOriginal(t *testing.T) {
	feature := func(i int) Feature { return Named("pair", strconv.Itoa(i/7), strconv.Itoa(i%7)) }
	for _, size := range []int{0, 1, 2, 1000} {
		table := &Table{}
		for i := range size {
			table.Set(feature(i), float64(i)-0.5)
		}
		encoded := table.Encode()
		frozen := Freeze(encoded)
		for i := range size + 20 {
			firing := Firing{Feature: feature(i), Value: 3}
			if got, want := frozen.Score(firing), table.Score(firing); got != want {
				t.Fatalf("of %d, %v scores %g, want %g", size, firing.Feature, got, want)
			}
		}
		if !bytes.Equal(frozen.Encode(), encoded) {
			t.Errorf("%d weights encode differently", size)
		}
		if Freeze(encoded[:len(encoded)-1]) != nil {
			t.Errorf("%d weights open when they are cut short", size)
		}
	}
}
