package gen_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/analysis/suite/vet"
	"golang.org/x/tools/go/packages"

	"github.com/p3-lang/p3/gen/check"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/theory/testbed"
)

// compileAndVet holds the compiler to its promise: source, read as if from path, gives errors that have
// places, or a package that builds and vets clean. It reports whether there was a package.
func compileAndVet(path, source string) (compiled bool, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var diags diag.List
	spec := load.Source(diag.NewFile(path, "theory.yaml", source), &diags)
	if spec == nil && !diags.Failed() {
		return false, errors.New("no theory and no reason")
	}
	if spec == nil {
		return false, placed(diags)
	}
	theory := check.Theory(spec, &diags)
	err = placed(diags)
	if err != nil || diags.Failed() {
		return false, err
	}
	emitter := emit.New(theory, lower.Theory(theory))
	files, err := emitter.Files()
	if err != nil {
		return false, err
	}
	if len(emitter.HookMethods) == 0 { // otherwise the tests import hand-written Go
		tests, err := emitter.Tests(".", emit.HookPackage{})
		if err != nil {
			return false, err
		}
		files = append(files, tests...)
	}
	return true, vetFiles(files)
}

// placed checks that each diagnostic points into its file, and can be printed.
func placed(diags diag.List) error {
	for _, d := range diags {
		if d.Pos.File == nil || d.Pos.Line < 1 || d.Pos.Line > len(d.Pos.File.Lines)+1 || d.Pos.Column < 1 {
			return fmt.Errorf("a diagnostic has no place: %s", d.Message)
		}
	}
	if len(diags) > 0 && diags.String() == "" {
		return errors.New("the diagnostics print as nothing")
	}
	return nil
}

// importer has the types of the packages that generated code may import.
type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if i[path] == nil {
		return nil, fmt.Errorf("generated code is not expected to import %s", path)
	}
	return i[path], nil
}

var imported = sync.OnceValue(func() importer {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes}
	all := importer{}
	for _, p := range testbed.Must(packages.Load(config, "math", "testing", "../runtime/...")) {
		all[p.PkgPath] = p.Types
	}
	return all
})

// vetFiles type-checks a package and runs go vet's analyzers on it, within this process.
func vetFiles(files []emit.File) error {
	p := &packages.Package{
		ID:         "generated",
		Name:       "generated",
		PkgPath:    "generated",
		Fset:       token.NewFileSet(),
		TypesSizes: types.SizesFor("gc", runtime.GOARCH),
		TypesInfo: &types.Info{
			Types:        map[ast.Expr]types.TypeAndValue{},
			Instances:    map[*ast.Ident]types.Instance{},
			Defs:         map[*ast.Ident]types.Object{},
			Uses:         map[*ast.Ident]types.Object{},
			Implicits:    map[ast.Node]types.Object{},
			Selections:   map[*ast.SelectorExpr]*types.Selection{},
			Scopes:       map[ast.Node]*types.Scope{},
			FileVersions: map[*ast.File]string{},
		},
	}
	lines := map[string][]string{}
	for _, file := range files {
		if !strings.HasSuffix(file.Name, ".go") {
			continue
		}
		parsed, err := parser.ParseFile(p.Fset, file.Name, file.Content, parser.ParseComments)
		if err != nil {
			return err
		}
		p.Syntax = append(p.Syntax, parsed)
		lines[file.Name] = strings.Split(string(file.Content), "\n")
	}
	var faults []error
	report := func(pos token.Pos, message string) {
		at := p.Fset.Position(pos)
		faults = append(faults, fmt.Errorf("%s: %s\n%s", at, message, lines[at.Filename][at.Line-1]))
	}
	config := types.Config{Importer: imported(), Sizes: p.TypesSizes, Error: func(err error) {
		var fault types.Error
		if errors.As(err, &fault) {
			report(fault.Pos, fault.Msg)
		}
	}}
	var err error
	p.Types, err = config.Check(p.PkgPath, p.Fset, p.Syntax, p.TypesInfo)
	if err != nil {
		return errors.Join(append(faults, err)...)
	}
	graph, err := checker.Analyze(vet.Suite, []*packages.Package{p}, &checker.Options{Sequential: true})
	if err != nil {
		return err
	}
	for _, action := range graph.Roots {
		faults = append(faults, action.Err)
		for _, d := range action.Diagnostics {
			report(d.Pos, d.Message)
		}
	}
	return errors.Join(faults...)
}
