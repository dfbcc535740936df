package emit_test

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// TestFeaturesAreInlined follows every call from a choice to its features, in each theory that is compiled here.
// It stops at the theory's own functions, which may do anything, and at the runtime.
func TestFeaturesAreInlined(t *testing.T) {
	config := &packages.Config{Mode: packages.LoadSyntax, Dir: "../.."}
	loaded, err := packages.Load(config, "./generated/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the generated packages do not load: ", err)
	}
	for _, p := range loaded {
		w := newWalk(t, p)
		for _, root := range w.methods("Instance", "Gradient", "Decide") {
			w.follow(root)
		}
		// Two theories have no uncertain predicate. The room's all pick one class, and the runtime scores those.
		isExempt := slices.Contains([]string{"geoquery", "nlvr", "room"}, p.Name)
		if !isExempt && !w.reached("Score") {
			t.Errorf("%s: no scoring function is called directly from a choice", p.Name)
		}
	}
}

type walk struct {
	t        *testing.T
	p        *packages.Package
	declared map[types.Object]*ast.FuncDecl
	seen     map[*ast.FuncDecl]bool
}

func newWalk(t *testing.T, p *packages.Package) *walk {
	w := &walk{t: t, p: p, declared: map[types.Object]*ast.FuncDecl{}, seen: map[*ast.FuncDecl]bool{}}
	for _, file := range p.Syntax {
		if strings.HasSuffix(p.Fset.Position(file.Pos()).Filename, "functions.go") {
			continue
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok {
				w.declared[p.TypesInfo.Defs[f.Name]] = f
			}
		}
	}
	return w
}

func (w *walk) methods(names ...string) (found []*ast.FuncDecl) {
	executor := types.NewPointer(w.p.Types.Scope().Lookup("executor").Type())
	for _, name := range names {
		method, _, _ := types.LookupFieldOrMethod(executor, false, w.p.Types, name)
		found = append(found, w.declared[method])
	}
	return found
}

func (w *walk) reached(name string) bool {
	for f := range w.seen {
		if f.Name.Name == name {
			return true
		}
	}
	return false
}

func (w *walk) follow(f *ast.FuncDecl) {
	if f == nil || w.seen[f] {
		return
	}
	w.seen[f] = true
	ast.Inspect(f.Body, func(n ast.Node) bool {
		e, isExpr := n.(ast.Expr)
		if !isExpr {
			return true
		}
		if call, isCall := e.(*ast.CallExpr); isCall && !w.call(call) {
			return false
		}
		if kind := slowKind(w.p.TypesInfo.TypeOf(e)); kind != "" {
			w.t.Errorf("%s: %s is %s", w.p.Fset.Position(e.Pos()), types.ExprString(e), kind)
		}
		return true
	})
}

// call follows a call, and reports whether its arguments count.
func (w *walk) call(call *ast.CallExpr) bool {
	info := w.p.TypesInfo
	if fun := info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return types.ExprString(call.Fun) != "panic"
	}
	callee := typeutil.StaticCallee(info, call)
	if callee == nil {
		w.t.Errorf("%s: this calls a function value or an interface", w.p.Fset.Position(call.Pos()))
		return true
	}
	w.follow(w.declared[callee])
	return true
}

func slowKind(t types.Type) string {
	if t == nil {
		return ""
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		return "a map"
	case *types.Interface:
		return "an interface"
	case *types.Basic:
		if t.Info()&types.IsString != 0 {
			return "a string"
		}
	}
	return ""
}
