package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/server"
)

func visit(handler http.Handler, host, origin string) response {
	r := httptest.NewRequest(http.MethodPost, "/v1/ask", strings.NewReader(question))
	r.Host = host
	if origin != "" {
		r.Header.Set("Origin", origin)
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return response{w.Code, w.Header(), w.Body.String()}
}

func TestOnlyKnownHostsAndOriginsAreServed(t *testing.T) {
	c := config()
	c.Hosts = []string{"QA.example.org:443"}
	handler := must(server.Handler(c))
	for _, host := range []string{
		"localhost", "LocalHost:1", "localhost.:80", "127.0.0.1", "127.9.8.7:65535", "[::1]", "[::1]:8080",
		"qa.example.org", "qa.example.org:8443",
	} {
		visit(handler, host, "").expect(t, 200, "snake")
		visit(handler, "localhost", "https://"+host).expect(t, 200, "snake")
	}
	for _, host := range []string{
		"example.org", "localhost.example.org", "127.0.0.1.example.org:80", "notlocalhost", "192.0.2.1", "0.0.0.0",
		"[2001:db8::1]:80", "sub.qa.example.org", "localhost@example.org",
	} {
		visit(handler, host, "").expect(t, 403, "--allow-host")
		visit(handler, "localhost", "http://"+host).expect(t, 403, "Origin")
	}
	visit(handler, "localhost", "null").expect(t, 403, "Origin")
	c.AnyHost = true
	visit(must(server.Handler(c)), "example.org", "http://example.org").expect(t, 200, "snake")
}

func TestAHostIsANameAndNoURL(t *testing.T) {
	for _, name := range []string{"https://qa.example.org", "*.example.org", ""} {
		c := config()
		c.Hosts = []string{name}
		_, err := server.Handler(c)
		if err == nil {
			t.Errorf("%q was allowed", name)
		}
	}
}
