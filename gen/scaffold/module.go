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
func (o Options) moduleFile(name string) ([]byte, error) {
	file := &modfile.File{}
	if err := errors.Join(file.AddModuleStmt("example.com/"+name), file.AddGoStmt(goVersion)); err != nil {
		return nil, err
	}
	if o.Replace != "" {
		if err := linkToCheckout(file, o.Replace); err != nil {
			return nil, err
		}
	}
	return file.Format()
}

func linkToCheckout(file *modfile.File, checkout string) error {
	// If either of these fails, there is no module path to find.
	absolute, _ := filepath.Abs(checkout)
	own, _ := os.ReadFile(filepath.Join(absolute, "go.mod"))
	if modfile.ModulePath(own) != toolchain.Module {
		return fmt.Errorf("%s is not a copy of p3: it has no go.mod for %s", checkout, toolchain.Module)
	}
	return errors.Join(
		file.AddRequire(toolchain.Module, "v0.0.0"),
		file.AddReplace(toolchain.Module, "", absolute, ""),
		file.AddTool(compiler),
	)
}

// runSteps fetches what the module in dir needs, generates its code and trains its model.
func (o Options) runSteps(ctx context.Context, dir string) error {
	const advice = "If p3 cannot be fetched, remove the directory and use --replace with a clone of p3"
	var steps []string
	if o.Replace == "" {
		steps = append(steps, "get -tool "+compiler+"@"+o.Version)
	}
	steps = append(steps, "mod tidy", "generate .", "run . train --data data --out "+nameOf(dir)+".model")
	for _, step := range steps {
		fmt.Fprintln(o.Log, "go", step)
		run := exec.CommandContext(ctx, "go", strings.Fields(step)...)
		run.Dir = dir
		run.Env = append(os.Environ(), "GOWORK=off")
		output, err := run.CombinedOutput()
		if err != nil {
			return fmt.Errorf("go %s in %s: %w\n%s\n%s", step, o.Dir, err, output, advice)
		}
	}
	return nil
}
