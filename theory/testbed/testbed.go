// Package testbed holds the theories that only tests and benchmarks use, and their helpers.
package testbed

import (
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	generated "github.com/p3-lang/p3/generated/testbed/kitchen"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed/kitchen"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen paper/theory.yaml --out ../../generated/testbed/paper
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen bench/theory.yaml --out ../../generated/testbed/bench
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen names/theory.yaml --out ../../generated/testbed/names
//go:generate go run github.com/p3-lang/p3/cmd/p3 gen kitchen/theory.yaml --out ../../generated/testbed/kitchen

// Table is an environment of the kitchen theory.
//
//go:embed kitchen/table.json
var Table string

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
	m, random := Must(model.New(bench.Theory(), s)), rand.New(rand.NewPCG(seed, 0))
	for _, predicate := range []string{"p", "r"} {
		m.SetWeight(predicate+" | score", 1)
	}
	var env bench.Environment
	for i := range n {
		env.Entities = append(env.Entities, bench.Entity{Name: fmt.Sprint("e", i), Score: 4*random.Float64() - 2})
		for j := 0; j < n && n <= 30; j++ {
			env.Pairs = append(env.Pairs, bench.Pair{From: fmt.Sprint("e", i), To: fmt.Sprint("e", j), Score: 4*random.Float64() - 4})
		}
	}
	return m, env
}

// Write makes a temporary directory with files, given as names and contents in turn.
func Write(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(files[i+1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// RealData returns the directory of a real data set, or skips the test.
func RealData(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(os.Getenv("P3_DATA"), name)
	if _, err := os.Stat(dir); err != nil || os.Getenv("P3_DATA") == "" {
		t.Skipf("the %s data is not part of the project; set P3_DATA to a directory that has it (see docs/data.md)", name)
	}
	return dir
}
