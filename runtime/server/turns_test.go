package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
)

// heavyLoad has a server on which an inline environment computes until it is released, or is told to stop.
type heavyLoad struct {
	url             string
	release         chan struct{}
	begun, underWay atomic.Int32
}

func newHeavyLoad(t *testing.T, change func(*server.Limits)) *heavyLoad {
	h := &heavyLoad{release: make(chan struct{})}
	c := config()
	c.Limits.Workers, c.Limits.Timeout = 1, time.Minute
	change(&c.Limits)
	read := c.Read
	c.Read = func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
		if file != "environment" {
			return read(ctx, file, raw)
		}
		h.begun.Add(1)
		h.underWay.Add(1)
		defer h.underWay.Add(-1)
		select {
		case <-h.release:
			return read(ctx, file, raw)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	h.url = start(t, c)
	return h
}

func (h *heavyLoad) send(ctx context.Context, number int) <-chan response {
	return later(ctx, h.url+"/v1/ask", askAbout(fmt.Sprintf(`"environment": "owl%d eats mouse"`, number)))
}

// passLight gets a light request answered. On a machine that stalls, even that may outlast its turn, so it tries again.
func passLight(t *testing.T, url string) {
	t.Helper()
	for range 10 {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		r := send(ctx, url+"/v1/ask", `{"logical_form": "1 + 1", "example": "pond.txt"}`)
		cancel()
		if r.status == http.StatusOK {
			return
		}
	}
	t.Error("a light request was held up")
}

func TestALightRequestPassesHeavyOnesWhichStillFinish(t *testing.T) {
	h := newHeavyLoad(t, func(*server.Limits) {})
	var heavy []<-chan response
	for i := range 5 {
		heavy = append(heavy, h.send(t.Context(), i))
	}
	eventually(t, "one of five under way", func() bool { return h.begun.Load() >= 5 && h.underWay.Load() == 1 })
	passLight(t, h.url)
	awaitMetric(t, h.url, "p3_requests_admitted 5")
	close(h.release)
	for i, done := range heavy {
		(<-done).expect(t, 200, fmt.Sprint("owl", i))
	}
	if h.begun.Load() > 9 {
		t.Errorf("five requests were begun %d times", h.begun.Load())
	}
	awaitMetric(t, h.url, "p3_requests_computing 0")
}

func TestHeavyRequestsLeaveRoomInTheQueue(t *testing.T) {
	h := newHeavyLoad(t, func(l *server.Limits) { l.Queue = 4 })
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	for i := range 5 {
		h.send(ctx, i)
	}
	awaitMetric(t, h.url, `p3_requests_total{call="ask",code="503"} 1`)
	passLight(t, h.url)
	leave()
	awaitMetric(t, h.url, "p3_requests_admitted 0")
	awaitMetric(t, h.url, "p3_requests_computing 0")
}

func TestALargeRequestTakesNoShortTurn(t *testing.T) {
	h := newHeavyLoad(t, func(*server.Limits) {})
	large := heldQuestion + strings.Repeat(" ", 1<<20)
	first, second := later(t.Context(), h.url+"/v1/ask", large), later(t.Context(), h.url+"/v1/ask", large)
	awaitMetric(t, h.url, "p3_requests_admitted 2")
	passLight(t, h.url)
	begun := h.begun.Load()
	close(h.release)
	(<-first).expect(t, 200, "rabbit")
	(<-second).expect(t, 200, "rabbit")
	if begun > 1 {
		t.Errorf("%d large requests began at once", begun)
	}
}

func TestAReaderCanSayThatItWillTakeLong(t *testing.T) {
	c, entered, release := held()
	c.Limits.Workers = 1
	read := c.Read
	c.Read = func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
		if err := server.ExpectLong(ctx); err != nil {
			return nil, err
		}
		return read(ctx, file, raw)
	}
	url := start(t, c)
	first := later(t.Context(), url+"/v1/ask", heldQuestion)
	<-entered
	second := later(t.Context(), url+"/v1/ask", heldQuestion+" ")
	awaitMetric(t, url, "p3_requests_admitted 2")
	passLight(t, url)
	extra := len(entered)
	close(release)
	(<-first).expect(t, 200, "rabbit")
	(<-second).expect(t, 200, "rabbit")
	if extra > 0 {
		t.Error("two long reads ran at once")
	}
}
