// Package scaffold makes a new module with a starter theory, for p3 new.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/runtime/toolchain"
)

//go:embed all:starter
var starter embed.FS

// Options say where a new module goes, and where it finds p3.
type Options struct {
	Dir string
	// Replace is a local copy of p3. Without one, the module fetches Version.
	Replace, Version string
	// Log gets the output of the commands that are run.
	Log io.Writer
}

var notInName = regexp.MustCompile(`[^a-z0-9_]+`)

// nameOf makes a name that suits a module, a theory and a binary.
func nameOf(dir string) string {
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "_"), "_")
	if name == "" || name[0] <= '9' {
		name = "theory" + name
	}
	return name
}

// New writes the module, and then generates its code and trains its model, so that it builds and answers at once.
func New(ctx context.Context, o Options) error {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is already there, and is not an empty directory; choose another", o.Dir)
	}
	module, err := o.moduleFile(nameOf(dir))
	if err != nil {
		return err
	}
	if err := errors.Join(write(dir), os.WriteFile(filepath.Join(dir, "go.mod"), module, 0o644)); err != nil {
		return err
	}
	// With the package in place, the go command has no reason to look for it elsewhere.
	output, _, err := gen.Compile(filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "generated"))
	if err == nil {
		err = output.Write()
	}
	if err != nil {
		return err
	}
	steps := []string{"mod tidy", "generate .", "run . train --data data --out " + nameOf(dir) + ".model"}
	if o.Replace == "" {
		steps = append([]string{"get -tool " + toolchain.Module + "/cmd/p3@" + o.Version}, steps...)
	}
	for _, step := range steps {
		run := exec.CommandContext(ctx, "go", strings.Fields(step)...)
		run.Dir, run.Env = dir, append(os.Environ(), "GOWORK=off")
		fmt.Fprintln(o.Log, "go", step)
		if output, err := run.CombinedOutput(); err != nil {
			return fmt.Errorf("go %s in %s: %w\n%s\nIf p3 cannot be fetched, remove the directory and use --replace with a clone of p3", step, o.Dir, err, output)
		}
	}
	return o.leaveWorkspace(ctx, dir)
}

func write(dir string) error {
	return fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, strings.TrimSuffix(strings.TrimPrefix(path, "starter"), ".tmpl"))
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(target, 0o755))
		}
		content, err := starter.ReadFile(path)
		named := strings.NewReplacer("NAME.model", nameOf(dir)+".model", "{{name}}", nameOf(dir))
		return errors.Join(err, os.WriteFile(named.Replace(target), []byte(named.Replace(string(content))), 0o644))
	})
}

// goVersion is the oldest Go that builds p3.
const goVersion = "1.26.0"

func (o Options) moduleFile(name string) ([]byte, error) {
	file := &modfile.File{}
	err := errors.Join(file.AddModuleStmt("example.com/"+name), file.AddGoStmt(goVersion))
	if o.Replace != "" {
		checkout, _ := filepath.Abs(o.Replace) // on failure, reading it fails
		own, _ := os.ReadFile(filepath.Join(checkout, "go.mod"))
		if modfile.ModulePath(own) != toolchain.Module {
			return nil, fmt.Errorf("%s is not a copy of p3: it has no go.mod for %s", o.Replace, toolchain.Module)
		}
		err = errors.Join(err, file.AddRequire(toolchain.Module, "v0.0.0"), file.AddReplace(toolchain.Module, "", checkout, ""), file.AddTool(toolchain.Module+"/cmd/p3"))
	}
	formatted, formatErr := file.Format()
	return formatted, errors.Join(err, formatErr)
}
