package main

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

func TestPixelsToAnswerOnTheCommandLine(t *testing.T) {
	drawn.NeedTesseract(t)
	dir := t.TempDir()
	picture := write(dir, "chain.png", drawn.Chain)
	contains(t, succeed(t, "ask", question, "--env", picture), "value: {hawk}")
	typed := succeed(t, "view", "--env", picture, "--typed")
	contains(t, typed, "\ngrass -> mouse", "\nmouse -> hawk")
	corrected := write(dir, "chain.txt", strings.ReplaceAll(typed, "hawk", "owl"))
	contains(t, succeed(t, "ask", question, "--env", corrected), "The owl eats the mouse.")

	write(dir, "questions.jsonl",
		fmt.Sprintf(`{"picture": "chain.png", "text": %q, "options": ["grass", "hawk"], "answer": 1}`, question))
	set := filepath.Join(t.TempDir(), "set")
	succeed(t, "import", dir, "--out", set)
	contains(t, succeed(t, "eval", "--data", set, "--json"), `"correct": 1`)
}

func TestPixelsToAnswerInThePlayground(t *testing.T) {
	drawn.NeedTesseract(t)
	p := browser(t)
	p.open(serve(t, self()))
	p.upload(write(t.TempDir(), "chain.png", drawn.Chain))
	p.await(`!document.querySelector("#seen").hidden || !document.querySelector("#file-error").hidden`)
	if refusal := p.evaluate(`document.querySelector("#file-error").textContent`); refusal != "" {
		t.Fatal(refusal)
	}
	p.await(`document.querySelectorAll("#overlay .arrow").length === 2`)
	p.ask("What does the hawk eat?", "eats the mouse")
}

// bring drops a picture on the page or pastes it, as event says.
func (p page) bring(event, name, content string) {
	p.evaluate(fmt.Sprintf(`{
		const data = new DataTransfer();
		data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
		const event = %q === "drop" ? new DragEvent("drop", options) : new ClipboardEvent("paste", options);
		String(document.body.dispatchEvent(event));
	}`, base64.StdEncoding.EncodeToString([]byte(content)), name, event))
}

// studio is a server whose reader finds the same chain in every picture, once it is let.
type studio struct {
	url     string
	let     chan struct{}
	uploads atomic.Int32
	handler atomic.Pointer[http.Handler]
}

func newStudio(t *testing.T) *studio {
	s := &studio{let: make(chan struct{})}
	s.restart()
	served := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > int64(len(drawn.Chain)) {
			s.uploads.Add(1)
		}
		(*s.handler.Load()).ServeHTTP(w, r)
	}))
	t.Cleanup(served.Close)
	s.url = served.URL
	return s
}

func (s *studio) restart() {
	d := foodweb.DomainWith(func(ctx context.Context, file string, _ []byte) (*diagram.Reading, error) {
		select {
		case <-s.let:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		labels := [3]string{"grass", "mouse", markup}
		if file == "blurred.png" {
			return drawn.Reading(labels, 0.4, 0.3), nil
		}
		return drawn.Reading(labels, 0.99, 0.85), nil
	})
	config := server.Config{Model: must(d.LoadModel("")), Examples: d.Examples, Limits: server.DefaultLimits()}
	config.Read, config.Write, config.Limits.Timeout = d.ParseEnvironment, d.WriteEnvironment, patience
	s.handler.Store(new(must(server.Handler(config))))
}

func TestPlaygroundDrawsAPicturesReadingAndTakesCorrections(t *testing.T) {
	s := newStudio(t)
	p := browser(t)
	p.open(s.url)
	p.upload(write(t.TempDir(), "chain.png", drawn.Chain))
	p.shows("#reading-file", "Reading chain.png")
	p.fill("#question", question)
	p.click("#ask .primary") // it must not drop the picture
	close(s.let)
	p.answers(markup)
	p.await(`document.querySelector("#reading-file").hidden &&
		document.querySelectorAll("#overlay .label").length === 3 &&
		document.querySelectorAll("#overlay .arrow").length === 2 &&
		document.querySelectorAll("#overlay .arrow.unsure").length === 1 &&
		document.querySelector("#overlay").textContent.includes("<i class") && !document.querySelector(".injected")`)
	// The page's policy must let the picture load.
	p.evaluate(`window.probe = new Image(); probe.src = document.querySelector("#overlay image").href.baseVal; ""`)
	p.await(`probe.naturalWidth === 484`)
	p.shows("#notes", "Unsure links")
	p.accessible()

	p.ask("What does the mouse eat?", "eats the grass")
	if s.uploads.Load() != 1 {
		t.Errorf("the picture was sent %d times", s.uploads.Load())
	}
	s.restart()
	p.ask(question, markup)
	p.reload()
	p.answers(markup)

	p.pick("mouse")
	p.click(`[aria-label="Reverse: mouse eats grass"]`)
	p.answers("grass")
	name, text := p.save()
	if name != "chain.txt" {
		t.Errorf("saved as %q", name)
	}
	contains(t, text, "mouse -> grass")

	p.click("#edit")
	p.await(`document.querySelector("#source").value.includes("mouse -> grass")`)
	p.fill("#source", text+"mouse -> stoat\n")
	p.answers("stoat")
	p.await(`!document.querySelector("#seen").hidden`)
}

func TestPlaygroundTakesADropAndAPaste(t *testing.T) {
	s := newStudio(t)
	close(s.let)
	p := browser(t)
	p.open(s.url)
	p.fill("#question", question)
	p.bring("drop", "chain.png", drawn.Chain)
	p.answers(markup)
	p.bring("paste", "blurred.png", drawn.Tea)
	p.shows("#question-error", "too doubtful")
	p.shows("#notes .doubt", "Too doubtful")
	p.has("#answer.pending")
	p.click("#notes button")
	p.has("#answer:not(.pending)")
}
