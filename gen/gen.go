// Package gen is the compiler. A theory goes through load, check, lower and
// emit, each a package, and comes out as a Go package that links the runtime.
//
// Faults in a theory are not Go errors: they come back as a [diag.List], each with
// its place, and an error is only for what stops the compiler itself, such as a file
// that cannot be read. [Compile] works in memory, so old output is touched only by
// [Output.Write], once all the new output exists.
package gen

import (
	"path/filepath"

	"github.com/p3-lang/p3/gen/check"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/gen/hooks"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/gen/lower"
)

// Check loads and checks the theory at path. The theory is nil if it has errors.
func Check(path string) (*ir.Theory, diag.List, error) {
	var diags diag.List
	spec, err := load.File(path, &diags)
	if err != nil || spec == nil {
		return nil, diags, err
	}
	theory := check.Theory(spec, &diags)
	if diags.Failed() {
		return nil, diags, nil
	}
	return theory, diags, nil
}

// Compile generates the package for the directory out, and writes nothing.
// The output is nil if the theory has errors.
func Compile(path, out string) (*Output, diag.List, error) {
	theory, diags, err := Check(path)
	if theory == nil {
		return nil, diags, err
	}
	emitter := emit.New(theory, lower.Theory(theory))
	sources, err := emitter.Files()
	if err != nil {
		return nil, diags, err
	}
	theoryDir, err := relativeDir(out, filepath.Dir(path))
	if err != nil {
		return nil, diags, err
	}
	// The tests import the hand-written Go, so it is found first.
	written := emit.HookPackage{Generated: hooks.ImportPath(out)}
	if len(emitter.HookMethods) > 0 {
		written = hooks.Check(emitter, sources, out, &diags)
		if diags.Failed() {
			return nil, diags, nil
		}
	}
	tests, err := emitter.Tests(theoryDir, written)
	if err != nil {
		return nil, diags, err
	}
	return &Output{Dir: out, Files: append(sources, tests...)}, diags, nil
}

// relativeDir returns the path from one directory to another, with slashes. It resolves links first,
// because the system follows ".." from where a link leads.
func relativeDir(from, to string) (string, error) {
	from, err := hooks.RealPath(from)
	if err != nil {
		return "", err
	}
	to, err = hooks.RealPath(to)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(from, to)
	return filepath.ToSlash(relative), err
}
