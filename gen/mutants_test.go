package gen_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/p3-lang/p3/gen/reference"
	"github.com/p3-lang/p3/theory/testbed"
)

var (
	mutants     = flag.Int("mutants", 1000, "how many mutated theories to try")
	firstMutant = flag.Int("first", 0, "the first mutant's seed")
)

// original is a theory that compiles. Its path leads to the files that it names.
type original struct{ path, source string }

func readOriginal(path string) original {
	source := string(testbed.Must(os.ReadFile(path)))
	return original{path: path, source: strings.ReplaceAll(source, "{{name}}", "starter")}
}

// savedBlock matches a block of the docs that is saved to a file, with the file's name and the text.
var savedBlock = regexp.MustCompile("(?ms)^```\\w+ (?:file|append)=(\\S+)\n(.*?)^```$")

// documented writes the files of a page of the docs, and returns the theory among them.
func documented(t testing.TB, page, theory string) original {
	contents := map[string]string{}
	for _, block := range savedBlock.FindAllStringSubmatch(string(testbed.Must(os.ReadFile("../docs/"+page))), -1) {
		contents[block[1]] += block[2]
	}
	var files []string
	for name, content := range contents {
		files = append(files, name, content)
	}
	return readOriginal(filepath.Join(testbed.Write(t, files...), theory))
}

// originals returns the theories to mutate. The small ones come several times, since they are the quickest to try.
func originals(t testing.TB) []original {
	small := []original{
		readOriginal("scaffold/starter/theory.yaml"),
		readOriginal("testdata/cases/argument-named-value.yaml"),
		readOriginal("testdata/cases/depot.yaml"),
		documented(t, "tutorial.md", "theory.yaml"),
		documented(t, "language.md", "store/theory.yaml"),
	}
	var all []original
	for i, name := range theories {
		all = append(all, readOriginal("../theory/"+name+"/theory.yaml"))
		all = append(all, original{path: "theory.yaml", source: reference.NewRandom(uint64(i)).Theory})
		all = append(all, small...)
	}
	return all
}

func TestMutatedTheoriesGiveAnErrorOrCleanGo(t *testing.T) {
	all := originals(t)
	tried := map[original]bool{}
	for _, o := range all {
		if tried[o] {
			continue
		}
		tried[o] = true
		compiled, err := compileAndVet(o.path, o.source)
		if !compiled || err != nil {
			t.Fatalf("%s does not compile as it is: %v", o.path, err)
		}
	}
	var packages, failures int
	for seed := *firstMutant; seed < *firstMutant+*mutants && failures < 10; seed++ {
		o := all[seed%len(all)]
		mutant := mutate(o.source, uint64(seed))
		compiled, err := compileAndVet(o.path, mutant)
		if compiled {
			packages++
		}
		if err != nil {
			failures++
			t.Errorf("-first %d -mutants 1, from %s: %v", seed, o.path, err)
		}
		if *mutants == 1 {
			t.Log(mutant)
		}
	}
	t.Logf("%d of %d mutants gave a package", packages, *mutants)
	if packages < *mutants/10 {
		t.Error("too few mutants reach the code generator to test it")
	}
}

func TestCodeThatGoWouldRejectIfWrittenPlainly(t *testing.T) {
	for _, body := range []string{
		"b and b", "b and not b", "n == 1 and b and n == 2", "n != 1 or 2 != n", "not (b or b)", "b and b == False",
		"(b and n > 0) or (b and n > 0)", "True or True", "n == min(1, 2) and n == 3", "min(2, 3) * 1e308 > 0",
		`q = [n]\nq = list(q)\nb`,
	} {
		source := `{theory: t, functions: {f: {args: {b: bool, n: int}, returns: bool, body: "` + body + `"},
			read_byte: {returns: int, go: true}}}`
		compiled, err := compileAndVet("theory.yaml", source)
		if !compiled || err != nil {
			t.Errorf("%s: compiled is %t: %v", body, compiled, err)
		}
	}
}

// FuzzTheory changes text both as the fuzzer does and, unless the seed is 0, as mutate does.
func FuzzTheory(f *testing.F) {
	for _, file := range testbed.Must(txtar.ParseFile("testdata/faults.txtar")).Files {
		theory, _, _ := unmarked(string(file.Data))
		f.Add(theory, uint64(0))
	}
	f.Add(reference.NewRandom(1).Theory, uint64(1))
	f.Add(readOriginal("testdata/cases/depot.yaml").source, uint64(2))
	imported() // this takes longer than the fuzzer allows one input
	f.Fuzz(func(t *testing.T, source string, seed uint64) {
		if seed != 0 {
			source = mutate(source, seed)
		}
		if strings.Contains(source, "imports") || strings.Contains(source, "lexicon") {
			t.Skip("this could name any file on the machine")
		}
		_, err := compileAndVet("theory.yaml", source)
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
	})
}
