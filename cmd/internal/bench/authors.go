//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
)

// The authors' Java code is not run here. Side by side on SCENE's first fold, it took authorsRatio times as long as p3
// did at yardstickCommit. That commit is timed in its place, so that the ratio does not depend on the machine.
const (
	authorsRatio    = 170
	yardstickCommit = "2713874"
	yardstickDir    = scratch + "yardstick/"
)

// againstAuthors compares the CPU that two builds of scene take to train on a fold, with these arguments.
func againstAuthors(fold *data.Set, arguments string) string {
	const archive = scratch + "yardstick.tar"
	_, err := launch.Try(nil, "git", "archive", "--output", archive, yardstickCommit)
	if err != nil {
		return "not measured: git has no commit " + yardstickCommit
	}
	launch.Check(os.Mkdir(yardstickDir, 0o750))
	run("tar -x -f " + archive + " -C " + yardstickDir)
	launch.Check(os.Setenv("CGO_ENABLED", "0"))
	run("go build -C " + yardstickDir + " -trimpath ./cmd/scene")

	// Both builds read the fold with the lexicon that the older one imports.
	older := launch.Scene
	older.Name, older.Binary = "scene-yardstick", yardstickDir+"scene"
	dir := write("yardstick-fold", fold)
	lexicon := launch.Must(os.ReadFile(filepath.Join(older.Dir(), data.LexiconFile)))
	launch.Check(os.WriteFile(filepath.Join(dir, data.LexiconFile), lexicon, 0o600))

	arguments += " --data " + dir
	gain := medianOf(7, func() float64 {
		return run(older.Binary+arguments).CPU.Seconds() / run(launch.Scene.Binary+arguments).CPU.Seconds()
	})
	return fmt.Sprintf("%.2f times as fast as commit %s, so %.0f times", gain, yardstickCommit, gain*authorsRatio)
}
