package scaffold

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
)

// aroundOwnTheory picks, from a whole module's files, those that build the theory in dir. It replaces nothing there.
func (o Options) aroundOwnTheory(dir string, whole contents) (contents, error) {
	needed := []string{"go.mod", "main.go", "Makefile", nameOf(dir) + ".model"}
	for _, name := range slices.Concat(needed, o.products(dir)) {
		if has(dir, name) {
			return nil, fmt.Errorf("%s is already there, and p3 new replaces nothing", filepath.Join(o.Dir, name))
		}
	}
	if err := checkOwnTheory(filepath.Join(o.Dir, theoryFile)); err != nil {
		return nil, err
	}
	files := contents{}
	for _, name := range needed {
		files[name] = whole[name]
	}
	if !has(dir, ".gitignore") {
		files[".gitignore"] = whole[".gitignore"]
	}
	if !has(dir, "example.json") {
		files["example.json"] = "" // main.go embeds it, and an empty one is no example
	}
	return files, nil
}

func checkOwnTheory(path string) error {
	theory, diags, err := gen.Check(path)
	if theory == nil {
		return errors.Join(err, faults(diags))
	}
	if slices.ContainsFunc(theory.Funcs, func(f *ir.Func) bool { return f.Hook }) {
		return fmt.Errorf("%s has functions written in Go, which need a main.go of your own; "+
			"make the module in an empty directory, and add them to that", path)
	}
	return nil
}

// faults has a theory's errors as one error, or is nil if it has none.
func faults(diags diag.List) error {
	if !diags.Failed() {
		return nil
	}
	return fmt.Errorf("the theory has errors:\n%s", strings.TrimSpace(diags.String()))
}
