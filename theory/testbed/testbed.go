// Package testbed holds the theories that only tests and benchmarks use, and their helpers.
//
// The theory kitchen uses all of the language, names has names that clash with Go's, paper is the paper's own
// example, market has every kind of word, puzzles has textbook problems of inference, room starts from a detector's
// classes, yard has kinds of entity, flowchart reads pictures, and bench is small enough to work out by hand. The
// tests here look at the bundled domains as wholes: their golden runs, the models of earlier releases, and their
// accuracy on real data.
package testbed

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	generated "github.com/p3-lang/p3/generated/testbed/kitchen"
	"github.com/p3-lang/p3/generated/testbed/market"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed/kitchen"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen paper/theory.yaml --out ../../generated/testbed/paper
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen bench/theory.yaml --out ../../generated/testbed/bench
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen names/theory.yaml --out ../../generated/testbed/names
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen market/theory.yaml --out ../../generated/testbed/market
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen kitchen/theory.yaml --out ../../generated/testbed/kitchen
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen harbour/theory.yaml --out ../../generated/testbed/harbour
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen loops/theory.yaml --out ../../generated/testbed/loops
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen puzzles/theory.yaml --out ../../generated/testbed/puzzles
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen room/theory.yaml --out ../../generated/testbed/room
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen yard/theory.yaml --out ../../generated/testbed/yard

// Table is an environment of the kitchen theory.
//
//go:embed kitchen/table.json
var Table string

//go:embed market/square.json
var square string

// Market returns the market theory and a labelled environment of it.
func Market() (*machine.Theory, *world.Env) {
	theory := market.Theory()
	return theory, Must(theory.Schema.Parse("square.json", square))
}

// Must panics on an error, which in a test's own set-up is a bug in the test.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Kitchen returns the kitchen theory and Table.
func Kitchen() (*machine.Theory, *world.Env) {
	theory := generated.Theory(kitchen.Hooks{})
	return theory, Must(theory.Schema.Parse("table.json", Table))
}

// Scored returns a model of the bench theory whose instances have their input
// scores as log odds, and an environment of n entities with scores from -2 to 2.
func Scored(s settings.Settings, n int, seed uint64) (*model.Model, bench.Environment) {
	const mostPaired = 30 // a larger environment lists no pairs
	m := Must(model.New(bench.Theory(), s))
	for _, predicate := range []string{"p", "r"} {
		m.SetWeight(predicate+" | score", 1)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	name := func(i int) string { return fmt.Sprint("e", i) }
	var env bench.Environment
	for i := range n {
		env.Entities = append(env.Entities, bench.Entity{Name: name(i), Score: 4*random.Float64() - 2})
		if n > mostPaired {
			continue
		}
		for j := range n {
			env.Pairs = append(env.Pairs, bench.Pair{From: name(i), To: name(j), Score: 4*random.Float64() - 4})
		}
	}
	return m, env
}

// Write makes a temporary directory with files, given as names and contents in turn.
func Write(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		name, content := files[i], files[i+1]
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// RealData returns the directory of a real data set, or skips the test.
func RealData(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("P3_DATA")
	dir := filepath.Join(root, name)
	_, err := os.Stat(dir)
	if root == "" || err != nil {
		t.Skipf("the %s data is not part of the project; set P3_DATA to a directory that has it (see docs/results.md)",
			name)
	}
	return dir
}
