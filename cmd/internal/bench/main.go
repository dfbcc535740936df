//go:build unix

// Command bench prints the table of docs/performance.md. Name some parts to run only those.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

type part struct {
	name string
	run  func()
}

var parts = []part{
	{"train", training}, {"threads", threads}, {"enumerate", enumeration}, {"exact", exact}, {"ask", asking},
	{"stream", streaming}, {"serve", serving}, {"gen", compiling}, {"growth", growth},
}

// scratch is relative, so that command lines have no spaces in their words.
const scratch = "build/bench/"

func main() {
	chosen := os.Args[1:]
	for _, name := range chosen {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			log.Fatalf("unknown part %q; the parts are: train threads enumerate exact ask stream serve gen growth", name)
		}
	}
	launch.Check(os.RemoveAll(scratch))
	launch.Check(os.MkdirAll(scratch, 0o750))
	fmt.Println("| Work | Measured | Target |\n|---|---|---|")
	for _, p := range parts {
		if len(chosen) == 0 || slices.Contains(chosen, p.name) {
			p.run()
		}
	}
}

func row(work, measured, target string) { fmt.Printf("| %s | %s | %s |\n", work, measured, target) }

func brief(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", 1000*d.Seconds())
}

func quantile(times []time.Duration, q float64) time.Duration {
	return slices.Sorted(slices.Values(times))[int(q*float64(len(times)-1))]
}

// median times n runs of work.
func median(n int, work func()) time.Duration {
	times := make([]time.Duration, n)
	for i := range times {
		began := time.Now()
		work()
		times[i] = time.Since(began)
	}
	return quantile(times, 0.5)
}

// megabytes is a process's peak resident memory.
func megabytes(u launch.Usage) int64 {
	peak := int64(u.State.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak >> 20
	}
	return peak >> 10
}

func cost(u launch.Usage) string { return fmt.Sprintf("%s of CPU, %d MB", brief(u.CPU), megabytes(u)) }
