// Package scaffold makes a new module, for p3 new.
//
// It copies the files under starter, with the module's name for each {{name}} and for the NAME of NAME.model, and
// without any .tmpl suffix, which only hides a file from the go and git commands here. A directory that already has a
// theory.yaml gets only the files that build it. It then runs the steps that a user would, so the module builds and
// answers at once. If a step fails, what was added is taken away again.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/gen"
)

//go:embed all:starter
var starter embed.FS

const theoryFile = "theory.yaml"

// Options say where a new module goes, and where it finds p3.
type Options struct {
	Dir string
	Source
	// Log gets the commands that are run.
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
	files, err := o.plan(dir)
	if err != nil {
		return err
	}
	added := o.additions(dir, files)
	err = o.build(ctx, dir, files)
	if err != nil {
		for _, name := range added {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return err
}

// contents has files' texts, by their paths in the module.
type contents map[string]string

// plan returns the files to write, or refuses the directory.
func (o Options) plan(dir string) (contents, error) {
	module, err := o.moduleFile(nameOf(dir))
	if err != nil {
		return nil, err
	}
	files, err := starterFiles(nameOf(dir))
	if err != nil {
		return nil, err
	}
	files["go.mod"] = string(module)
	if info, err := os.Stat(filepath.Join(dir, theoryFile)); err == nil && !info.IsDir() {
		return o.aroundOwnTheory(dir, files)
	}
	if !isVacant(dir) {
		const refusal = "%s is already there, and is not an empty directory or one with a %s; choose another"
		return nil, fmt.Errorf(refusal, o.Dir, theoryFile)
	}
	return files, nil
}

// products are what the steps add to a module, beside the planned files.
func (o Options) products(dir string) []string {
	names := []string{"go.sum", "go.work", "generated", nameOf(dir) + ".model.checkpoint"}
	if o.Copy != "" {
		names = append(names, path.Dir(copyDir))
	}
	return names
}

// additions lists the entries of dir that build will make, or else dir itself.
func (o Options) additions(dir string, files contents) []string {
	if !has(dir, ".") {
		return []string{"."}
	}
	names := o.products(dir)
	for name := range files {
		top, _, _ := strings.Cut(name, "/")
		names = append(names, top)
	}
	return slices.DeleteFunc(names, func(name string) bool { return has(dir, name) })
}

func (o Options) build(ctx context.Context, dir string, files contents) error {
	if err := o.write(dir, files); err != nil {
		return err
	}
	// With the package in place, the go command has no reason to look for it elsewhere.
	output, diags, err := gen.Compile(filepath.Join(dir, theoryFile), filepath.Join(dir, "generated"))
	if output == nil {
		return errors.Join(err, faults(diags))
	}
	if err := output.Write(); err != nil {
		return err
	}
	if err := o.runSteps(ctx, dir); err != nil {
		return err
	}
	return o.leaveWorkspace(ctx, dir)
}

func (o Options) write(dir string, files contents) error {
	for name, content := range files {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(content), 0o644); err != nil {
			return err
		}
	}
	if o.Copy == "" {
		return nil
	}
	return os.CopyFS(filepath.Join(dir, copyDir), os.DirFS(o.Copy))
}

func has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return !errors.Is(err, fs.ErrNotExist)
}

// isVacant reports whether dir is an empty directory, or is not there.
func isVacant(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return len(entries) == 0
}

func starterFiles(name string) (contents, error) {
	named := strings.NewReplacer("NAME.model", name+".model", "{{name}}", name)
	files := contents{}
	err := fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := starter.ReadFile(path)
		relative := strings.TrimSuffix(strings.TrimPrefix(path, "starter/"), ".tmpl")
		files[named.Replace(relative)] = named.Replace(string(content))
		return err
	})
	return files, err
}
