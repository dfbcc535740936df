package parallel_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/parallel"
)

func TestAPoolDoesEachTaskOnceAndOneAtATimeOnEachThread(t *testing.T) {
	const threads = 3
	pool := parallel.NewPool(threads)
	defer pool.Close()
	var busy [threads]atomic.Bool
	for n := range 30 {
		runs := make([]int, n)
		err := pool.Each(n, func(thread, i int) error {
			if busy[thread].Swap(true) {
				return fmt.Errorf("thread %d has two tasks", thread)
			}
			defer busy[thread].Store(false)
			runs[i]++
			return nil
		})
		if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, n)) {
			t.Fatalf("got %v, %v", runs, err)
		}
	}
}

func TestTheLowestFailureIsReported(t *testing.T) {
	err := parallel.Each(4, 100, func(_, i int) error {
		if i%10 == 7 {
			return fmt.Errorf("task %d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "task 7" {
		t.Errorf("got %v", err)
	}
}

func square(n int) int { return n * n }

func TestAStreamKeepsItsOrderAndStopsWhenItsConsumerFails(t *testing.T) {
	endless := func(yield func(int) bool) error {
		for n := 0; yield(n); n++ {
		}
		return errors.New("interrupted")
	}
	full := errors.New("full")
	consumed := 0
	err := parallel.Stream(4, endless, square, func(got int) error {
		if got != square(consumed) {
			t.Errorf("item %d is %d", consumed, got)
		}
		consumed++
		if consumed == 200 {
			return full
		}
		return nil
	})
	if !errors.Is(err, full) || consumed != 200 {
		t.Errorf("consumed %d, with %v", consumed, err)
	}
}

func TestAStreamConsumesWhatCameBeforeItsProducerFailed(t *testing.T) {
	broken := errors.New("broken")
	produce := func(yield func(int) bool) error {
		yield(3)
		return broken
	}
	var got []int
	err := parallel.Stream(2, produce, square, func(n int) error {
		got = append(got, n)
		return nil
	})
	if !errors.Is(err, broken) || !slices.Equal(got, []int{9}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBatchesWithinTasksShareThePoolsThreads(t *testing.T) {
	const threads, outer, rounds, inner = 3, 5, 40, 7
	pool := parallel.NewPool(threads)
	defer pool.Close()
	var running, runs atomic.Int64
	err := pool.Each(outer, func(_, _ int) (err error) {
		for range rounds {
			var busy [threads]atomic.Bool
			err = errors.Join(err, pool.Each(inner, func(thread, _ int) error {
				defer running.Add(-1)
				if running.Add(1) > threads || busy[thread].Swap(true) {
					return errors.New("more tasks run at once than there are threads")
				}
				runs.Add(1)
				busy[thread].Store(false)
				return nil
			}))
		}
		return err
	})
	if err != nil || runs.Load() != outer*rounds*inner {
		t.Errorf("%d tasks ran, with %v", runs.Load(), err)
	}
}

func TestAThreadWithNoTaskLeftJoinsAnothersBatch(t *testing.T) {
	pool := parallel.NewPool(2)
	defer pool.Close()
	for long := range 2 {
		_ = pool.Each(2, func(_, i int) error {
			if i != long {
				return nil
			}
			var both sync.WaitGroup
			both.Add(2)
			return pool.Each(2, func(_, _ int) error {
				both.Done()
				both.Wait() // for ever, unless the two run at once
				return nil
			})
		})
	}
}
