// Package scaffold makes a new module with a starter theory, for p3 new.
//
// It copies the files under starter, with the module's name for each {{name}} and for
// the NAME of NAME.model, and without any .tmpl suffix, which only hides a file from the
// go and git commands here. It then runs the steps that a user would, so the module
// builds and answers at once.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/gen"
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
	if name == "" || unicode.IsDigit(rune(name[0])) {
		name = "theory" + name
	}
	return name
}

// New writes the module, and then generates its code and trains its model.
func New(ctx context.Context, o Options) error {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return err
	}
	if !isVacant(dir) {
		return fmt.Errorf("%s is already there, and is not an empty directory; choose another", o.Dir)
	}
	if err := o.writeModule(dir); err != nil {
		return err
	}
	// With the package in place, the go command has no reason to look for it elsewhere.
	output, _, err := gen.Compile(filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "generated"))
	if err != nil {
		return err
	}
	if err := output.Write(); err != nil {
		return err
	}
	if err := o.runSteps(ctx, dir); err != nil {
		return err
	}
	return o.leaveWorkspace(ctx, dir)
}

// isVacant reports whether dir is an empty directory, or is not there.
func isVacant(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return len(entries) == 0
}

// writeModule writes the starter's files and go.mod. It writes nothing if the options are at fault.
func (o Options) writeModule(dir string) error {
	module, err := o.moduleFile(nameOf(dir))
	if err != nil {
		return err
	}
	if err := copyStarter(dir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "go.mod"), module, 0o644)
}

func copyStarter(dir string) error {
	name := nameOf(dir)
	named := strings.NewReplacer("NAME.model", name+".model", "{{name}}", name)
	return fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative := strings.TrimSuffix(strings.TrimPrefix(path, "starter"), ".tmpl")
		target := filepath.Join(dir, named.Replace(relative))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		content, err := starter.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(target, []byte(named.Replace(string(content))), 0o644)
	})
}
