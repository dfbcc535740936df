package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

// reading is a server that calls during for each picture that it reads. The file's name says how well that goes.
func reading(during func()) server.Config {
	d := foodweb.DomainWith(func(_ context.Context, file string, _ []byte) (*diagram.Reading, error) {
		during()
		labels := [3]string{"grass", "mouse", "owl"}
		switch file {
		case "blurred.png":
			return drawn.Reading(labels, 0.4, 0.3), nil
		case "cat.png":
			return nil, errors.New("cat.png: no diagram")
		}
		return drawn.Reading(labels, 0.99, 0.85), nil
	})
	c := config()
	c.Read, c.Write = d.ParseEnvironment, d.WriteEnvironment
	return c
}

// picture is a request's field with a picture. Those with another number have other bytes.
func picture(name string, number int) string {
	return `"file": ` + file(name, fmt.Sprint(drawn.Chain, number))
}

func askAbout(source string) string { return `{"text": "what eats the mouse", ` + source + `}` }

type pictureView struct {
	Picture world.Picture
	Typed   string
}

// viewed sends a picture, and returns its view and the field that stands for it from then on.
func viewed(t *testing.T, url, source string) (pictureView, string) {
	t.Helper()
	view := decode[pictureView](send(t.Context(), url+"/v1/view", "{"+source+"}").expect(t, 200, `"picture"`).body)
	return view, `"picture": ` + quoted(view.Picture.ID)
}

func TestAPictureIsReadOnce(t *testing.T) {
	var reads atomic.Int32
	url := start(t, reading(func() { reads.Add(1) }))
	view, byID := viewed(t, url, picture("web.png", 0))
	if p := view.Picture; p.Width != 484 || len(p.Arrows[1].Path) != 2 || p.Arrows[0].Unsure || !p.Arrows[1].Unsure {
		t.Errorf("got %+v", p)
	}
	for _, source := range []string{byID, picture("copy.png", 0), `"environment": ` + quoted(view.Typed)} {
		send(t.Context(), url+"/v1/ask", askAbout(source)).expect(t, 200, `"denotation":["owl"]`)
	}
	send(t.Context(), url+"/v1/batch", `{"questions": [`+question+`], `+byID+`}`).expect(t, 200, `["owl"]`)
	if _, again := viewed(t, url, byID); again != byID || reads.Load() != 1 {
		t.Errorf("read it %d times, and called it %s and %s", reads.Load(), byID, again)
	}
	send(t.Context(), url+"/v1/ask", askAbout(byID+`, "example": "pond.txt"`)).expect(t, 400, "only one of")
}

func TestThePictureUsedLongestAgoIsForgotten(t *testing.T) {
	c := reading(func() {})
	c.Limits.KeptPictures = 2
	url := start(t, c)
	_, first := viewed(t, url, picture("web.png", 1))
	_, second := viewed(t, url, picture("web.png", 2))
	viewed(t, url, first)
	viewed(t, url, picture("web.png", 3))
	send(t.Context(), url+"/v1/ask", askAbout(first)).expect(t, 200, "owl")
	send(t.Context(), url+"/v1/ask", askAbout(second)).expect(t, 404, "send it again")
}

func TestADoubtfulPictureIsViewedButNotAnswered(t *testing.T) {
	url := start(t, reading(func() {}))
	view, byID := viewed(t, url, picture("blurred.png", 0))
	if !strings.Contains(view.Picture.Doubt, `"grass" -> "mouse" (40%)`) {
		t.Errorf("got the doubt %q", view.Picture.Doubt)
	}
	send(t.Context(), url+"/v1/ask", askAbout(byID)).expect(t, 400, "too doubtful")
}

func TestAFailedReadLeavesNothingBehind(t *testing.T) {
	var reads atomic.Int32
	c := reading(func() {
		if reads.Add(1) == 1 {
			panic("a fault in the reader")
		}
	})
	c.Log = log.New(io.Discard, "", 0)
	c.Limits.Workers, c.Limits.Pictures = 1, 1
	url := start(t, c)
	send(t.Context(), url+"/v1/ask", askAbout(picture("web.png", 0))).expect(t, 500, "")
	send(t.Context(), url+"/v1/ask", askAbout(picture("cat.png", 0))).expect(t, 400, "no diagram")
	send(t.Context(), url+"/v1/ask", askAbout(picture("web.png", 0))).expect(t, 200, "owl")
}

func TestPicturesTakeTurnsAndHoldUpNoQuestion(t *testing.T) {
	var reads, atOnce atomic.Int32
	begun, release := make(chan struct{}, 6), make(chan struct{})
	c := reading(func() {
		reads.Add(1)
		if atOnce.Add(1) > 1 {
			t.Error("two pictures are read at once")
		}
		defer atOnce.Add(-1)
		begun <- struct{}{}
		<-release
	})
	c.Limits.Workers, c.Limits.Pictures, c.Limits.Timeout = 1, 1, time.Minute
	url := start(t, c)
	var clients sync.WaitGroup
	for i := range 6 {
		clients.Go(func() {
			if r := send(t.Context(), url+"/v1/ask", askAbout(picture("web.png", i%2))); r.status != 200 {
				t.Errorf("got %d %s", r.status, r.body)
			}
		})
	}
	<-begun
	typed := send(t.Context(), url+"/v1/ask", question)
	close(release)
	clients.Wait()
	typed.expect(t, 200, "snake")
	if reads.Load() != 2 {
		t.Errorf("two pictures took %d reads", reads.Load())
	}
}

func TestPixelsToAnswerOverHTTP(t *testing.T) {
	drawn.NeedTesseract(t)
	c := config()
	c.Limits.Timeout = time.Minute
	url := start(t, c)
	_, byID := viewed(t, url, `"file": `+file("chain.png", drawn.Chain))
	send(t.Context(), url+"/v1/ask", askAbout(byID)).expect(t, 200, `"denotation":["hawk"]`)
}
