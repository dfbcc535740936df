package scaffold

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/p3-lang/p3/runtime/toolchain"
)

// goVersion is the oldest Go that builds p3.
const goVersion = "1.26.0"

// compiler is the package of the p3 command, which a module lists as a tool.
const compiler = toolchain.Module + "/cmd/p3"

// moduleFile returns the go.mod of a new module. Without a local copy of p3, it leaves p3 for go get to add.
func (s Source) moduleFile(name string) ([]byte, error) {
	file := &modfile.File{}
	if err := errors.Join(file.AddModuleStmt("example.com/"+name), file.AddGoStmt(goVersion)); err != nil {
		return nil, err
	}
	if s.Version != "" {
		return file.Format()
	}
	path, err := s.replacement()
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		file.AddRequire(toolchain.Module, "v0.0.0"),
		file.AddReplace(toolchain.Module, "", path, ""),
		file.AddTool(compiler),
	)
	if err != nil {
		return nil, err
	}
	return file.Format()
}

// replacement is the directory that go.mod gives for p3.
func (s Source) replacement() (string, error) {
	if s.Copy != "" {
		return "./" + copyDir, nil
	}
	if !holdsP3(s.Link) {
		return "", fmt.Errorf("%s is not a copy of p3: it has no go.mod for %s", s.Link, toolchain.Module)
	}
	return filepath.Abs(s.Link)
}

// runSteps fetches what the module in dir needs, generates its code and, if it has data, trains its model.
func (o Options) runSteps(ctx context.Context, dir string) error {
	const advice = "If p3 cannot be fetched, run the p3 in a release's directory or in a clone's bin, or give --replace"
	if o.Version != "" {
		if err := o.runGo(ctx, dir, "get -tool "+compiler+"@"+o.Version); err != nil {
			return fmt.Errorf("%w\n%s", err, advice)
		}
	}
	steps := []string{"mod tidy", "generate ."}
	if has(dir, "data/environments.jsonl") {
		steps = append(steps, "run . train --data data --out "+nameOf(dir)+".model")
	}
	for _, step := range steps {
		if err := o.runGo(ctx, dir, step); err != nil {
			return err
		}
	}
	return nil
}

func (o Options) runGo(ctx context.Context, dir, step string) error {
	fmt.Fprintln(o.Log, "go", step)
	run := exec.CommandContext(ctx, "go", strings.Fields(step)...)
	run.Dir = dir
	run.Env = append(os.Environ(), "GOWORK=off")
	output, err := run.CombinedOutput()
	if err != nil {
		return fmt.Errorf("go %s in %s: %w\n%s", step, o.Dir, err, strings.TrimSpace(string(output)))
	}
	return nil
}
