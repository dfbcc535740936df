//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/server"
)

const clients = 64

// serving runs the clients in this process too, so they take some of the processors' time.
func serving() {
	load("`serve`, 64 clients, each request with its AI2D diagram. They repeat, so replies are remembered",
		repeatedDiagrams(), "4,000, none, flat")
	load("… with no request repeated: each diagram is new, and is asked its few questions", newDiagrams(), "4,000")
	load("… the same with generated typed webs of 20 organisms, and 8 questions each", typedWebs(), "4,000")
	for _, heavy := range []struct {
		kind   string
		bodies requests
	}{
		{"sampling to a margin of 0.001", closeSampling()},
		{"`why` on new webs of 2,000", largeWhys()},
		{"a few lines that make 40,000 links", denseWebs()},
		{"new pictures", newPictures()},
	} {
		beside(heavy.kind, heavy.bodies)
	}
}

// load prints how fast a new server answers.
func load(work string, bodies requests, target string) {
	const period = 8 * time.Second
	running, stop := context.WithCancel(context.Background())
	defer stop()
	s := newServed(running)
	var sent, failed atomic.Int64
	var group sync.WaitGroup
	began := time.Now()
	for range clients {
		group.Go(func() {
			for time.Since(began) < period {
				if !s.post(context.Background(), bodies(int(sent.Add(1)))) {
					failed.Add(1)
				}
			}
		})
	}
	// Both measurements are taken under load. A leak would show as a gap between them.
	time.Sleep(period * 45 / 100)
	earlyHeap := liveMegabytes()
	time.Sleep(period * 45 / 100)
	lateHeap := liveMegabytes()
	group.Wait()

	rate := float64(sent.Load()) / time.Since(began).Seconds()
	measured := fmt.Sprintf("%.0f a second, %d errors, live heap %d then %d MB",
		rate, failed.Load(), earlyHeap, lateHeap)
	row(work, measured, target)
}

// beside prints how long a light request takes on a new server, alone and then while five heavy ones are in flight.
func beside(kind string, heavy requests) {
	running, stop := context.WithCancel(context.Background())
	defer stop()
	s := newServed(running)
	light, asked := typedWebs(), 0
	timeLight := func(period time.Duration) string {
		var times []time.Duration
		for began := time.Now(); time.Since(began) < period; asked++ {
			time.Sleep(5 * time.Millisecond)
			body := light(asked)
			times = append(times, median(1, func() {
				if !s.post(context.Background(), body) {
					log.Fatal("a light request failed")
				}
			}))
		}
		return brief(quantile(times, 0.5)) + ", " + brief(quantile(times, 0.9))
	}
	alone := timeLight(time.Second / 2)

	ctx, leave := context.WithCancel(context.Background())
	var sent, finished atomic.Int64
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() {
			for ctx.Err() == nil {
				if s.post(ctx, heavy(int(sent.Add(1)))) {
					finished.Add(1)
				}
			}
		})
	}
	loaded := timeLight(3 * time.Second)
	leave()
	group.Wait()
	row("A light request beside five heavy ones, "+kind+": median, 90th percentile",
		fmt.Sprintf("%s; alone %s; %d heavy ones ended in 3 s", loaded, alone, finished.Load()), "Not held up")
}

// served is a client of a server of its own.
type served struct {
	url    string
	client *http.Client
}

func newServed(ctx context.Context) served {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	return served{url: startServer(ctx) + "/v1/ask", client: client}
}

// startServer serves the embedded food-web model until ctx ends, and returns the URL.
func startServer(ctx context.Context) string {
	listener := launch.Must(net.Listen("tcp", "127.0.0.1:0"))
	config := server.Config{Model: webModel(), Read: webs.ParseEnvironment, Limits: server.DefaultLimits()}
	handler := launch.Must(server.Handler(config))
	go func() { launch.Check(server.Serve(ctx, listener, handler, time.Minute)) }()
	return "http://" + listener.Addr().String()
}

// post reports whether a request got a whole answer.
func (s served) post(ctx context.Context, body []byte) bool {
	request := launch.Must(http.NewRequestWithContext(ctx, http.MethodPost, s.url, bytes.NewReader(body)))
	reply, err := s.client.Do(request)
	if err != nil {
		return false
	}
	_, err = io.Copy(io.Discard, reply.Body)
	return errors.Join(err, reply.Body.Close()) == nil && reply.StatusCode == http.StatusOK
}

func liveMegabytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc >> 20
}
