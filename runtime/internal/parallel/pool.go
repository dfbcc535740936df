package parallel

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Pool runs one short batch after another. Between batches its helpers spin for
// a moment before they sleep, because waking a thread takes as long as a small batch.
//
// A task may run batches of its own on the same pool, and any thread that has nothing else to do joins them. So a few
// long tasks of unequal size keep all the threads busy, and never more than the pool has.
type Pool struct {
	threads int
	// Each token in wake sends an idle thread to look for a batch. One that comes late finds none.
	wake chan struct{}

	mutex sync.Mutex
	// open has the batches that may have tasks left to claim, the oldest first. begun counts all so far.
	open  []*batch
	begun int
}

// batch is one call of Each.
type batch struct {
	number int
	do     func(thread, i int) error
	errs   []error // one for each task
	// joined counts the threads that have come to help. The pool's mutex guards it.
	joined int
	// How many tasks have been claimed, and how many of those are done.
	claimed, done atomic.Int64
	finished      chan struct{}
}

const spinTime = 200 * time.Microsecond

// NewPool starts a pool, with the goroutine that will call Each as one of its threads.
func NewPool(threads int) *Pool {
	p := &Pool{threads: threads, wake: make(chan struct{}, threads)}
	for range threads - 1 {
		go p.help()
	}
	return p
}

// Threads is how many the pool has.
func (p *Pool) Threads() int { return p.threads }

// Close stops the helpers.
func (p *Pool) Close() { close(p.wake) }

func (p *Pool) help() {
	for range p.wake {
		for p.helpAfter(0) {
		}
		spinUntil(func() bool { return len(p.wake) > 0 })
	}
}

// spinUntil waits for ready without giving up the processor, but for no longer than spinTime.
func spinUntil(ready func() bool) {
	start := time.Now()
	for !ready() && time.Since(start) < spinTime {
	}
}

// Each calls do for every i below n, even if some fail, and returns the error of the lowest that did. Tasks are begun
// in order. No two of these calls that run at once have the same thread, which is below Threads.
func (p *Pool) Each(n int, do func(thread, i int) error) (err error) {
	if n <= 1 || p.threads <= 1 {
		for i := range n {
			err = cmp.Or(err, do(0, i))
		}
		return err
	}
	b := &batch{do: do, errs: make([]error, n), finished: make(chan struct{})}
	p.offer(b)
	b.work(0)
	p.withdraw(b)
	p.await(b)
	return cmp.Or(b.errs...)
}

func (p *Pool) offer(b *batch) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.begun++
	b.number = p.begun
	p.open = append(p.open, b)
	// Tokens that are left from the last batch serve for this one.
	for range min(p.threads, len(b.errs)) - 1 - len(p.wake) {
		p.wake <- struct{}{}
	}
}

func (p *Pool) withdraw(b *batch) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.open = slices.DeleteFunc(p.open, func(other *batch) bool { return other == b })
}

// await returns when b is done. Meanwhile it helps only with later batches, since an earlier one may have far longer
// tasks, or be the one that this call is within.
func (p *Pool) await(b *batch) {
	isDone := func() bool { return b.done.Load() == int64(len(b.errs)) }
	for !isDone() {
		if p.helpAfter(b.number) {
			continue
		}
		spinUntil(func() bool { return isDone() || len(p.wake) > 0 })
		select {
		case <-b.finished:
		case <-p.wake:
		}
	}
}

// helpAfter works on the oldest batch after this number that has a task left, and reports whether there was one.
func (p *Pool) helpAfter(number int) bool {
	b, thread := p.join(number)
	if b != nil {
		b.work(thread)
	}
	return b != nil
}

// join gives no thread two places in a batch, since it leaves one only when no task is left.
func (p *Pool) join(after int) (_ *batch, thread int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, b := range p.open {
		if b.number > after && b.claimed.Load() < int64(len(b.errs)) {
			b.joined++
			return b, b.joined
		}
	}
	return nil, 0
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
