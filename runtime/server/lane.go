package server

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A lane lets long work take its places, first come first served.
//
// Go notices a new request late while every processor is busy. So the lane leaves one place empty, unless it has no
// other, no short request has come for a while, or so many wait that some might run out of time.
type lane struct {
	// queue is how many may wait for the places.
	places, queue int

	lock  sync.Mutex
	taken int
	// waiting has a channel for each waiter, which is closed when it has a place.
	waiting   []chan struct{}
	lastShort time.Time
}

const (
	// quietTime is how long after a short request the lane still leaves room for another.
	quietTime = 5 * time.Second
	// backlog is how many may wait for each place before the lane needs them all.
	backlog = 8
)

func (l *lane) noteShort() {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.lastShort = time.Now()
}

func (l *lane) inUse() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.taken
}

// idle counts the places that could be taken now.
func (l *lane) idle() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return max(l.open()-l.taken, 0)
}

// tryEnter takes a place if it need not wait.
func (l *lane) tryEnter() bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.admit()
	return l.takePlace()
}

// enter waits for a place. The error is errNoRoom, or that of ctx.
func (l *lane) enter(ctx context.Context) error {
	admitted, err := l.join()
	if err != nil {
		return err
	}
	select {
	case <-admitted:
		return nil
	case <-ctx.Done():
		l.giveUp(admitted)
		return ctx.Err()
	}
}

func (l *lane) join() (admitted chan struct{}, err error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if len(l.waiting) >= l.queue {
		return nil, errNoRoom
	}
	admitted = make(chan struct{})
	l.waiting = append(l.waiting, admitted)
	l.admit()
	return admitted, nil
}

// giveUp ends a wait, though it may just have been given a place.
func (l *lane) giveUp(admitted chan struct{}) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if i := slices.Index(l.waiting, admitted); i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
		return
	}
	l.taken--
	l.admit()
}

func (l *lane) leave() {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.taken--
	l.admit()
}

// admit gives the free places to those who wait. The caller has the lock.
func (l *lane) admit() {
	for len(l.waiting) > 0 && l.takePlace() {
		close(l.waiting[0])
		l.waiting = slices.Delete(l.waiting, 0, 1)
	}
}

// takePlace reports whether one was free. The caller has the lock.
func (l *lane) takePlace() bool {
	if l.taken >= l.open() {
		return false
	}
	l.taken++
	return true
}

// open counts the places that may be in use. The caller has the lock.
func (l *lane) open() int {
	if time.Since(l.lastShort) < quietTime && len(l.waiting) <= backlog*l.places {
		return max(l.places-1, 1)
	}
	return l.places
}
