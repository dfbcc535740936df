package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// post sends the start of a body of some length, and reads nothing.
func post(t *testing.T, url string, length int, start string) net.Conn {
	conn := must(net.Dial("tcp", strings.TrimPrefix(url, "http://")))
	t.Cleanup(func() { conn.Close() })
	check(conn.SetDeadline(time.Now().Add(time.Minute)))
	must(fmt.Fprintf(conn, "POST /v1/batch HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", length, start))
	return conn
}

func receive(conn net.Conn) response {
	r, err := http.ReadResponse(bufio.NewReader(conn), nil)
	check(err)
	defer r.Body.Close()
	return response{r.StatusCode, r.Header, string(must(io.ReadAll(r.Body)))}
}

func TestStalledUploadsKeepNoOneOut(t *testing.T) {
	c := config()
	c.Limits.Timeout = time.Minute
	c.Limits.Workers = 1
	url := start(t, c)
	for range 140 {
		post(t, url, 4<<20, "{")
	}
	awaitMetric(t, url, "p3_held_bytes 140")
	awaitMetric(t, url, "p3_requests_admitted 0")
	send(t.Context(), url+"/v1/ask", question).expect(t, 200, "snake")
}

func TestAStalledUploadTimesOut(t *testing.T) {
	c := config()
	c.Limits.Timeout = 100 * time.Millisecond
	url := start(t, c)
	receive(post(t, url, 100, "{")).expect(t, 408, "--timeout")
	awaitMetric(t, url, `p3_requests_total{call="batch",code="408"} 1`)
	awaitMetric(t, url, "p3_held_bytes 0")
}

func TestAnAbandonedUploadIsTheClientsDoing(t *testing.T) {
	url := start(t, config())
	check(post(t, url, 100, "{").Close())
	awaitMetric(t, url, `p3_requests_total{call="batch",code="499"} 1`)
}

func TestFullMemoryCutsOffTheOldestUpload(t *testing.T) {
	c := config()
	c.Limits.Timeout = time.Minute
	c.Limits.Bytes = 1000
	c.Limits.ReplyBytes = 5000
	url := start(t, c)
	var stalled []net.Conn
	for i := range 16 {
		stalled = append(stalled, post(t, url, 1000, strings.Repeat(" ", 999)))
		awaitMetric(t, url, fmt.Sprint("p3_held_bytes ", 999*(i+1)))
	}
	reply := send(t.Context(), url+"/v1/ask", question).expect(t, 200, "snake")
	receive(stalled[0]).expect(t, 503, "busy")
	kept := (16*1000 - len(reply.body)) / 999 // no more are cut off than the reply needs room for
	awaitMetric(t, url, fmt.Sprint("p3_held_bytes ", 999*kept))
}

func TestASlowReaderHoldsNoPlace(t *testing.T) {
	c := config()
	c.Limits.Timeout = time.Minute
	c.Limits.Workers = 1
	c.Limits.Queue = 0
	url := start(t, c)
	// The reply is larger than the buffers of a connection.
	long := fmt.Sprintf(`{"logical_form": "[%s]"}`, strings.Repeat("entities, ", 200))
	web := strings.Repeat("a", 60) + " eats " + strings.Repeat("b", 60)
	body := fmt.Sprintf(`{"environment": %q, "questions": %s}`, web, repeated(long, 200))
	slow := post(t, url, len(body), body)
	awaitMetric(t, url, `p3_requests_total{call="batch",code="200"} 1`)
	send(t.Context(), url+"/v1/ask", question).expect(t, 200, "snake")
	if strings.Contains(send(t.Context(), url+"/metrics", "").body, "p3_held_bytes 0\n") {
		t.Error("the reply was not waiting for its reader")
	}
	receive(slow).expect(t, 200, "aaa")
}
