package main

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/toolchain"
)

const release = "v0.0.1-test"

// loop takes a new module from generate to an answer.
func (s shell) loop(name string) {
	s.Helper()
	s.run("rm -r generated; make generate test build", "ok  \texample.com/"+name+"/generated")
	s.run("bin/"+name+` ask --json "how many apples are ripe"`, "\n  \"denotation\": 2,")
}

// synthesize takes the starter's environments, with no file of questions, to a model that is scored on others.
func (s shell) synthesize(bin string) {
	s.run(`mkdir bare; cp data/environments.jsonl bare; echo 'mellow := ADJ : ripe' > bare/lexicon.txt`)
	s.run(bin+" synthesize --data bare --out one --count 200 --threads 1", "wrote 8 environments and 200 questions")
	s.run(bin + " synthesize --data bare --out four --count 200 --threads 4; diff -r one four")
	s.run(`cmp bare/lexicon.txt one/lexicon.txt; grep '"declined":true' one/questions.jsonl`)
	s.run(bin + " synthesize --data one --out other --count 50 --seed 2 --answerable")
	s.fail("grep declined other/questions.jsonl")
	s.run(bin+" train --data one --out one.model --epochs 1", "0 skipped")
	s.run(bin+" eval --data other --model one.model --given environment --json", `"total": 50`)

	s.fail(bin+" synthesize --data one --out one/.", "would be lost")
	s.fail(bin+" synthesize --data one --out data", "will not overwrite")
	s.fail(bin+" synthesize --data one --out none --count 0", "at least 1")
	s.fail(bin+" eval --data bare", "the data set has no questions")
}

// unpack checks the one archive in dist against its checksum, and returns the directory that it held.
func (s shell) unpack(name string) string {
	s.Helper()
	base := name + "-" + release + "-" + platform
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(s.read("dist/"+base+".tar.gz"))), base)
	sums := s.read("dist/SHA256SUMS")
	if sums != want {
		s.Errorf("SHA256SUMS holds %q, not %q", sums, want)
	}
	s.run("tar -xzf dist/" + base + ".tar.gz")
	return filepath.Join(s.dir, base)
}

// published returns a shell that fetches p3 from a new git repository. Its module cache is its own, so that
// the made-up version never meets another run's. Other modules come from the usual cache's downloads.
func (s shell) published() shell {
	s.Helper()
	s = s.with("GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file")
	s.run(`mkdir origin; cd "$P3"; cp -R go.mod go.sum cmd gen generated runtime theory "$OLDPWD/origin"`)
	s.in("origin").run(`git init -q
		git add .
		git -c user.name=test -c user.email=test@example.com commit -qm p3
		git tag ` + release)
	return s.with(
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+s.dir+"/origin.insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+toolchain.Module,
		"GOPRIVATE="+toolchain.Module,
		"GOMODCACHE="+filepath.Join(s.dir, "modules"),
		"GOPROXY=file://"+s.run("go env GOMODCACHE")+"/cache/download,"+s.run("go env GOPROXY"),
	)
}

// withOnly returns a shell in an empty directory, whose one variable is $BIN: it has no Go and no p3.
func (s shell) withOnly(bin string) shell {
	s.env = []string{"BIN=" + bin}
	return s.elsewhere()
}

func (s shell) expectFetched() {
	s.Helper()
	found := s.run("go list -m " + toolchain.Module)
	if found != toolchain.Module+" "+release {
		s.Errorf("the module uses %q, not the release", found)
	}
}

func TestLoopWithFetchedModule(t *testing.T) {
	local := newShell(t)
	fetching := local.published()

	t.Run("from git", func(t *testing.T) {
		s := fetching.under(t).elsewhere()
		s.run("p3 new orchard --p3-version " + release)
		s.in("orchard").expectFetched()
		s.in("orchard").loop("orchard")
	})

	t.Run("from make dist", func(t *testing.T) {
		s := local.under(t).elsewhere()
		target := strings.Replace(platform, "-", "/", 1)
		s.run(`make -C "$P3" dist VERSION=` + release + " PLATFORMS=" + target + ` DIST="$PWD/dist"`)
		bin := s.unpack("p3")
		s = fetching.under(t).elsewhere().with("BIN=" + bin)
		s.run(`"$BIN/p3" --version`, release)
		s.run(`"$BIN/p3" new grove`) // a release fetches its own version
		s.in("grove").expectFetched()
		s.in("grove").loop("grove")

		empty := s.withOnly(bin)
		empty.run(`"$BIN/foodweb" ask --json "How many animals eat the rabbit?"`, `"logical_form": "count(`)
	})
}

func TestLoopWithReplace(t *testing.T) {
	s := newShell(t)
	s.run(`p3 new "My Fruit" --replace "$P3"`)
	s.fail(`p3 new "My Fruit" --replace "$P3"`, "is already there")
	s.fail(`p3 new other --replace .`, "is not a copy of p3")
	s = s.in("My Fruit")
	s.loop("my_fruit")

	t.Run("synthesize", func(t *testing.T) { s.under(t).synthesize("bin/my_fruit") })

	t.Run("an unpacked binary answers in an empty directory", func(t *testing.T) {
		s := s.under(t)
		s.run("make dist VERSION=" + release + " PLATFORMS=" + platform)
		empty := s.withOnly(s.unpack("my_fruit"))
		empty.run(`"$BIN/my_fruit" --version`, release)
		empty.run(`"$BIN/my_fruit" ask --json "which plums are ripe"`,
			"\n  \"denotation\": [\n    \"victoria\"\n  ],")
	})

	const wrong = "  - {environment: example.json, form: count(is_plum), expect: 7}"
	theory := s.read("theory.yaml")
	s.write("theory.yaml", theory+wrong+"\n")

	t.Run("stale code fails its test", func(t *testing.T) {
		s := s.under(t)
		s.fail("go test ./generated", "theory.yaml has changed since this package was generated; run go generate")
		s.fail("p3 gen theory.yaml --out generated --check", "is stale")
	})

	t.Run("a failing example shows its line", func(t *testing.T) {
		place := fmt.Sprintf("theory.yaml:%d:5", strings.Count(theory, "\n")+1)
		s.under(t).fail("make generate test",
			place+": this example fails", wrong, "expected: 7", "found:    2, from count(")
	})
}
