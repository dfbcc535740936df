package ccg

import "testing"

// HoldNoEdges makes every chart too large to hold, until the test ends.
func HoldNoEdges(t *testing.T) {
	t.Helper()
	usual := mostEdges
	mostEdges = 0
	t.Cleanup(func() { mostEdges = usual })
}
