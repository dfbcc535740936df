// Package gen is the compiler. A theory goes through load, check, lower and
// emit, each a package, and comes out as a Go package that links the runtime.
package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/gen/check"
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/gen/hooks"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// Check loads and checks the theory at path. The theory is nil if it has errors.
func Check(path string) (*ir.Theory, diag.List, error) {
	var diags diag.List
	spec, err := load.File(path, &diags)
	if err != nil || spec == nil {
		return nil, diags, err
	}
	if theory := check.Theory(spec, &diags); !diags.Failed() {
		return theory, diags, nil
	}
	return nil, diags, nil
}

// Output is a generated package and the directory that it is for.
type Output struct {
	Dir   string
	Files []emit.File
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
	from, fromErr := hooks.RealPath(out)
	to, toErr := hooks.RealPath(filepath.Dir(path))
	back, backErr := filepath.Rel(from, to)
	if err := errors.Join(err, fromErr, toErr, backErr); err != nil {
		return nil, diags, err
	}
	var written emit.HookPackage
	if len(emitter.HookMethods) > 0 {
		if written = hooks.Check(emitter, sources, out, &diags); diags.Failed() {
			return nil, diags, nil
		}
	}
	tests, err := emitter.Tests(filepath.ToSlash(back), written)
	return &Output{out, append(sources, tests...)}, diags, err
}

// changed lists the files that differ from those on disk, line ends apart.
func (o *Output) changed() (changed []emit.File, err error) {
	for _, file := range o.Files {
		old, err := os.ReadFile(filepath.Join(o.Dir, file.Name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), file.Content) {
			changed = append(changed, file)
		}
	}
	return changed, nil
}

// Verify fails if the package on disk is not this one.
func (o *Output) Verify() error {
	changed, err := o.changed()
	if len(changed) > 0 {
		return fmt.Errorf("%s is stale; run go generate", filepath.Join(o.Dir, changed[0].Name))
	}
	return err
}

// Write replaces the package on disk. The old one stays whole if that fails.
func (o *Output) Write() error {
	changed, err := o.changed()
	if err = errors.Join(err, os.MkdirAll(o.Dir, 0o755)); err != nil {
		return err
	}
	var batch toolchain.Batch
	defer batch.Discard()
	for _, file := range changed {
		path := filepath.Join(o.Dir, file.Name)
		if err := toolchain.Claim(path, file.Mark); err != nil {
			return err
		}
		if err := batch.Stage(path, file.Content); err != nil {
			return err
		}
	}
	return batch.Commit()
}
