package server_test

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/p3-lang/p3/runtime/world"
)

func TestWhatIsKeptChangesNoReply(t *testing.T) {
	c := config()
	keeping := start(t, c)
	c.Limits.KeptBytes = 0
	fresh := start(t, c)
	sources := []string{
		`"environment": ` + c.Examples[0].Text,
		`"environment": "owl eats mouse"`,
		`"environment": "fox eats mouse"`,
		`"file": ` + file("a.txt", "owl eats"),
		`"file": ` + file("b.txt", "owl eats"),
	}
	const force = `"force": [{"predicate": "organism", "args": ["mouse"], "value": false}], `
	requests := []struct{ call, fields string }{
		{"view", ""},
		{"suggest", ""},
		{"ask", `"text": "what eats the mouse", "why": true, `},
		{"ask", `"text": "what eats the mouse", ` + force},
		{"ask", `"text": "what eats the mouse", `},
		{"ask", `"text": "which are herbivores", "explain": true, `},
	}
	for _, source := range sources {
		for _, r := range requests {
			body := "{" + r.fields + source + "}"
			want := send(t.Context(), fresh+"/v1/"+r.call, body)
			for range 2 {
				got := send(t.Context(), keeping+"/v1/"+r.call, body)
				if got.status != want.status || got.body != want.body {
					t.Errorf("%s %.100s:\n got %.300s\nwant %.300s", r.call, body, got.body, want.body)
				}
			}
		}
	}
	awaitMetric(t, keeping, "p3_repeated_requests_total 18")
	awaitMetric(t, fresh, "p3_kept_bytes 0")
}

func TestTheLatestEnvironmentsAreKeptWithinTheLimit(t *testing.T) {
	var reads atomic.Int32
	c := config()
	c.Examples = nil
	c.Limits.KeptBytes = 100_000
	read := c.Read
	c.Read = func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
		reads.Add(1)
		return read(ctx, file, raw)
	}
	url := start(t, c)
	isRead := func(web int, form string) bool {
		before := reads.Load()
		body := fmt.Sprintf(`{"environment": "owl%d eats mouse", "logical_form": %q}`, web, form)
		send(t.Context(), url+"/v1/ask", body).expect(t, 200, fmt.Sprint("owl", web))
		return reads.Load() > before
	}
	for web := range 30 {
		isRead(web, "entities")
	}
	if isRead(29, "consumer") || !isRead(0, "consumer") {
		t.Error("the latest should be kept, and the first forgotten")
	}
	metrics := send(t.Context(), url+"/metrics", "").body
	kept := must(strconv.ParseFloat(regexp.MustCompile(`\np3_kept_bytes (.*)`).FindStringSubmatch(metrics)[1], 64))
	if kept > float64(c.Limits.KeptBytes) {
		t.Errorf("%v bytes are kept", kept)
	}
}
