package reuse

import (
	"slices"
	"testing"
)

func TestResizedKeepsItsElements(t *testing.T) {
	grown := Resized([]int{1, 2}, 5)
	if len(grown) != 5 || !slices.Equal(grown[:2], []int{1, 2}) {
		t.Errorf("got %v", grown)
	}
}

func TestZeroedClearsTheMemoryThatItReuses(t *testing.T) {
	old := []int{1, 2, 3}
	got := Zeroed(old[:1], 3)
	if !slices.Equal(got, []int{0, 0, 0}) || &got[0] != &old[0] {
		t.Errorf("got %v, in the same memory: %t", got, &got[0] == &old[0])
	}
}
