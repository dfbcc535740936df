package server_test

import (
	"context"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
)

const heldQuestion = `{"text": "what eats grass", "environment": "rabbit eats grass"}`

// held makes each request with an inline environment wait, as if computing, until release is closed.
func held() (c server.Config, entered, release chan struct{}) {
	c, entered, release = config(), make(chan struct{}, 10), make(chan struct{})
	read := c.Read
	c.Read = func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
		if file == "environment" {
			entered <- struct{}{}
			<-release
		}
		return read(ctx, file, raw)
	}
	return c, entered, release
}

func later(ctx context.Context, url, body string) <-chan response {
	done := make(chan response, 1)
	go func() { done <- send(ctx, url, body) }()
	return done
}

// eventually waits for something that happens on the server's own time.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for range 6000 {
		if happened() {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Fatalf("never saw %s", what)
}

func awaitMetric(t *testing.T, url, line string) {
	t.Helper()
	eventually(t, line, func() bool {
		return strings.Contains(send(t.Context(), url+"/metrics", "").body, "\n"+line+"\n")
	})
}

func TestTheTimeoutIsKeptEvenIfTheReaderIgnoresIt(t *testing.T) {
	c, _, release := held()
	c.Limits.Timeout = 500 * time.Millisecond
	url := start(t, c)
	send(t.Context(), url+"/v1/ask", heldQuestion).expect(t, 504, "--timeout")
	awaitMetric(t, url, "p3_requests_computing 1")
	close(release)
	awaitMetric(t, url, "p3_requests_admitted 0")
}

func TestTheReaderGetsTheRequestsContext(t *testing.T) {
	c := config()
	c.Examples = nil
	c.Limits.Timeout = 500 * time.Millisecond
	c.Read = func(ctx context.Context, _ string, _ []byte) (*world.Env, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	url := start(t, c)
	send(t.Context(), url+"/v1/view", `{"environment": "x"}`).expect(t, 504, "--timeout")
	awaitMetric(t, url, "p3_requests_computing 0")
}

func TestAPanicFailsOnlyItsRequest(t *testing.T) {
	var logged strings.Builder
	c := config()
	c.Examples = nil
	c.Log = log.New(&logged, "", 0)
	c.Limits.Workers = 1
	c.Read = func(context.Context, string, []byte) (*world.Env, error) { panic("a broken reader") }
	url := start(t, c)
	for range 3 {
		send(t.Context(), url+"/v1/ask", heldQuestion).expect(t, 500, "log")
	}
	if strings.Count(logged.String(), "a broken reader") != 3 {
		t.Error(logged.String())
	}
}

func TestRepliesAreBounded(t *testing.T) {
	one := send(t.Context(), start(t, config())+"/v1/ask", question).body
	c := config()
	c.Limits.ReplyBytes = int64(2 * len(one))
	url := start(t, c)
	send(t.Context(), url+"/v1/batch", `{"questions": `+repeated(question, 1)+`}`).expect(t, 200, one)
	send(t.Context(), url+"/v1/batch", `{"questions": `+repeated(question, 2)+`}`).expect(t, 400, "--max-reply-bytes")
	send(t.Context(), url+"/v1/ask", `{"text": "what eats mice", "explain": true}`).expect(t, 400, "--max-reply-bytes")
	c.Limits.ReplyBytes = int64(len(send(t.Context(), start(t, config())+"/v1/view", `{}`).body) / 2)
	send(t.Context(), start(t, c)+"/v1/view", `{}`).expect(t, 400, "--max-reply-bytes")
}

func TestSizeLimits(t *testing.T) {
	c := config()
	c.Limits.Bytes = 200
	c.Limits.Batch = 1
	url := start(t, c)
	send(t.Context(), url+"/v1/ask", question+strings.Repeat(" ", 200)).expect(t, 413, "--max-bytes")
	send(t.Context(), url+"/v1/batch", `{"questions": [`+question+`,`+question+`]}`).expect(t, 400, "--max-batch")
}

func TestOverloadIsRefusedWithoutWaiting(t *testing.T) {
	c, entered, release := held()
	c.Limits.Workers, c.Limits.Queue = 1, 1
	url := start(t, c)
	first := later(t.Context(), url+"/v1/ask", heldQuestion)
	<-entered
	second := later(t.Context(), url+"/v1/ask", heldQuestion)
	awaitMetric(t, url, "p3_requests_admitted 2")
	refused := send(t.Context(), url+"/v1/ask", question)
	health := send(t.Context(), url+"/healthz", "")
	close(release)
	if refused.expect(t, 503, "busy").header.Get("Retry-After") == "" {
		t.Errorf("got the headers %v", refused.header)
	}
	health.expect(t, 200, "ok")
	(<-first).expect(t, 200, "rabbit")
	(<-second).expect(t, 200, "rabbit")
}

func TestADroppedRequestStopsComputing(t *testing.T) {
	for call, body := range map[string]string{
		"ask":   heldQuestion,
		"batch": `{"questions": [` + heldQuestion + `,` + heldQuestion + `]}`,
	} {
		c, entered, release := held()
		handler := must(server.Handler(c))
		s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			context.AfterFunc(r.Context(), func() { close(release) })
			handler.ServeHTTP(w, r)
		}))
		ctx, drop := context.WithCancel(t.Context())
		later(ctx, s.URL+"/v1/"+call, body)
		<-entered
		drop()
		s.Close()
		metrics := httptest.NewRecorder()
		handler.ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "http://localhost/metrics", nil))
		if len(entered) > 0 || !strings.Contains(metrics.Body.String(), `code="499"} 1`) {
			t.Errorf("%s went on after its client left:\n%s", call, metrics.Body)
		}
	}
}

func TestShutdownLetsRequestsFinish(t *testing.T) {
	c, entered, release := held()
	listener, stopped := must(net.Listen("tcp", "127.0.0.1:0")), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() { stopped <- server.Serve(ctx, listener, must(server.Handler(c)), time.Minute) }()
	url := "http://" + listener.Addr().String()
	answer := later(t.Context(), url+"/v1/ask", heldQuestion)
	<-entered
	for stop(); send(t.Context(), url+"/healthz", "").status != 0; {
		time.Sleep(time.Millisecond)
	}
	close(release)
	(<-answer).expect(t, 200, "rabbit")
	if err := <-stopped; err != nil {
		t.Fatal(err)
	}
}
