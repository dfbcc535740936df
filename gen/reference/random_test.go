package reference_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/reference"
)

var (
	theories  = flag.Int("theories", 12, "how many random theories to compile")
	firstSeed = flag.Int("first", 1, "the first theory's seed")
)

// harness is a program that compares each generated theory. Its blanks take their imports, and a table of them by seed.
const harness = `package main

import (
	"fmt"
	"os"

	"github.com/p3-lang/p3/gen/reference"
	"github.com/p3-lang/p3/runtime/machine"
%s)

func main() {
	var agreeing, forms int
	var record reference.Record
	theories := map[uint64]*machine.Theory{%s}
	for seed, theory := range theories {
		n, err := reference.NewRandom(seed).Agree(fmt.Sprintf("t%%d/theory.yaml", seed), theory, seed, &record)
		if err != nil {
			fmt.Printf("seed %%d: %%v\n", seed, err)
			continue
		}
		agreeing++
		forms += n
	}
	fmt.Println(agreeing, "theories agree on", forms, "forms")
	fmt.Printf("%%+v\n", record)
	if err := record.Check(); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	if agreeing < len(theories) || min(forms, record.Sloped, record.Sampled) < len(theories) {
		os.Exit(1)
	}
}
`

func TestRandomTheoriesAgreeWithTheReference(t *testing.T) {
	// The packages must be in this module to import it. The go command's ./... passes over a leading _.
	dir, err := os.MkdirTemp(".", "_random")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	var imports, table strings.Builder
	for seed := *firstSeed; seed < *firstSeed+*theories; seed++ {
		name := fmt.Sprint("t", seed)
		compile(t, filepath.Join(dir, name), reference.NewRandom(uint64(seed)).Theory)
		fmt.Fprintf(&imports, "\t%s %q\n", name, "github.com/p3-lang/p3/gen/reference/"+filepath.Base(dir)+"/"+name)
		fmt.Fprintf(&table, "%d: %s.Theory(), ", seed, name)
	}
	program := fmt.Appendf(nil, harness, &imports, &table)
	if err := os.WriteFile(filepath.Join(dir, "main.go"), program, 0o600); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	// The interpreter gives up by its count of executions, and one through a fixed point can take hundreds of states.
	run.Env = append(os.Environ(), "P3_MAX_STATES=20000000")
	output, err := run.CombinedOutput()
	t.Log(string(output))
	if err != nil {
		t.Fatal(err)
	}
}

// compile writes a theory and its generated package into the new directory dir.
func compile(t *testing.T, dir, theory string) {
	t.Helper()
	path := filepath.Join(dir, "theory.yaml")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(theory), 0o600); err != nil {
		t.Fatal(err)
	}
	output, diags, err := gen.Compile(path, dir)
	if output == nil || err != nil {
		t.Fatalf("%v\n%s", err, diags)
	}
	if err := output.Write(); err != nil {
		t.Fatal(err)
	}
}
