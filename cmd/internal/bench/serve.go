//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/server"
)

// serving runs the clients in this process too, so they take some of the processors' time.
func serving() {
	const (
		clients = 64
		period  = 30 * time.Second
	)
	bodies := requestBodies()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	url := startServer(ctx) + "/v1/ask"
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}

	var sent, failed atomic.Int64
	var group sync.WaitGroup
	end := time.Now().Add(period)
	for range clients {
		group.Go(func() {
			for time.Now().Before(end) {
				body := bodies[sent.Add(1)%int64(len(bodies))]
				if !post(client, url, body) {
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

	rate := float64(sent.Load()) / period.Seconds()
	measured := fmt.Sprintf("%.0f a second, %d errors, live heap %d then %d MB",
		rate, failed.Load(), earlyHeap, lateHeap)
	row("`serve`, 64 clients for 30 s, each request with its diagram", measured, "500, none, flat")
}

func requestBodies() [][]byte {
	type request struct {
		Text        string          `json:"text"`
		Options     []string        `json:"options"`
		Environment json.RawMessage `json:"environment"`
	}
	var bodies [][]byte
	for _, q := range webQuestions().Questions {
		r := request{Text: q.Text, Options: q.Options, Environment: json.RawMessage(q.Env.JSON)}
		bodies = append(bodies, launch.Must(json.Marshal(r)))
	}
	return bodies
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
func post(client *http.Client, url string, body []byte) bool {
	reply, err := client.Post(url, "application/json", bytes.NewReader(body))
	launch.Check(err)
	_, err = io.Copy(io.Discard, reply.Body)
	return errors.Join(err, reply.Body.Close()) == nil && reply.StatusCode == http.StatusOK
}

func liveMegabytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc >> 20
}
