package data

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
)

// A data set's files have no header, so digests kept beside them show which ones p3 wrote.
const receiptFile = ".written-by-p3"

// Write saves the draft in dir. It replaces only files that are still as an earlier import left them.
func (d *Draft) Write(dir string) error {
	contents := map[string][]byte{
		EnvironmentsFile: d.environments.Bytes(),
		QuestionsFile:    d.questions.Bytes(),
		LexiconFile:      []byte(d.lexicon()),
	}
	receipt, err := claim(dir, contents)
	if err != nil {
		return err
	}
	if len(d.Lexicon) > 0 {
		return writeAll(dir, receipt, contents)
	}
	// An earlier import's lexicon, which claim has shown to be ours, must not pass for this one's.
	delete(contents, LexiconFile)
	if err := writeAll(dir, receipt, contents); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(dir, LexiconFile))
}

// claim checks that each of the named files in dir may be replaced, and returns the next receipt.
// That lists the old contents as well as the new, so an old file is still ours if a crash leaves it.
func claim(dir string, contents map[string][]byte) (receipt string, err error) {
	oldReceipt, _ := os.ReadFile(filepath.Join(dir, receiptFile)) // with none, no file is ours
	var digests []string
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		oldDigest := files.Digest(string(old))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", err
		case bytes.Equal(old, contents[name]) || strings.Contains(string(oldReceipt), oldDigest):
			digests = append(digests, oldDigest)
		default:
			return "", fmt.Errorf("will not overwrite %s, which p3 did not write or which has been edited: "+
				"move it or choose another path", path)
		}
		digests = append(digests, files.Digest(string(contents[name])))
	}
	return strings.Join(slices.Compact(digests), "\n") + "\n", nil
}

// writeAll puts the receipt in place first, so that no file is ever there without one.
func writeAll(dir, receipt string, contents map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var batch files.Batch
	defer batch.Discard()
	if err := batch.Stage(filepath.Join(dir, receiptFile), []byte(receipt)); err != nil {
		return err
	}
	for name, content := range contents {
		if err := batch.Stage(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return batch.Commit()
}
