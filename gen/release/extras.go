package release

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sourceFiles finds what builds some packages of the main module, without their tests. It returns each file's place on
// disk, by its path in the module.
func sourceFiles(ctx context.Context, packages []string) (map[string]string, error) {
	environment := append(os.Environ(), "GOWORK=off") // in a workspace, every module is a main one
	all, err := list(ctx, environment, packages)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, p := range all {
		if p.Module == nil || !p.Module.Main {
			continue
		}
		for _, file := range p.files() {
			relative, err := filepath.Rel(p.Module.Dir, file)
			if err != nil {
				return nil, err
			}
			files[relative] = file
		}
	}
	return files, nil
}

// files lists the package's files, and those that make its module one.
func (p listed) files() []string {
	files := []string{filepath.Join(p.Module.Dir, "go.mod")}
	sums := filepath.Join(p.Module.Dir, "go.sum")
	if _, err := os.Stat(sums); err == nil {
		files = append(files, sums)
	}
	names := slices.Concat(p.GoFiles, p.IgnoredGoFiles, p.SFiles, p.HFiles, p.IgnoredOtherFiles, p.EmbedFiles)
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, filepath.Join(p.Dir, name))
		}
	}
	return files
}

// addExtras copies the included files and the source into an archive's directory.
func (o Options) addExtras(ctx context.Context, dir string) error {
	for _, path := range o.Include {
		if err := copyPath(filepath.Join(dir, filepath.Base(path)), path); err != nil {
			return err
		}
	}
	if len(o.Source) == 0 {
		return nil
	}
	files, err := sourceFiles(ctx, o.Source)
	if err != nil {
		return err
	}
	for relative, file := range files {
		if err := copyPath(filepath.Join(dir, "source", relative), file); err != nil {
			return err
		}
	}
	return nil
}

// copyPath copies a file or a directory to a place where there is nothing yet.
func copyPath(to, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if _, err := os.Stat(to); err == nil {
		return fmt.Errorf("cannot pack %s: the archive already has that name", from)
	}
	if info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, content, info.Mode().Perm())
}
