package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Batch replaces several files. None is touched until all are safely on disk.
// The zero Batch is empty.
type Batch struct{ staged []stagedFile }

// stagedFile is new content at a temporary path, which is to be renamed.
type stagedFile struct{ temporary, path string }

// Stage writes content beside path, under a hidden name. If path is a link, it is the
// link's target that will be replaced.
func (b *Batch) Stage(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := b.stage(path, content)
	// The hidden name would mean nothing to the user.
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	return err
}

func (b *Batch) stage(path string, content []byte) error {
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	b.staged = append(b.staged, stagedFile{temporary: f.Name(), path: path})
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	_, err = f.Write(content)
	return errors.Join(err, f.Chmod(mode), f.Sync(), f.Close())
}

// Commit moves the staged files into place.
func (b *Batch) Commit() error {
	for _, file := range b.staged {
		if err := os.Rename(file.temporary, file.path); err != nil {
			return err
		}
	}
	b.staged = nil
	return nil
}

// Discard removes whatever was staged and not committed.
func (b *Batch) Discard() {
	for _, file := range b.staged {
		_ = os.Remove(file.temporary) // at worst a hidden file stays behind
	}
}

// Write replaces one file atomically.
func Write(path string, content []byte) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Stage(path, content); err != nil {
		return err
	}
	return batch.Commit()
}

// Claim checks that path can be written, and that any file already there is
// empty or begins with mark, which shows that p3 wrote it.
func Claim(path, mark string) error {
	if err := checkReplaceable(path, mark); err != nil {
		return err
	}
	var probe Batch
	defer probe.Discard()
	return probe.Stage(path, nil)
}

func checkReplaceable(path, mark string) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil // nothing is there to lose, and writing will show any other fault
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	head, err := io.ReadAll(io.LimitReader(f, int64(len(mark))))
	if err != nil {
		return err
	}
	if len(head) > 0 && string(head) != mark {
		return fmt.Errorf(
			"will not overwrite %s, which p3 did not write as such a file: move it or choose another path", path)
	}
	return nil
}
