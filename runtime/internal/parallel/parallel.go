// Package parallel shares work among threads in ways that leave results
// independent of how many there are.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Threads is n, or the number of processors if n is not positive.
func Threads(n int) int {
	if n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// Pool runs one short batch after another. Between batches its helpers spin for
// a moment before they sleep, because waking a thread takes as long as a small batch.
type Pool struct {
	batch   atomic.Pointer[batch]
	wake    chan struct{}
	helpers int
}

type batch struct {
	do         func(thread, i int) error
	errs       []error
	next, done atomic.Int64
	finished   chan struct{}
}

const spinTime = 200 * time.Microsecond

// NewPool starts a pool. The caller of Each is its thread 0.
func NewPool(threads int) *Pool {
	p := &Pool{wake: make(chan struct{}, threads), helpers: threads - 1}
	for thread := 1; thread < threads; thread++ {
		go func() {
			for range p.wake {
				p.batch.Load().work(thread)
				spinUntil(func() bool { return len(p.wake) > 0 })
			}
		}()
	}
	return p
}

func spinUntil(ready func() bool) {
	for start := time.Now(); !ready() && time.Since(start) < spinTime; {
	}
}

// Close stops the helpers.
func (p *Pool) Close() { close(p.wake) }

// Each calls do for every i below n, and returns the error of the first that failed.
func (p *Pool) Each(n int, do func(thread, i int) error) error {
	if n == 0 {
		return nil
	}
	b := &batch{do: do, errs: make([]error, n), finished: make(chan struct{})}
	p.batch.Store(b)
	for range min(p.helpers, n-1) - len(p.wake) {
		p.wake <- struct{}{}
	}
	b.work(0)
	spinUntil(func() bool { return b.done.Load() == int64(n) })
	<-b.finished
	return cmp.Or(b.errs...)
}

func (b *batch) work(thread int) {
	for n := int64(len(b.errs)); ; {
		i := b.next.Add(1) - 1
		if i >= n {
			return
		}
		b.errs[i] = b.do(thread, int(i))
		if b.done.Add(1) == n {
			close(b.finished)
		}
	}
}

// Each is Pool.Each for a single batch.
func Each(threads, n int, do func(thread, i int) error) error {
	p := NewPool(Threads(threads))
	defer p.Close()
	return p.Each(n, do)
}

// Stream transforms items on several threads, and consumes the results in
// order. Only a few are in flight at once, however many there are.
func Stream[In, Out any](threads int, produce func(yield func(In) bool) error, transform func(In) Out, consume func(Out) error) error {
	type job struct {
		in  In
		out chan Out
	}
	threads = Threads(threads)
	jobs, ordered := make(chan job, 8*threads), make(chan chan Out, 8*threads)
	var working sync.WaitGroup
	for range threads {
		working.Go(func() {
			for j := range jobs {
				j.out <- transform(j.in)
			}
		})
	}
	var failed atomic.Bool
	var produced, consumed error
	working.Go(func() {
		defer close(ordered)
		defer close(jobs)
		produced = produce(func(in In) bool {
			j := job{in, make(chan Out, 1)}
			ordered <- j.out
			jobs <- j
			return !failed.Load()
		})
	})
	for out := range ordered {
		if result := <-out; consumed == nil {
			consumed = consume(result)
			failed.Store(consumed != nil)
		}
	}
	working.Wait()
	return cmp.Or(consumed, produced)
}
