//go:build unix

// Command bench prints the table of docs/performance.md. Name some parts to run only those.
//
// Work that a user starts from a shell is timed by running the binaries in bin/, and the rest in this process.
// Each row has the target beside the measurement; nothing fails for missing one.
package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

var parts = []launch.Part{
	{Name: "train", Run: training},
	{Name: "threads", Run: threads},
	{Name: "enumerate", Run: enumeration},
	{Name: "exact", Run: exact},
	{Name: "puzzles", Run: solving},
	{Name: "crowd", Run: crowds},
	{Name: "ask", Run: asking},
	{Name: "margin", Run: margins},
	{Name: "picture", Run: reading},
	{Name: "large", Run: largeWebs},
	{Name: "stream", Run: streaming},
	{Name: "serve", Run: serving},
	{Name: "page", Run: browsing},
	{Name: "gen", Run: compiling},
	{Name: "edit", Run: editing},
	{Name: "growth", Run: growth},
	{Name: "scale", Run: func() { scale("annotations") }, OnRequest: true},
	{Name: "scale-detections", Run: func() { scale("detections") }, OnRequest: true},
}

// scratch is relative, so that command lines have no spaces in their words.
const scratch = "build/bench/"

// withinVariable is set for a process that runs one part on behalf of another.
const withinVariable = "P3_BENCH_PART"

func main() {
	chosen := launch.Chosen("part", parts)
	if os.Getenv(withinVariable) != "" {
		chosen[0].Run()
		return
	}
	launch.Check(os.RemoveAll(scratch))
	launch.Check(os.MkdirAll(scratch, 0o750))
	launch.Head("Work", "Measured", "Target")
	for _, part := range chosen {
		runApart(part)
	}
}

// runApart gives a part a process of its own. On Linux a child's peak memory is at least its parent's so far, so
// one heavy part would spoil the rows of all that follow.
func runApart(part launch.Part) {
	c := exec.Command(launch.Must(os.Executable()), part.Name)
	c.Env = append(os.Environ(), withinVariable+"=1")
	c.Stdout, c.Stderr = os.Stdout, os.Stderr
	launch.Check(c.Run())
}

func row(work, measured, target string) { launch.Row(work, measured, target) }

// run runs a command line, and discards its output.
func run(line string) launch.Usage { return launch.Run(nil, line) }

// brief gives a time to three significant figures.
func brief(d time.Duration) string {
	if d >= 999*time.Second {
		return fmt.Sprintf("%.3g min", d.Minutes())
	}
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", 1000*d.Seconds())
}

func quantile[T cmp.Ordered](values []T, q float64) T {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1))]
}

// medianOf takes a measurement n times. The two sides of a ratio then take turns, as a shared machine's speed drifts.
func medianOf[T cmp.Ordered](n int, measure func() T) T {
	values := make([]T, n)
	for i := range values {
		values[i] = measure()
	}
	return quantile(values, 0.5)
}

// median times n runs of work.
func median(n int, work func()) time.Duration {
	return medianOf(n, func() time.Duration {
		began := time.Now()
		work()
		return time.Since(began)
	})
}

// megabytes is a process's peak resident memory.
func megabytes(u launch.Usage) int64 {
	peak := int64(u.State.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak >> 20 // it counts bytes, where the others count kilobytes
	}
	return peak >> 10
}

func cost(u launch.Usage) string { return fmt.Sprintf("%s of CPU, %d MB", brief(u.CPU), megabytes(u)) }
