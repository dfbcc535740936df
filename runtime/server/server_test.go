package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/theory/foodweb"
)

const question = `{"text": "what eats the mouse"}`

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func config() server.Config {
	d := foodweb.Domain()
	m := must(d.LoadModel(""))
	return server.Config{Model: m, Examples: d.Examples, Read: d.ParseEnvironment, Limits: server.DefaultLimits()}
}

func start(t *testing.T, c server.Config) string {
	s := httptest.NewServer(must(server.Handler(c)))
	t.Cleanup(s.Close)
	return s.URL
}

type response struct {
	status int
	header http.Header
	body   string
}

// send posts a body, or gets if there is none. A failed request has status 0.
func send(ctx context.Context, url, body string) response {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	r, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))))
	if err != nil {
		return response{body: err.Error()}
	}
	defer r.Body.Close()
	content := strings.TrimSpace(string(must(io.ReadAll(r.Body))))
	return response{status: r.StatusCode, header: r.Header, body: content}
}

func (r response) expect(t *testing.T, status int, part string) response {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, part) {
		t.Fatalf("got %d %.400s\nwant %d with %q", r.status, r.body, status, part)
	}
	if status == http.StatusOK {
		return r
	}
	if r.header.Get("Content-Type") != "application/json" || decode[struct{ Error string }](r.body).Error == "" {
		t.Fatalf("no JSON message in %s", r.body)
	}
	return r
}

func decode[T any](text string) (v T) {
	err := json.Unmarshal([]byte(text), &v)
	return must(v, err)
}

func TestAskEqualsTheGoAPI(t *testing.T) {
	c := config()
	url := start(t, c)
	for _, example := range c.Examples {
		env := must(c.Read(t.Context(), example.Name, []byte(example.Text)))
		q := model.Query{Text: "Which is a producer?", Options: []string{"grass", "algae"}, Env: env, Explain: true}
		var printed, compact bytes.Buffer
		check(command.PrintJSON(&printed, must(c.Model.Ask(t.Context(), q))))
		check(json.Compact(&compact, printed.Bytes()))
		want := compact.String()
		for _, where := range []string{
			fmt.Sprintf(`"example": %q`, example.Name),
			`"environment": ` + string(must(json.Marshal(example.Text))),
		} {
			body := `{"text": "Which is a producer?", "options": ["grass", "algae"], "explain": true, ` + where + `}`
			send(t.Context(), url+"/v1/ask", body).expect(t, 200, want)
		}
	}
}

func TestBatchAnswersAroundAFault(t *testing.T) {
	url := start(t, config())
	one := send(t.Context(), url+"/v1/ask", question).expect(t, 200, "snake").body
	body := `{"questions": [` + question + `, {"txet": "x"}, ` + question + `]}`
	r := send(t.Context(), url+"/v1/batch", body).expect(t, 200, "txet")
	answers := decode[struct{ Answers []json.RawMessage }](r.body).Answers
	if len(answers) != 3 || string(answers[0]) != one || string(answers[2]) != one {
		t.Fatal(r.body)
	}
}

func TestForcingChangesTheAnswer(t *testing.T) {
	url := start(t, config())
	for value, want := range map[string]bool{"true": true, "false": false} {
		fact := `{"predicate": "eats", "args": ["snake", "mouse"], "value": ` + value + `}`
		body := `{"text": "what eats the mouse", "force": [` + fact + `]}`
		r := send(t.Context(), url+"/v1/ask", body).expect(t, 200, "hawk")
		if slices.Contains(decode[struct{ Denotation []string }](r.body).Denotation, "snake") != want {
			t.Errorf("forced %s: %s", value, r.body)
		}
	}
}

func TestHealthAndMetrics(t *testing.T) {
	url := start(t, config())
	send(t.Context(), url+"/healthz", "").expect(t, 200, `"ok"`)
	send(t.Context(), url+"/v1/ask", question)
	send(t.Context(), url+"/v1/ask", "{")
	for _, line := range []string{
		`p3_requests_total{call="ask",code="200"} 1`, `p3_requests_total{call="ask",code="400"} 1`,
		"p3_requests_computing 0", `p3_request_duration_seconds_bucket{call="ask",le="0.0005"}`,
		"# HELP p3_requests_total ", "# TYPE p3_requests_total counter",
		"# HELP p3_request_duration_seconds ", "# TYPE p3_request_duration_seconds histogram",
		"# HELP p3_requests_admitted ", "# TYPE p3_requests_admitted gauge",
		"# HELP p3_requests_computing ", "# TYPE p3_requests_computing gauge", "# TYPE go_goroutines gauge",
	} {
		send(t.Context(), url+"/metrics", "").expect(t, 200, line)
	}
}

func TestMalformedRequests(t *testing.T) {
	url := start(t, config())
	for _, body := range []string{
		" ", "{", "[]", "null", "{}", question + "x", `{"text": 1}`, `{"text": ""}`,
		`{"text": "x", "optoins": []}`, `{"text": "x", "options": "a"}`, `{"text": "x", "explain": "yes"}`,
		`{"text": "x", "environment": 3}`, `{"text": "x", "environment": {"entities": 1}}`,
		`{"text": "x", "example": 3}`, `{"logical_form": "count("}`,
		`{"text": "x", "margin": -1}`, `{"text": "x", "margin": 2}`, `{"text": "x", "margin": "small"}`,
		`{"text": "x", "observe": "True"}`, `{"text": "x", "observe": ["count("]}`,
		`{"text": "x", "observe": ["1 + 1"]}`, `{"text": "x", "observe": ["1 == 2"]}`,
		`{"text": "x", "force": [{}]}`, `{"text": "x", "force": 1}`,
		`{"text": "x", "force": [{"predicate": "eats", "args": ["yeti", "mouse"], "value": true}]}`,
		`{"text": "x", "force": [{"predicate": "eats", "args": ["fox", "mouse"], "value": "maybe"}]}`,
	} {
		t.Run(body, func(t *testing.T) { send(t.Context(), url+"/v1/ask", body).expect(t, 400, "") })
	}
	send(t.Context(), url+"/v1/batch", `{"questions": []}`).expect(t, 400, "questions")
	send(t.Context(), url+"/v1/view", `[]`).expect(t, 400, "")
	send(t.Context(), url+"/v1/ask", "").expect(t, 405, "POST")
	send(t.Context(), url+"/v1/aks", question).expect(t, 404, "openapi.json")
}

func TestAPathIsNeverRead(t *testing.T) {
	url := start(t, config())
	path := filepath.Join(t.TempDir(), "web.txt")
	if err := os.WriteFile(path, []byte("quokka eats grass\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, field := range []string{"environment", "example"} {
		r := send(t.Context(), url+"/v1/view", fmt.Sprintf(`{%q: %q}`, field, path)).expect(t, 400, "")
		if strings.Contains(r.body, "quokka") {
			t.Errorf("%s was read: %s", field, r.body)
		}
	}
}

func jsonFields(of reflect.Type) (names []string) {
	for _, f := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func TestOpenAPIMatchesTheServer(t *testing.T) {
	url := start(t, config())
	api := decode[struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct {
			Schemas map[string]struct{ Properties map[string]json.RawMessage }
		}
	}](send(t.Context(), url+"/openapi.json", "").body)
	bodies := map[string]string{
		"/v1/ask":     question,
		"/v1/batch":   `{"questions": [` + question + `]}`,
		"/v1/view":    "{}",
		"/v1/suggest": "{}",
		"/v1/theory":  "",
		"/healthz":    "",
		"/metrics":    "",
	}
	if len(api.Paths) != len(bodies) {
		t.Errorf("the description has %v", slices.Sorted(maps.Keys(api.Paths)))
	}
	for path, body := range bodies {
		send(t.Context(), url+path, body).expect(t, 200, "")
		method := "post"
		if body == "" {
			method = "get"
		}
		if api.Paths[path][method] == nil {
			t.Errorf("%s is not described", path)
		}
	}
	for name, of := range map[string]reflect.Type{
		"Answer":      reflect.TypeFor[model.Answer](),
		"Explanation": reflect.TypeFor[model.Explanation](),
		"View":        reflect.TypeFor[model.View](),
		"Branch":      reflect.TypeFor[model.Branch](),
		"Derivation":  reflect.TypeFor[ccg.Derivation](),
	} {
		got := slices.Sorted(maps.Keys(api.Components.Schemas[name].Properties))
		want := jsonFields(of)
		if !slices.Equal(got, want) {
			t.Errorf("%s is described with %v, and has %v", name, got, want)
		}
	}
}
