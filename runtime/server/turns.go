package server

import (
	"context"
	"errors"
	"sync"
	"time"
)

// What a request will cost shows only as it runs. So each begins in a short turn, and one that outlasts it moves to
// the long lane. If that is full, its work is dropped, to be done again when it has a place there: a request that
// waits then holds only its body, and none loses more than one short turn.

const (
	// shortTurn is enough for all but a few questions in a hundred about a noisy diagram.
	shortTurn = 25 * time.Millisecond
	// longBody is a size whose decoding, which cannot be stopped, may outlast a short turn.
	longBody = 256 << 10
)

// errOutlasted ends the context of work that has to be done again in the long lane.
var errOutlasted = errors.New("the request outlasted its short turn")

// turns shares the processors among requests.
type turns struct {
	// short has a token for each request that is in a short turn.
	short chan struct{}
	long  *lane
}

func newTurns(l Limits) *turns {
	// A part of the queue stays for the requests that have yet to begin.
	return &turns{short: make(chan struct{}, l.Workers), long: &lane{places: l.Workers, queue: max(l.Queue*3/4, 1)}}
}

// computing counts the requests that have a place.
func (t *turns) computing() int { return len(t.short) + t.long.inUse() }

// take calls work once or twice, and returns what it gave last. The error is errNoRoom, or that of ctx.
func (t *turns) take(ctx context.Context, bodyBytes int, work func(context.Context, *turn) reply) (reply, error) {
	if bodyBytes < longBody {
		first, drop := context.WithCancelCause(ctx)
		defer drop(nil)
		result, err := (&turn{turns: t, drop: drop}).run(first, work)
		if !errors.Is(context.Cause(first), errOutlasted) {
			return result, err
		}
	}
	return (&turn{turns: t, isLong: true}).run(ctx, work)
}

// A turn is one request's hold on a place.
type turn struct {
	*turns
	// drop stops the work of a short turn.
	drop context.CancelCauseFunc

	lock            sync.Mutex
	isLong, isTaken bool
	// timer ends a short turn.
	timer *time.Timer
}

func (t *turn) run(ctx context.Context, work func(context.Context, *turn) reply) (reply, error) {
	if err := t.begin(ctx); err != nil {
		return reply{}, err
	}
	defer t.end()
	return work(context.WithValue(ctx, turnKey{}, t), t), nil
}

// begin waits for a place.
func (t *turn) begin(ctx context.Context) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.isLong {
		err := t.long.enter(ctx)
		t.isTaken = err == nil
		return err
	}
	select {
	case t.short <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	t.isTaken = true
	t.timer = time.AfterFunc(shortTurn, t.outlast)
	return nil
}

// end gives up the place, if the turn has one.
func (t *turn) end() {
	t.lock.Lock()
	defer t.lock.Unlock()
	switch {
	case !t.isTaken:
	case t.isLong:
		t.long.leave()
	default:
		if t.timer.Stop() {
			t.long.noteShort()
		}
		<-t.short
	}
	t.isTaken = false
}

// outlast moves the work to the long lane, or else drops it.
func (t *turn) outlast() {
	t.lock.Lock()
	defer t.lock.Unlock()
	switch {
	case !t.isTaken || t.isLong:
	case t.long.tryEnter():
		t.isLong = true
		<-t.short
	default:
		t.drop(errOutlasted)
	}
}

type turnKey struct{}

// ExpectLong is for a reader that is about to do long work which it cannot interrupt. If ctx is a request's, that
// moves to the lane for long work. On an error the reader should return it, and may then be called again.
func ExpectLong(ctx context.Context) error {
	if t, isRequest := ctx.Value(turnKey{}).(*turn); isRequest {
		t.outlast()
	}
	return ctx.Err()
}

// threads is how many the work may use: its own, and those that long work leaves idle.
func (t *turn) threads() int {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.isLong {
		return 1 + t.long.idle()
	}
	return max(t.long.idle()-len(t.short)+1, 1)
}
