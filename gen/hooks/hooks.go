// Package hooks checks a theory's hand-written Go against its declarations.
//
// It type-checks the hooks' package with the new generated code as an overlay,
// so that stale or missing output never blocks regeneration, and compares each
// method with the one in the generated Hooks interface.
package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/gen/load"
)

// interfaceName is the generated interface's, and the hand-written type's unless the theory gives another.
const interfaceName = "Hooks"

// Check reports each Go function that is missing or has the wrong type. out is
// the directory in which the generated files are to go. It returns where the
// functions are, or nothing if it cannot find them.
func Check(e *emit.Emitter, generated []emit.File, out string, diags *diag.List) emit.HookPackage {
	where := cmp.Or(e.Spec.HooksPackage, load.Text{Value: ".", Pos: firstHook(e)})
	name := cmp.Or(e.Spec.HooksType.Value, interfaceName)
	found, err := find(load.Locate(where), name, generated, out)
	if err != nil {
		diags.Errorf(where.Pos, "%v", err)
		return emit.HookPackage{}
	}
	for f, method := range e.HookMethods {
		if err := found.compare(method); err != nil {
			diags.Errorf(f.Pos, "%v", err)
		}
	}
	return emit.HookPackage{Generated: found.output.PkgPath, Path: found.own.PkgPath, Type: name}
}

// firstHook is the place to blame if the theory does not say where its Go is.
func firstHook(e *emit.Emitter) diag.Pos {
	for _, f := range e.Funcs {
		if f.Hook {
			return f.Pos
		}
	}
	return diag.Pos{}
}

// implementation is a hand-written type, with the generated interface that it must implement.
type implementation struct {
	own, output       *packages.Package
	written, declared types.Object
}

// find loads the type with this name in dir, and the interface in the package that is to go in out.
func find(dir, name string, generated []emit.File, out string) (*implementation, error) {
	dir, dirErr := packageDir(dir)
	out, outErr := packageDir(out)
	if err := errors.Join(dirErr, outErr); err != nil {
		return nil, fmt.Errorf("cannot load the Go functions: %w", err)
	}
	own, output, err := loadPackages(dir, generated, out)
	if err != nil {
		return nil, fmt.Errorf("cannot load the Go functions in %s: %w", dir, err)
	}
	if own == nil || own.Name == "main" {
		//nolint:staticcheck // Go is a proper noun
		return nil, fmt.Errorf("Go functions are methods of a type %s in a package other than main, and %s has none; "+
			"put them in a directory of the module, and name it with `hooks: {package: DIR}`", name, dir)
	}
	if output == nil {
		return nil, errors.New("the output directory must be in the same Go module as the Go functions")
	}
	declared := output.Types.Scope().Lookup(interfaceName)
	if declared == nil {
		return nil, fmt.Errorf("cannot load the generated package in %s: %v", out, output.Errors)
	}
	written, isType := own.Types.Scope().Lookup(name).(*types.TypeName)
	if !isType || !written.Exported() {
		return nil, fmt.Errorf("package %s has no exported type %s for the Go functions", own.PkgPath, name)
	}
	return &implementation{own: own, output: output, written: written, declared: declared}, nil
}

// loadPackages type-checks the package in dir, and the generated files as if they were in out.
// Either package is nil if the go command finds no files for it.
func loadPackages(dir string, generated []emit.File, out string) (own, output *packages.Package, err error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports |
		packages.NeedTypes | packages.NeedSyntax
	overlay := map[string][]byte{}
	for _, file := range generated {
		if strings.HasSuffix(file.Name, ".go") {
			overlay[filepath.Join(out, file.Name)] = file.Content
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: dir, Overlay: overlay}, dir, out)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range loaded {
		if len(p.GoFiles) == 0 {
			continue
		}
		if filepath.Dir(p.GoFiles[0]) == out {
			output = p
		} else {
			own = p
		}
	}
	return own, output, nil
}

// compare checks one method, which may have a pointer for its receiver.
func (i *implementation) compare(method string) error {
	want, _, _ := types.LookupFieldOrMethod(i.declared.Type(), true, nil, method)
	have, _, _ := types.LookupFieldOrMethod(types.NewPointer(i.written.Type()), true, i.own.Types, method)
	if _, isMethod := have.(*types.Func); !isMethod {
		return fmt.Errorf("%s.%s needs the method %s", i.own.Name, i.written.Name(), spell(want))
	}
	if !types.Identical(want.Type(), have.Type()) {
		return fmt.Errorf("type mismatch: expected the method %s, found %s at %s",
			spell(want), spell(have), i.own.Fset.Position(have.Pos()))
	}
	return nil
}

// spell writes a method as an interface would have it.
func spell(method types.Object) string {
	signature := types.TypeString(method.Type(), (*types.Package).Name)
	return method.Name() + strings.TrimPrefix(signature, "func")
}
