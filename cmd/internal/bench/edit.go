//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

// editing times what an author waits for after changing the starter theory.
func editing() {
	const (
		dir    = scratch + "fruit"
		theory = dir + "/theory.yaml"
	)
	run("bin/p3 new " + dir + " --replace .")
	original := launch.Must(os.ReadFile(theory))
	steps := map[string][]time.Duration{}
	var totals []time.Duration
	for round := range 4 {
		// A function that no run has had, so that Go's caches hold neither the package nor its tests' results.
		stamp := time.Now().UnixMilli()
		added := fmt.Appendf(nil, "\nfunctions:\n  stamp: {returns: int, helper: true, body: %d}\n", stamp)
		launch.Check(os.WriteFile(theory, bytes.Replace(original, []byte("\nfunctions:\n"), added, 1), 0o600))
		var total time.Duration
		for _, step := range []string{"generate", "build", "test"} {
			took := run("make -C " + dir + " " + step).Wall
			if round > 0 { // the first fills the caches
				steps[step] = append(steps[step], took)
				total += took
			}
		}
		if round > 0 {
			totals = append(totals, total)
		}
	}
	middle := func(times []time.Duration) string { return brief(quantile(times, 0.5)) }
	row("An author's edit of the starter: generate, build and test, warm", fmt.Sprintf("%s: %s, %s and %s",
		middle(totals), middle(steps["generate"]), middle(steps["build"]), middle(steps["test"])), "3 s")
}
