package hooks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/theory/testbed"
)

// generated stands for the compiler's output. It imports nothing, so it loads quickly.
var generated = []emit.File{{
	Name:    "theory.go",
	Content: []byte("package out\ntype Hooks interface { Right() int; Wrong(n int) bool; Field() int }\n"),
}}

const handWritten = `package mine
type Mine struct{ Field func() int }
func (*Mine) Right() int { return 1 }
func (Mine) Wrong(s string) bool { return true }
var Hooks Mine
`

// module writes a module whose output on disk is stale and broken.
func module(t *testing.T) string {
	t.Helper()
	t.Setenv("GOWORK", "off")
	return testbed.Write(t,
		"go.mod", "module example.com/m\n",
		"main.go", "package main\nfunc main() {}\n",
		"mine/mine.go", handWritten,
		"out/theory.go", "package out\nstale\n")
}

func TestMethodsAreComparedWithTheNewOutput(t *testing.T) {
	dir := module(t)
	found, err := find(filepath.Join(dir, "mine"), "Mine", generated, filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	if found.own.PkgPath != "example.com/m/mine" || found.output.PkgPath != "example.com/m/out" {
		t.Errorf("found %s and %s", found.own.PkgPath, found.output.PkgPath)
	}
	for method, want := range map[string]string{
		"Right": "<nil>",
		"Wrong": "type mismatch: expected the method Wrong(n int) bool, found Wrong(s string) bool at ",
		"Field": "mine.Mine needs the method Field() int",
	} {
		if got := fmt.Sprint(found.compare(method)); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheTypeMustBeOneThatTestsCanImport(t *testing.T) {
	dir := module(t)
	for where, want := range map[string]string{
		".":    "in a package other than main",
		"mine": "package example.com/m/mine has no exported type Hooks",
	} {
		_, err := find(filepath.Join(dir, where), "Hooks", generated, filepath.Join(dir, "out"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", where, err)
		}
	}
}

func TestLinksAreResolvedUnlessTheyLeaveEveryModule(t *testing.T) {
	dir := testbed.Must(RealPath(module(t)))
	outside := testbed.Must(RealPath(t.TempDir()))
	for link, target := range map[string]string{"near": filepath.Join(dir, "mine"), "far": outside} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skipf("this system makes no links: %v", err)
		}
	}
	if got := testbed.Must(RealPath(filepath.Join(dir, "far", "new"))); got != filepath.Join(outside, "new") {
		t.Errorf("a directory that is yet to be made is at %s", got)
	}
	for link, want := range map[string]string{"near": "mine", "far": "far"} {
		if got := testbed.Must(packageDir(filepath.Join(dir, link))); got != filepath.Join(dir, want) {
			t.Errorf("the package through %s is at %s", link, got)
		}
	}
}
