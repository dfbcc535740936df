package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/gen/emit"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// Output is a generated package and the directory that it is for.
type Output struct {
	Dir   string
	Files []emit.File
}

// changed lists the files that differ from those on disk, line ends apart.
func (o *Output) changed() (changed []emit.File, err error) {
	for _, file := range o.Files {
		old, err := os.ReadFile(filepath.Join(o.Dir, file.Name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")) // git may have checked it out so
		if !bytes.Equal(old, file.Content) {
			changed = append(changed, file)
		}
	}
	return changed, nil
}

// Verify fails if the package on disk is not this one.
func (o *Output) Verify() error {
	changed, err := o.changed()
	if err != nil {
		return err
	}
	if len(changed) > 0 {
		return fmt.Errorf("%s is stale; run go generate", filepath.Join(o.Dir, changed[0].Name))
	}
	return nil
}

// Write replaces the package on disk. The old one stays whole if that fails.
// A file that is already right is not touched, and one that p3 did not write is never overwritten.
func (o *Output) Write() error {
	changed, err := o.changed()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.Dir, 0o755); err != nil {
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
