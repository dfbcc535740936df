//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/theory/foodweb"
)

var webs = foodweb.Domain()

// webQuestions has the AI2D questions that have a diagram.
var webQuestions = sync.OnceValue(func() *data.Set {
	set := launch.Must(data.Load(webs.Theory, launch.Detections.Dir()))
	set.Questions = slices.DeleteFunc(set.Questions, func(q *data.Question) bool { return q.Env == nil })
	return set
})

func webModel() *model.Model { return launch.Must(model.Decode(webs.Theory, webs.Model)) }

func ask(m *model.Model, q model.Query) *model.Answer {
	return launch.Must(m.Ask(context.Background(), q))
}

func asking() {
	m, set := webModel(), webQuestions()
	var times []time.Duration
	for _, q := range set.Questions {
		times = append(times, median(1, func() { ask(m, model.QueryOf(q, nil)) }))
	}
	row("A question on `detections`, Go API: median, 99th percentile", brief(quantile(times, 0.5))+", "+brief(quantile(times, 0.99)), "1 ms, 10 ms")
	predicted := launch.Run(nil, "bin/foodweb predict --threads 1 --data "+write("webs", set))
	row("The same through `predict`: mean, start-up included", brief(predicted.Wall/time.Duration(len(set.Questions))), "5 ms")
	row("`foodweb ask`, process start to answer", brief(median(21, func() { launch.Run(nil, "bin/foodweb ask herbivores?") })), "30 ms")
	row("Load the embedded food-web model", brief(median(11, func() { webModel() })), "")
}

func streaming() {
	dir := scratch + "stream"
	launch.Check(os.Mkdir(dir, 0o750))
	launch.Check(os.WriteFile(dir+"/"+data.EnvironmentsFile, []byte(`{"id": "e", "entities": [{"name": "a", "features": {"red": 1}}]}`), 0o600))
	for _, n := range []int{100_000, 1_000_000} {
		file := launch.Must(os.Create(dir + "/" + data.QuestionsFile))
		lines := bufio.NewWriter(file)
		for i := range n {
			fmt.Fprintf(lines, `{"id": "q%d", "environment": "e", "text": "the red cup %d"}`+"\n", i, i)
		}
		launch.Check(errors.Join(lines.Flush(), file.Close()))
		u := launch.Run(nil, "bin/scene predict --data "+dir)
		row(fmt.Sprintf("`predict` over %d generated questions", n), fmt.Sprintf("%s, %d MB", brief(u.Wall), megabytes(u)), "flat memory")
	}
}

// serving runs the clients in this process too, so they take some of the processors' time.
func serving() {
	const clients, period = 64, 30 * time.Second
	type request struct {
		Text        string          `json:"text"`
		Options     []string        `json:"options"`
		Environment json.RawMessage `json:"environment"`
	}
	var bodies [][]byte
	for _, q := range webQuestions().Questions {
		bodies = append(bodies, launch.Must(json.Marshal(request{q.Text, q.Options, json.RawMessage(q.Env.JSON)})))
	}
	listener := launch.Must(net.Listen("tcp", "127.0.0.1:0"))
	config := server.Config{Model: webModel(), Read: webs.ParseEnvironment, Limits: server.DefaultLimits()}
	handler := launch.Must(server.Handler(config))
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() { launch.Check(server.Serve(ctx, listener, handler, time.Minute)) }()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	var sent, failed atomic.Int64
	var group sync.WaitGroup
	end := time.Now().Add(period)
	for range clients {
		group.Go(func() {
			for time.Now().Before(end) {
				body := bodies[sent.Add(1)%int64(len(bodies))]
				reply, err := client.Post("http://"+listener.Addr().String()+"/v1/ask", "application/json", bytes.NewReader(body))
				launch.Check(err)
				if _, err := io.Copy(io.Discard, reply.Body); errors.Join(err, reply.Body.Close()) != nil || reply.StatusCode != http.StatusOK {
					failed.Add(1)
				}
			}
		})
	}
	var heap [2]runtime.MemStats
	for i := range heap {
		time.Sleep(period * 45 / 100)
		runtime.GC()
		runtime.ReadMemStats(&heap[i])
	}
	group.Wait()
	row("`serve`, 64 clients for 30 s, each request with its diagram",
		fmt.Sprintf("%.0f a second, %d errors, live heap %d then %d MB", float64(sent.Load())/period.Seconds(), failed.Load(), heap[0].HeapAlloc>>20, heap[1].HeapAlloc>>20), "500, none, flat")
}
