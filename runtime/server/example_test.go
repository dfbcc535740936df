package server_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/theory/foodweb"
)

// The handler can be mounted in a program's own server, or passed to Serve.
func ExampleHandler() {
	domain := foodweb.Domain()
	m, err := domain.LoadModel("")
	if err != nil {
		log.Fatal(err)
	}
	handler, err := server.Handler(server.Config{
		Model:  m,
		Read:   domain.ParseEnvironment,
		Limits: server.DefaultLimits(),
	})
	if err != nil {
		log.Fatal(err)
	}
	s := httptest.NewServer(handler)
	defer s.Close()

	const request = `{"text": "What eats the vole?", "environment": "vole eats clover\nowl eats vole"}`
	response, err := http.Post(s.URL+"/v1/ask", "application/json", strings.NewReader(request))
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct{ Denotation []string }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		log.Fatal(err)
	}
	fmt.Println(response.Status, answer.Denotation)
	// Output: 200 OK [owl]
}
