package parallel

import (
	"cmp"
	"sync/atomic"
	"time"
)

// Pool runs one short batch after another. Between batches its helpers spin for
// a moment before they sleep, because waking a thread takes as long as a small batch.
type Pool struct {
	batch atomic.Pointer[batch] // the latest
	// Each token in wake sends a helper to the latest batch. One that comes late finds no task left.
	wake    chan struct{}
	helpers int
}

// batch is one call of Each.
type batch struct {
	do   func(thread, i int) error
	errs []error // one for each task
	// How many tasks have been claimed, and how many of those are done.
	claimed, done atomic.Int64
	finished      chan struct{}
}

const spinTime = 200 * time.Microsecond

// NewPool starts a pool. The caller of Each is its thread 0.
func NewPool(threads int) *Pool {
	p := &Pool{wake: make(chan struct{}, threads), helpers: threads - 1}
	for thread := 1; thread < threads; thread++ {
		go p.help(thread)
	}
	return p
}

func (p *Pool) help(thread int) {
	for range p.wake {
		p.batch.Load().work(thread)
		spinUntil(func() bool { return len(p.wake) > 0 })
	}
}

// spinUntil waits for ready without giving up the processor, but for no longer than spinTime.
func spinUntil(ready func() bool) {
	start := time.Now()
	for !ready() && time.Since(start) < spinTime {
	}
}

// Close stops the helpers.
func (p *Pool) Close() { close(p.wake) }

// Each calls do for every i below n, even if some fail, and returns the error of the lowest that did.
// No two calls that run at once have the same thread.
func (p *Pool) Each(n int, do func(thread, i int) error) error {
	if n == 0 {
		return nil
	}
	b := &batch{do: do, errs: make([]error, n), finished: make(chan struct{})}
	p.batch.Store(b)
	// Tokens that are left from the last batch serve for this one.
	wanted := min(p.helpers, n-1)
	for range wanted - len(p.wake) {
		p.wake <- struct{}{}
	}
	b.work(0)
	spinUntil(func() bool { return b.done.Load() == int64(n) })
	<-b.finished
	return cmp.Or(b.errs...)
}

// work does tasks until none is left to claim.
func (b *batch) work(thread int) {
	n := int64(len(b.errs))
	for {
		i := b.claimed.Add(1) - 1
		if i >= n {
			return
		}
		b.errs[i] = b.do(thread, int(i))
		if b.done.Add(1) == n {
			close(b.finished)
		}
	}
}
