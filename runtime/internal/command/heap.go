package command

import (
	"runtime"
	"runtime/debug"
)

// leastHeap is about what it takes to load a large model and answer a question.
const leastHeap = 24 << 20

// PrepareHeap spares a short run the costs of a heap that grows from nothing. It is for a main function alone.
func PrepareHeap() {
	// By default the first collection comes at 4 MB. This puts it off, and the collection then undoes that.
	const defaultHeap = 4 << 20
	usual := debug.SetGCPercent(-1)
	if usual < 0 {
		return
	}
	debug.SetGCPercent(max(usual, 100*leastHeap/defaultHeap))
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
