package parallel_test

import (
	"errors"
	"fmt"
	"slices"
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
