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
type computation func(ctx context.Context, request jsonin.Node) (string, error)

// statusClientLeft keeps dropped requests apart from timeouts in the metrics.
const statusClientLeft = 499

// call takes a request through its upload, its wait, its computation and its reply. Only the middle two
// hold a place in the queue, since the others go at the client's pace.
func (s *server) call(name string, compute computation) http.HandlerFunc {
	seconds := s.metrics.seconds.WithLabelValues(name)
	s.metrics.requests.WithLabelValues(name, "200") // a series that starts at 0 has a rate from the first request
	return func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		result := s.receive(w, r, began.Add(s.Limits.Timeout), compute)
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

func (s *server) receive(w http.ResponseWriter, r *http.Request, deadline time.Time, compute computation) reply {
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
	return s.inTurn(ctx, body, compute)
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

// inTurn computes when a worker is free. It returns when ctx ends even if the work has yet to notice,
// but the work keeps its place until it does, so that no more runs at once than the limits allow.
func (s *server) inTurn(ctx context.Context, body []byte, compute computation) reply {
	select {
	case s.admitted <- struct{}{}:
	default:
		return busy()
	}
	select {
	case s.computing <- struct{}{}:
	case <-ctx.Done():
		<-s.admitted
		return s.ended(ctx)
	}
	done := make(chan reply, 1)
	go func() {
		result := s.work(ctx, body, compute)
		<-s.computing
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

func (s *server) work(ctx context.Context, body []byte, compute computation) (result reply) {
	defer func() {
		fault := recover()
		if fault != nil {
			s.Log.Printf("a request panicked: %v\n%s", fault, debug.Stack())
			result = refusal(http.StatusInternalServerError, "the server failed on this request; its log says why")
		}
	}()
	content, err := files.Decode("request", body)
	if err != nil {
		return refusal(http.StatusBadRequest, "%v", err)
	}
	encoded, err := compute(ctx, jsonin.Parse(files.Line{File: "request", Number: 1, Text: content}))
	switch {
	case ctx.Err() != nil:
		return s.ended(ctx)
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
