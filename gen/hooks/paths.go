package hooks

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"
)

// RealPath returns the absolute path of a directory, with no symbolic link in it. The directory need not exist.
func RealPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		parent, err := RealPath(filepath.Dir(path))
		return filepath.Join(parent, filepath.Base(path)), err
	}
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// filepath.Abs would resolve a leading .. against $PWD, which may itself go through a link.
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, resolved), err
}

// ImportPath returns that of the package in a directory, which need not exist yet. It is empty outside any module.
func ImportPath(dir string) string {
	dir, err := RealPath(dir)
	root := moduleRoot(dir)
	if err != nil || root == "" {
		return ""
	}
	content, _ := os.ReadFile(filepath.Join(root, "go.mod")) // with none, the path is not valid
	within, _ := filepath.Rel(root, dir)
	found := modfile.ModulePath(content)
	if within != "." {
		found += "/" + filepath.ToSlash(within)
	}
	if gomodule.CheckImportPath(found) != nil {
		return ""
	}
	return found
}

// moduleRoot returns the nearest directory at or above dir that has a go.mod, or "".
func moduleRoot(dir string) string {
	for {
		_, err := os.Stat(filepath.Join(dir, "go.mod"))
		if err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// packageDir spells a directory as the go command knows it, so that one package never has two paths.
// A link that leads out of every module is kept, because the package is imported by the link's name.
func packageDir(path string) (string, error) {
	resolved, err := RealPath(path)
	if err != nil || moduleRoot(resolved) != "" {
		return resolved, err
	}
	written, err := filepath.Abs(path)
	root := moduleRoot(written)
	if err != nil || root == "" {
		return resolved, err
	}
	realRoot, err := RealPath(root)
	return filepath.Join(realRoot, written[len(root):]), err
}
