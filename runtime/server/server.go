// Package server answers questions over HTTP, and serves the playground.
// It reads no file: an environment comes in the request, or is an embedded example.
package server

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/p3-lang/p3/runtime/files"
	"github.com/p3-lang/p3/runtime/jsonin"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/parallel"
	"github.com/p3-lang/p3/runtime/world"
)

// Limits bound what clients can ask of a server.
type Limits struct {
	Bytes int64
	Batch int
	// Timeout covers a request's wait and its work.
	Timeout time.Duration
	// Workers requests compute at once, and Queue more may wait. Any beyond that are refused.
	Workers, Queue int
}

// DefaultLimits suit a server on its own machine.
func DefaultLimits() Limits {
	return Limits{Bytes: 4 << 20, Batch: 1000, Timeout: 10 * time.Second, Workers: parallel.Threads(0), Queue: 128}
}

// Config is what a server is made of.
type Config struct {
	Model *model.Model
	// Examples are environment files that requests can name. The first is the default.
	Examples []machine.Source
	// Read reads the text of an environment file. By default it takes the theory's own JSON.
	Read   func(file, content string) (*world.Env, error)
	Limits Limits
}

type server struct {
	Config
	examples            map[string]*world.Env
	admitted, computing chan struct{}
	metrics             *metrics.Set
}

var (
	//go:embed playground
	playground embed.FS
	//go:embed openapi.json
	openAPI []byte
)

// Handler returns the API and the playground.
func Handler(c Config) (http.Handler, error) {
	if c.Read == nil {
		c.Read = c.Model.Theory.Schema.Parse
	}
	if l := c.Limits; l.Bytes < 1 || l.Batch < 1 || l.Timeout <= 0 || l.Workers < 1 || l.Queue < 0 {
		return nil, errors.New("the server's limits must be positive")
	}
	s := &server{c, map[string]*world.Env{}, make(chan struct{}, c.Limits.Workers+c.Limits.Queue), make(chan struct{}, c.Limits.Workers), metrics.NewSet()}
	page, err := fs.Sub(playground, "playground")
	for i := 0; i < len(c.Examples) && err == nil; i++ {
		s.examples[c.Examples[i].Name], err = c.Read(c.Examples[i].Name, c.Examples[i].Text)
	}
	if err != nil {
		return nil, err
	}
	s.metrics.NewGauge("p3_requests_admitted", func() float64 { return float64(len(s.admitted)) })
	s.metrics.NewGauge("p3_requests_computing", func() float64 { return float64(len(s.computing)) })
	mux := http.NewServeMux()
	mux.Handle("POST /v1/ask", call(s, "ask", s.ask))
	mux.Handle("POST /v1/batch", call(s, "batch", s.batch))
	mux.Handle("POST /v1/view", call(s, "view", s.view))
	mux.HandleFunc("GET /v1/theory", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, s.describe()) })
	mux.HandleFunc("/v1/{call}", misdirected)
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, json.RawMessage(openAPI)) })
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]string{"status": "ok"})
	})
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		s.metrics.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
	})
	mux.Handle("GET /{$}", http.FileServerFS(page))
	mux.Handle("GET /{file}", http.FileServerFS(page))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	}), nil
}

// statusClientLeft keeps dropped requests apart from timeouts in the metrics.
const statusClientLeft = 499

// misdirected answers a call to the API that no route took, in JSON like every other error.
func misdirected(w http.ResponseWriter, r *http.Request) {
	method := map[string]string{"ask": http.MethodPost, "batch": http.MethodPost, "view": http.MethodPost, "theory": http.MethodGet}[r.PathValue("call")]
	if method == "" {
		reply(w, http.StatusNotFound, problem{"no such call; /openapi.json lists them"})
		return
	}
	w.Header().Set("Allow", method)
	reply(w, http.StatusMethodNotAllowed, problem{"this call takes " + method})
}

// problem is the body of every error.
type problem struct {
	Error string `json:"error"`
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

// call measures a computation, and wraps it in the limits on concurrent work, size and time.
func call[T any](s *server, name string, compute func(context.Context, jsonin.Node) (T, error)) http.HandlerFunc {
	seconds := s.metrics.NewPrometheusHistogramExt(fmt.Sprintf("p3_request_duration_seconds{call=%q}", name), metrics.ExponentialBuckets(0.0005, 2, 15))
	return func(w http.ResponseWriter, r *http.Request) {
		defer seconds.UpdateDuration(time.Now())
		var result T
		status, err := s.admit(w, r, func(ctx context.Context, request files.Line) (err error) {
			result, err = compute(ctx, jsonin.Parse(request))
			return err
		})
		if s.metrics.GetOrCreateCounter(fmt.Sprintf(`p3_requests_total{call=%q,code="%d"}`, name, status)).Inc(); err != nil {
			reply(w, status, problem{err.Error()})
		} else {
			reply(w, status, result)
		}
	}
}

func (s *server) admit(w http.ResponseWriter, r *http.Request, work func(context.Context, files.Line) error) (status int, err error) {
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		w.Header().Set("Retry-After", "1")
		return http.StatusServiceUnavailable, errors.New("the server is busy; try again shortly")
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Limits.Timeout)
	defer cancel()
	request, err := s.read(w, r)
	if err == nil {
		err = s.inTurn(ctx, func() error { return work(ctx, request) })
	}
	switch tooLarge := (*http.MaxBytesError)(nil); {
	case err == nil:
		return http.StatusOK, nil
	case errors.As(err, &tooLarge):
		return http.StatusRequestEntityTooLarge, fmt.Errorf("the request has more than %d bytes; --max-bytes raises the limit", s.Limits.Bytes)
	case r.Context().Err() != nil:
		return statusClientLeft, errors.New("the client dropped the request")
	case ctx.Err() != nil:
		return http.StatusGatewayTimeout, fmt.Errorf("no answer within %v; --timeout raises the limit", s.Limits.Timeout)
	}
	return http.StatusBadRequest, err
}

func (s *server) read(w http.ResponseWriter, r *http.Request) (request files.Line, err error) {
	request = files.Line{File: "request", Number: 1}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, s.Limits.Bytes))
	if err == nil {
		request.Text, err = files.Decode(request.File, body)
	}
	return request, err
}

func (s *server) inTurn(ctx context.Context, work func() error) error {
	select {
	case s.computing <- struct{}{}:
		defer func() { <-s.computing }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Serve answers on listener until ctx ends, and then lets the requests in hand finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, timeout time.Duration) error {
	s := &http.Server{Handler: handler, ReadHeaderTimeout: timeout, ReadTimeout: 2 * timeout, WriteTimeout: 3 * timeout, IdleTimeout: time.Minute}
	stopped := make(chan error, 1)
	go func() { stopped <- s.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		return s.Shutdown(context.WithoutCancel(ctx))
	}
}
