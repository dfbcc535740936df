package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
)

// A computation turns a request into the JSON of its reply.
type computation func(j *job, ctx context.Context, request jsonin.Node) (string, error)

// A job is the work on one request, during one turn.
type job struct {
	*server
	turn *turn
	// lostTurn is why the job could not go on after it had read a picture.
	lostTurn error
	// hasPicture says that the reply depends on which pictures the server has, and so cannot be kept.
	hasPicture bool
}

// statusClientLeft keeps dropped requests apart from timeouts in the metrics.
const statusClientLeft = 499

// call takes a request through its upload, its wait, its computation and its reply. Only the middle two
// hold a place in the queue, since the others go at the client's pace.
func (s *server) call(name string, compute computation) http.HandlerFunc {
	seconds := s.metrics.seconds.WithLabelValues(name)
	s.metrics.requests.WithLabelValues(name, "200") // a series that starts at 0 has a rate from the first request
	return func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		result := s.receive(w, r, began.Add(s.Limits.Timeout), func(ctx context.Context, body []byte) reply {
			return s.replyTo(ctx, name, body, compute)
		})
		// A writer with no connection behind it takes no deadlines, and needs none.
		connection := http.NewResponseController(w)
		_ = connection.SetWriteDeadline(time.Now().Add(writeTime(s.Limits.Timeout)))
		held := s.memory.hold(func() { _ = connection.SetWriteDeadline(time.Now()) })
		defer held.release()
		if result.status == http.StatusOK && held.grow(len(result.body)) != nil {
			result = busy()
		}
		seconds.Observe(time.Since(began).Seconds())
		s.metrics.requests.WithLabelValues(name, strconv.Itoa(result.status)).Inc()
		result.ServeHTTP(w, r)
	}
}

func (s *server) receive(
	w http.ResponseWriter, r *http.Request, deadline time.Time, replyTo func(context.Context, []byte) reply,
) reply {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(deadline)
	held := s.memory.hold(func() { _ = connection.SetReadDeadline(time.Now()) })
	defer held.release()
	bounded := http.MaxBytesReader(w, r.Body, s.Limits.Bytes)
	body, err := io.ReadAll(heldReader{from: bounded, held: held})
	err = errors.Join(err, held.arrive())
	if err != nil {
		w.Header().Set("Connection", "close")
		return s.failedUpload(err)
	}
	// Left in place, the deadline would end r's context as if the client had gone.
	_ = connection.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithDeadline(r.Context(), deadline)
	defer cancel()
	return replyTo(ctx, body)
}

func (s *server) failedUpload(err error) reply {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return refusal(http.StatusRequestEntityTooLarge,
			"the request has more than %d bytes; --max-bytes raises the limit", s.Limits.Bytes)
	case errors.Is(err, errNoRoom):
		return busy()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refusal(http.StatusRequestTimeout,
			"the request did not arrive within %v; --timeout raises the limit", s.Limits.Timeout)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return clientLeft()
	}
	return refusal(http.StatusBadRequest, "cannot read the request: %v", err)
}

// keptOverhead is about what it takes to keep a reply, beside its text.
const keptOverhead = 256

// replyTo keeps a reply for the next request with the same bytes. It would get the same: all work is repeatable.
func (s *server) replyTo(ctx context.Context, name string, body []byte, compute computation) reply {
	key := digestOf(name, body)
	if known, found := s.keptReply(key); found {
		return known
	}
	return s.inTurn(ctx, len(body), func(ctx context.Context, t *turn) reply {
		if known, found := s.keptReply(key); found { // another may have finished while this one waited
			return known
		}
		j := &job{server: s, turn: t}
		result := j.work(ctx, body, compute)
		if result.status == http.StatusOK && !j.hasPicture {
			s.replies.keep(key, result.body, int64(keptOverhead+len(result.body)))
		}
		return result
	})
}

func (s *server) keptReply(key digest) (reply, bool) {
	body, found := s.replies.find(key)
	if found {
		s.metrics.repeats.Inc()
	}
	return reply{status: http.StatusOK, body: body}, found
}

// inTurn works when a place is free. It returns when ctx ends even if the work has yet to notice,
// but the work keeps its place until it does, so that no more runs at once than the limits allow.
func (s *server) inTurn(ctx context.Context, bodyBytes int, work func(context.Context, *turn) reply) reply {
	select {
	case s.admitted <- struct{}{}:
	default:
		return busy()
	}
	done := make(chan reply, 1)
	go func() {
		result, err := s.turns.take(ctx, bodyBytes, work)
		if errors.Is(err, errNoRoom) {
			result = busy()
		} else if err != nil {
			result = s.ended(ctx)
		}
		<-s.admitted
		done <- result
	}()
	select {
	case result := <-done:
		return result
	case <-ctx.Done():
		return s.ended(ctx)
	}
}

func (j *job) work(ctx context.Context, body []byte, compute computation) (result reply) {
	defer func() {
		fault := recover()
		if fault != nil {
			j.Log.Printf("a request panicked: %v\n%s", fault, debug.Stack())
			result = refusal(http.StatusInternalServerError, "the server failed on this request; its log says why")
		}
	}()
	content, err := files.Decode("request", body)
	if err != nil {
		return refusal(http.StatusBadRequest, "%v", err)
	}
	encoded, err := compute(j, ctx, jsonin.Parse(files.Line{File: "request", Number: 1, Text: content}))
	switch {
	case ctx.Err() != nil:
		return j.ended(ctx)
	case j.lostTurn != nil:
		return busy()
	case errors.Is(err, errUnknownPicture):
		return refusal(http.StatusNotFound, "%v", err)
	case err != nil:
		return refusal(http.StatusBadRequest, "%v", err)
	}
	return reply{status: http.StatusOK, body: encoded}
}

// ended says why a request's context is over.
func (s *server) ended(ctx context.Context) reply {
	if errors.Is(ctx.Err(), context.Canceled) {
		return clientLeft()
	}
	return refusal(http.StatusGatewayTimeout, "no answer within %v; --timeout raises the limit", s.Limits.Timeout)
}

func busy() reply {
	return refusal(http.StatusServiceUnavailable, "the server is busy; try again shortly")
}

func clientLeft() reply { return refusal(statusClientLeft, "the client dropped the request") }
