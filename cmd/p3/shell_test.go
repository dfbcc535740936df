package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

const platform = runtime.GOOS + "-" + runtime.GOARCH

// scratch holds what tests share, and checkout is the copy of p3 under test.
var scratch, checkout string

func TestMain(m *testing.M) {
	if err := findDirectories(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func findDirectories() (err error) {
	checkout, err = filepath.Abs("../..")
	if err != nil {
		return err
	}
	scratch, err = os.MkdirTemp("", "p3-test")
	return err
}

// Every build has a release's flags, so that each package is compiled once, wherever its files are.
func buildEnv() []string {
	return append(os.Environ(),
		"GOFLAGS=-trimpath -buildvcs=false -modcacherw", "CGO_ENABLED=0", "GOWORK=off", "MAKEFLAGS=")
}

// project is what a clone of p3 needs.
var project = []string{
	".gitignore", "CHANGELOG.md", "Makefile", "README.md", "go.mod", "go.sum", "tools.go",
	"cmd", "docs", "gen", "generated", "runtime", "theory",
}

var listProject = sync.OnceValues(func() (names []string, err error) {
	for _, top := range project {
		err := fs.WalkDir(os.DirFS(checkout), top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
})

var buildP3 = sync.OnceValue(func() error {
	// go test caches a result until something that it read changes, and does not see what commands read.
	if _, err := listProject(); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", filepath.Join(scratch, "bin", "p3"), ".")
	build.Env = buildEnv()
	output, err := build.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

// shell is a user's terminal, with p3 on its PATH and the checkout in $P3.
type shell struct {
	*testing.T
	dir string
	env []string
	// server is the address of the last server that a page started.
	server string
}

// newShell starts in an empty directory outside the checkout.
func newShell(t *testing.T) shell {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds whole modules, with sh and make")
	}
	t.Parallel()
	if err := buildP3(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(scratch, "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
	return shell{T: t, dir: t.TempDir(), env: append(buildEnv(), "PATH="+path, "P3="+checkout)}
}

// asNewcomer returns the shell of someone who has no p3 yet, and does not know where the checkout is.
func (s shell) asNewcomer() shell { return s.with("PATH="+os.Getenv("PATH"), "P3=") }

// withOnly returns a shell in an empty directory, whose one variable is $BIN: it has no Go and no p3.
func (s shell) withOnly(bin string) shell {
	s.env = []string{"BIN=" + bin}
	return s.elsewhere()
}

// inCheckout returns a shell that is only for reading p3's own files.
func inCheckout(t *testing.T) shell { return shell{T: t, dir: checkout} }

// under returns the same shell, for a subtest.
func (s shell) under(t *testing.T) shell {
	s.T = t
	return s
}

// elsewhere returns a shell in a new empty directory.
func (s shell) elsewhere() shell {
	s.dir = s.TempDir()
	return s
}

func (s shell) in(dir string) shell {
	s.dir = filepath.Join(s.dir, dir)
	return s
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

func (s shell) try(line string) (string, error) {
	c := exec.CommandContext(s.Context(), "sh", "-ec", line)
	c.Dir = s.dir
	c.Env = s.env
	output, err := c.CombinedOutput()
	return string(output), err
}

// run needs a command to succeed, and to print each of wanted.
func (s shell) run(line string, wanted ...string) string {
	s.Helper()
	output, err := s.try(line)
	if err != nil {
		s.Fatalf("%s: %v\n%s", line, err, output)
	}
	s.expect(line, output, wanted)
	return strings.TrimSpace(output)
}

// fail needs a command to fail, and to print each of wanted.
func (s shell) fail(line string, wanted ...string) {
	s.Helper()
	output, err := s.try(line)
	if err == nil {
		s.Fatalf("%s did not fail:\n%s", line, output)
	}
	s.expect(line, output, wanted)
}

func (s shell) expect(line, output string, wanted []string) {
	s.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			s.Errorf("%s did not print %q:\n%s", line, want, output)
		}
	}
}

func (s shell) read(name string) string {
	s.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.Fatal(err)
	}
	return string(content)
}

func (s shell) write(name, content string) {
	s.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		s.Fatal(err)
	}
}
