// Package server answers questions over HTTP, and serves the playground.
//
// A request's Host and Origin are checked first, so that a page on another site cannot reach a server on loopback.
// A call then takes a place in a bounded queue, and computes in a short turn. If it outlasts that, it moves to a lane
// for long work, so that it holds up no light request. One timeout covers its upload, its wait and its work, and the
// bodies of all requests and replies share one allowance of memory. So a server that is overloaded refuses, in JSON
// like every other error, and does not grow.
//
// It reads no file: an environment comes in the request, or is one of its examples. The latest environments and
// replies are kept, under digests of the bytes that they came from. Later requests may send a picture's in its place.
package server

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"io/fs"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/p3-lang/p3/runtime/internal/drawing"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// Config is what a server is made of.
type Config struct {
	// Model answers every question. Its weights must not change, since replies are kept.
	Model *model.Model
	// Examples are environment files that requests can name. The first is the default.
	Examples []machine.Source
	// Opens names the example that the playground opens on, if that is not the first.
	Opens string
	// HidesTexts keeps the examples' files on the server. They can still be viewed, and asked about.
	HidesTexts bool
	// Read reads the bytes of an environment file, and should stop when ctx ends. It may be called twice for one
	// request, or not at all if it has read the same before.
	// By default it takes the theory's own JSON, and pictures if the theory reads them.
	Read func(ctx context.Context, file string, raw []byte) (*world.Env, error)
	// Write, if set, turns a view into the text of a file that Read takes. Without it, a picture is saved as JSON.
	Write func(view *model.View) string
	// Limits must all be set; start from DefaultLimits.
	Limits Limits
	// Hosts are the names, besides loopback's, that a request's Host and Origin may have.
	Hosts []string
	// AnyHost turns off the check of Host and Origin.
	AnyHost bool
	// Log gets the stack of a request that panics. By default it is the standard logger.
	Log *log.Logger
}

type server struct {
	Config
	examples map[string]*world.Env
	// A request is in admitted while it waits or computes.
	admitted     chan struct{}
	turns        *turns
	environments *recent[digest, *world.Env]
	replies      *recent[digest, string]
	memory       *memory
	pictures     *pictures
	metrics      *metrics
}

//go:embed playground
var playground embed.FS

// Handler returns the API and the playground.
func Handler(c Config) (http.Handler, error) {
	s, err := newServer(c)
	if err != nil {
		return nil, err
	}
	hosts, err := newHosts(c.Hosts)
	if err != nil {
		return nil, err
	}
	routes, err := s.routes()
	if err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		err := hosts.check(r)
		if err != nil && !c.AnyHost {
			refusal(http.StatusForbidden, "%v", err).ServeHTTP(w, r)
			return
		}
		routes.ServeHTTP(w, r)
	}), nil
}

func newServer(c Config) (*server, error) {
	if !c.Limits.valid() {
		return nil, errors.New("the server's limits must be positive")
	}
	s := &server{
		Config:       c,
		examples:     map[string]*world.Env{},
		admitted:     make(chan struct{}, c.Limits.Workers+c.Limits.Queue),
		turns:        newTurns(c.Limits),
		environments: newRecent[digest, *world.Env](c.Limits.KeptBytes - c.Limits.keptReplyBytes()),
		replies:      newRecent[digest, string](c.Limits.keptReplyBytes()),
		memory:       &memory{most: c.Limits.heldBytes()},
		pictures:     newPictures(c.Limits),
	}
	s.metrics = newMetrics(s)
	s.Log = cmp.Or(s.Log, log.Default())
	if s.Read == nil {
		s.Read = s.readAsDeclared
	}
	for _, example := range c.Examples {
		env, err := s.Read(context.Background(), example.Name, []byte(example.Text))
		if err != nil {
			return nil, err
		}
		s.examples[example.Name] = env
	}
	return s, nil
}

func (s *server) readAsDeclared(ctx context.Context, file string, raw []byte) (*world.Env, error) {
	theory := s.Model.Theory
	if theory.ReadPicture != nil && files.IsPicture(raw) {
		return theory.ReadPicture(ctx, theory.Schema, file, raw)
	}
	content, err := files.Decode(file, raw)
	if err != nil {
		return nil, err
	}
	return theory.Schema.Parse(file, content)
}

func (s *server) routes() (http.Handler, error) {
	page, err := fs.Sub(playground, "playground")
	if err != nil {
		return nil, err
	}
	theory, err := encode(s.describe())
	if err != nil {
		return nil, err
	}
	api, err := s.openAPI()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/ask", s.call("ask", (*job).ask))
	mux.Handle("POST /v1/batch", s.call("batch", (*job).batch))
	mux.Handle("POST /v1/view", s.call("view", (*job).view))
	mux.Handle("POST /v1/suggest", s.call("suggest", (*job).suggest))
	mux.Handle("GET /v1/theory", reply{status: http.StatusOK, body: theory})
	mux.HandleFunc("/v1/{call}", misdirected)
	mux.Handle("GET /openapi.json", reply{status: http.StatusOK, body: api})
	mux.Handle("GET /healthz", reply{status: http.StatusOK, body: `{"status":"ok"}`})
	mux.Handle("GET /metrics", s.metrics.handler)
	mux.Handle("GET /{$}", http.FileServerFS(page))
	mux.Handle("GET /{file}", http.FileServerFS(page))
	mux.Handle("GET /drawing/{file}", http.StripPrefix("/drawing", http.FileServerFS(drawing.Files())))
	return mux, nil
}

var methods = map[string]string{
	"ask": http.MethodPost, "batch": http.MethodPost, "view": http.MethodPost, "suggest": http.MethodPost,
	"theory": http.MethodGet,
}

// misdirected answers a call to the API that no route took, in JSON like every other error.
func misdirected(w http.ResponseWriter, r *http.Request) {
	method := methods[r.PathValue("call")]
	if method == "" {
		refusal(http.StatusNotFound, "no such call; /openapi.json lists them").ServeHTTP(w, r)
		return
	}
	w.Header().Set("Allow", method)
	refusal(http.StatusMethodNotAllowed, "this call takes %s", method).ServeHTTP(w, r)
}

// Serve answers on listener until ctx ends, and then lets the requests in hand finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, timeout time.Duration) error {
	s := &http.Server{
		Handler:        handler,
		ReadTimeout:    max(timeout, time.Second),
		WriteTimeout:   timeout + writeTime(timeout),
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
	stopped := make(chan error, 1)
	go func() { stopped <- s.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		return s.Shutdown(context.WithoutCancel(ctx))
	}
}
