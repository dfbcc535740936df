package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFailedBatchLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "kept")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	var batch Batch
	if batch.Stage(path, []byte("new")) != nil || batch.Stage(filepath.Join(dir, "absent", "file"), nil) == nil {
		t.Fatal("only the second file should fail")
	}
	batch.Discard()
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if string(content) != "old" || len(entries) != 1 {
		t.Errorf("left %q among %v", content, entries)
	}
	if Claim(path, "old") != nil || Claim(path, "p3") == nil {
		t.Error("only a file that begins with the mark may be claimed")
	}
}
