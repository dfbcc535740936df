package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/toolchain"
)

// testdata/release-1 has the tutorial and the shipping page of the first release, and what that release made for a
// reader who followed them: the module's starter files, its generated packages and its model. It is never edited.
//
// That reader moves to this p3 as to any new version of a dependency, and generates again. Nothing that they wrote
// may need a change.
func TestAModuleOfTheFirstReleaseStillWorks(t *testing.T) {
	s := newShell(t).in("garden")
	released := inCheckout(t).in("cmd/p3/testdata/release-1")
	if err := os.CopyFS(s.dir, os.DirFS(filepath.Join(released.dir, "garden"))); err != nil {
		t.Fatal(err)
	}
	tutorial, shipping := released.read("tutorial.md"), released.read("shipping.md")
	for _, b := range parse(tutorial + shipping).blocks {
		s.save(b)
	}

	s.run(`go mod edit -replace "` + toolchain.Module + `=$P3"; go mod tidy`)
	// go tool ignores GOFLAGS, so only with the usual CGO_ENABLED has this test's own build compiled what it needs.
	s.run("unset CGO_ENABLED; go generate ./...; go tool p3 gen labels/theory.yaml --out labels/generated")
	s.run("go vet ./...")
	s.run(`go run . ask "Which beds are dry?"`, "The leeks and the mint are dry.") // with the release's own model

	// No file of the old output is left: the packages are just as if they were new.
	s.run("mv generated ../replaced; mv labels/generated ../replaced-labels")
	s.run("p3 gen theory.yaml --out generated; p3 gen labels/theory.yaml --out labels/generated")
	s.run("diff -r ../replaced generated; diff -r ../replaced-labels labels/generated")

	// The module is made already, so the tutorial goes on from its second step.
	_, rest, found := strings.Cut(tutorial, "\n## 2. ")
	if !found {
		t.Fatal("the tutorial has no second step")
	}
	pages := inWords.Replace(rest + shipping)
	s.follow("its pages", parse(shownProbability.ReplaceAllString(pages, "(...)")).blocks)
}

// shownProbability is what training may move by any amount between releases.
var shownProbability = regexp.MustCompile(`\([\d.]+%\)`)

// inWords has the answers that the first release's pages show, and the same as a terminal shows them now.
var inWords = strings.NewReplacer(
	"\n{leeks, mint}  (", "\nThe leeks and the mint are dry.  (",
	"\nblocked  (", "\noption: blocked  (",
	"\n1  (", "\nOne ... wet.  (",
	"\n2  (", "\nTwo ... dry.  (",
	"\nfalse  (", "\nNo. The mint is not wet.  (",
	"\nsp  (", "\nThe answer is sp.  (",
)
