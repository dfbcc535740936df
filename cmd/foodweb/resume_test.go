package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/p3-lang/p3/runtime/model"
)

var kills = flag.Int("kills", 4, "how many training runs to kill and resume")

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestAKilledRunResumesToTheSameBytes(t *testing.T) {
	set := dataSet(t)
	out := filepath.Join(t.TempDir(), "my.model")
	train := []string{"train", "--data", set, "--out", out, "--threads", "1", "--set", "batch=2", "--epochs", "1"}
	began := time.Now()
	succeed(t, train...)
	// The epochs must outlast a few checkpoints, however fast the machine is. The mix is fitted on two more models.
	needed := time.Since(began) + 6*model.CheckpointInterval
	for epochs := 200; time.Since(began) < needed; epochs *= 2 {
		train[len(train)-1] = strconv.Itoa(epochs)
		began = time.Now()
		succeed(t, train...)
	}
	length := time.Since(began)
	want := read(out)
	killed, resumed, missed := 0, 0, 0
	for killed < *kills {
		check(os.Remove(out))
		signal := []os.Signal{os.Kill, os.Interrupt}[killed%2]
		moment := rand.N(length)
		c := self(train...)
		check(c.Start())
		time.Sleep(moment)
		// The first two kills wait for a checkpoint, so that each signal is tried with one.
		for killed < 2 && !exists(out+".checkpoint") && !exists(out) {
			time.Sleep(time.Millisecond)
		}
		check(c.Process.Signal(signal))
		if c.Wait() == nil {
			length = moment + 1 // it had finished, so aim earlier
			if missed > 20+*kills {
				t.Fatal("training ends too soon to be killed; give it more epochs")
			}
			missed++
			continue
		}
		_, messages := finish(t, self(append(train, "--resume")...), 0)
		killed++
		if strings.Contains(messages, "resuming after") {
			resumed++
		}
		if read(out) != want || exists(out+".checkpoint") {
			t.Fatalf("%v after %v: another model, or a checkpoint left behind\n%s", signal, moment, messages)
		}
	}
	t.Logf("%d kills gave the same model, %d of them from a checkpoint", killed, resumed)
}
