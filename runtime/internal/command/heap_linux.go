package command

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages has the start of the heap backed by huge pages, where the kernel gives those only on request.
// A process that answers one question otherwise spends a third of its time on faults for small ones.
func useHugePages() {
	// Go has no setting for this. So we take the memory, mark it, and hand it back untouched to be allocated again.
	start := make([]byte, leastHeap)
	if unix.Madvise(start, unix.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
