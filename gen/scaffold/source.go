package scaffold

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/p3-lang/p3/runtime/toolchain"
)

// Source says where a module finds p3. At most one field is set.
type Source struct {
	// Link is a directory with p3's source, which the module refers to.
	Link string
	// Copy is such a directory, which is copied into the module.
	Copy string
	// Version is what the go command fetches.
	Version string
}

// copyDir is where a module keeps its copy of p3.
const copyDir = "third_party/p3"

// SourceBeside finds the source that came with a p3 binary, if any did. A clone is linked, so that its modules follow
// it. An archive's source is copied, so that they still build when the archive is gone, and on another machine.
func SourceBeside(binary string) (source Source, found bool) {
	binary, err := filepath.EvalSymlinks(binary)
	if err != nil {
		return Source{}, false
	}
	dir := filepath.Dir(binary)
	if packed := filepath.Join(dir, "source"); holdsP3(packed) {
		return Source{Copy: packed}, true
	}
	if clone := filepath.Dir(dir); holdsP3(clone) {
		return Source{Link: clone}, true
	}
	return Source{}, false
}

func holdsP3(dir string) bool {
	module, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // one that cannot be read has no module path
	return modfile.ModulePath(module) == toolchain.Module
}
