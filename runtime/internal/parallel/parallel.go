// Package parallel shares work among threads in ways that leave results
// independent of how many there are.
//
// Tasks run in any order, but what comes of them is taken in the order of their
// numbers: [Each] reports the error of the lowest task that failed, and [Stream]
// consumes results in the order that their inputs were produced. A caller keeps
// that promise by having each task write only to its own slot.
package parallel

import "runtime"

// Threads is n, or the number of processors if n is not positive.
func Threads(n int) int {
	if n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// Each is Pool.Each for a single batch.
func Each(threads, n int, do func(thread, i int) error) error {
	p := NewPool(Threads(threads))
	defer p.Close()
	return p.Each(n, do)
}
