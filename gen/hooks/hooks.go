// Package hooks checks a theory's hand-written Go against its declarations.
//
// It type-checks the hooks' package with the new generated code as an overlay,
// so that stale or missing output never blocks regeneration, and compares each
// method with the one in the generated Hooks interface.
package hooks

import (
	"cmp"
	"errors"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/gen/load"
)

// Check reports each Go function that is missing or has the wrong type. out is
// the directory in which the generated files are to go.
func Check(e *emit.Emitter, generated []emit.File, out string, diags *diag.List) emit.HookPackage {
	where := cmp.Or(e.Spec.HooksPackage, load.Text{Value: ".", Pos: firstHook(e)})
	dir, dirErr := packageDir(load.Locate(where))
	out, outErr := packageDir(out)
	err := errors.Join(dirErr, outErr)
	if err != nil {
		diags.Errorf(where.Pos, "cannot load the Go functions: %v", err)
		return emit.HookPackage{}
	}
	overlay := map[string][]byte{}
	for _, file := range generated {
		if strings.HasSuffix(file.Name, ".go") {
			overlay[filepath.Join(out, file.Name)] = file.Content
		}
	}
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: dir, Overlay: overlay}, dir, out)
	var own, output *packages.Package
	for _, p := range loaded {
		if len(p.GoFiles) > 0 && filepath.Dir(p.GoFiles[0]) == out {
			output = p
		} else if len(p.GoFiles) > 0 {
			own = p
		}
	}
	name := cmp.Or(e.Spec.HooksType.Value, "Hooks")
	switch {
	case err != nil:
		diags.Errorf(where.Pos, "cannot load the Go functions in %s: %v", dir, err)
	case own == nil || own.Name == "main":
		diags.Errorf(where.Pos, "Go functions are methods of a type %s in a package other than main, and %s has none; "+
			"put them in a directory of the module, and name it with `hooks: {package: DIR}`", name, dir)
	case output == nil:
		diags.Errorf(where.Pos, "the output directory must be in the same Go module as the Go functions")
	case output.Types.Scope().Lookup("Hooks") == nil:
		diags.Errorf(where.Pos, "cannot load the generated package in %s: %v", out, output.Errors)
	case !isType(own.Types.Scope().Lookup(name)):
		diags.Errorf(where.Pos, "package %s has no exported type %s for the Go functions", own.PkgPath, name)
	default:
		compare(e, own, name, output.Types.Scope().Lookup("Hooks").Type(), diags)
		return emit.HookPackage{Generated: output.PkgPath, Path: own.PkgPath, Type: name}
	}
	return emit.HookPackage{}
}

func isType(o types.Object) bool {
	_, is := o.(*types.TypeName)
	return is && o.Exported()
}

func firstHook(e *emit.Emitter) (at diag.Pos) {
	for _, f := range e.Funcs {
		if f.Hook {
			return f.Pos
		}
	}
	return at
}

func compare(e *emit.Emitter, own *packages.Package, name string, declared types.Type, diags *diag.List) {
	written := types.NewPointer(own.Types.Scope().Lookup(name).Type())
	spell := func(o types.Object) string {
		return o.Name() + strings.TrimPrefix(types.TypeString(o.Type(), (*types.Package).Name), "func")
	}
	for f, method := range e.HookMethods {
		want, _, _ := types.LookupFieldOrMethod(declared, true, nil, method)
		have, _, _ := types.LookupFieldOrMethod(written, true, own.Types, method)
		if _, isMethod := have.(*types.Func); !isMethod {
			diags.Errorf(f.Pos, "%s.%s needs the method %s", own.Name, name, spell(want))
		} else if !types.Identical(want.Type(), have.Type()) {
			diags.Errorf(f.Pos, "type mismatch: expected the method %s, found %s at %s", spell(want), spell(have), own.Fset.Position(have.Pos()))
		}
	}
}
