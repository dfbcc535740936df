package parallel

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// backlog is how many items for each thread a stream may run ahead of its consumer.
const backlog = 8

// Stream transforms items on several threads, and consumes the results in
// order. Only a few are in flight at once, however many there are. Once consume
// fails it is not called again, and yield returns false.
func Stream[In, Out any](
	threads int,
	produce func(yield func(In) bool) error,
	transform func(In) Out,
	consume func(Out) error,
) error {
	type job struct {
		in  In
		out chan Out
	}
	threads = Threads(threads)
	jobs := make(chan job, backlog*threads)
	// ordered has each job's own channel, in the order that the jobs were made.
	ordered := make(chan chan Out, backlog*threads)

	var working sync.WaitGroup
	for range threads {
		working.Go(func() {
			for j := range jobs {
				j.out <- transform(j.in)
			}
		})
	}

	var failed atomic.Bool
	var produceErr, consumeErr error
	working.Go(func() {
		defer close(ordered)
		defer close(jobs)
		produceErr = produce(func(in In) bool {
			j := job{in: in, out: make(chan Out, 1)}
			ordered <- j.out
			jobs <- j
			return !failed.Load()
		})
	})

	// After a failure the rest are still received, so that the producer is never left blocked.
	for out := range ordered {
		result := <-out
		if consumeErr == nil {
			consumeErr = consume(result)
			failed.Store(consumeErr != nil)
		}
	}
	working.Wait()
	return cmp.Or(consumeErr, produceErr)
}
