package load

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/toolchain"
)

//go:embed std/*.yaml
var standard embed.FS

// read decodes the file at path, which generated code will call name.
func read(path, name string, most *limit.Limit) (*diag.File, error) {
	raw, err := toolchain.Read(path, most)
	if err != nil {
		return nil, err
	}
	content, err := importer.Decode(path, raw)
	if err != nil {
		return nil, err
	}
	// A name must equal itself however an editor saved its accents.
	file := diag.NewFile(path, name, norm.NFC.String(content))
	file.Digest = toolchain.Digest(content)
	return file, nil
}

// readStandard returns a library that comes with p3, by a name such as std/core.
func readStandard(name string) (*diag.File, error) {
	content, err := standard.ReadFile(name + ".yaml")
	if err != nil {
		known, _ := fs.Glob(standard, "std/*") // the pattern is valid
		suggestion := toolchain.Suggest(name+".yaml", known)
		return nil, fmt.Errorf("there is no %s%s", name, strings.Replace(suggestion, ".yaml", "", 1))
	}
	file := diag.NewFile(name, name, string(content))
	file.Standard = true
	return file, nil
}

// Locate returns the path of a file that a theory names. A relative name starts from the file that has it.
func Locate(name Text) string {
	if filepath.IsAbs(name.Value) {
		return name.Value
	}
	dir := filepath.Dir(name.Pos.File.Path)
	if strings.HasPrefix(path.Clean(name.Value), "..") {
		// The parent of a link to a directory is not the parent of that directory.
		resolved, _ := filepath.EvalSymlinks(dir) // on failure, opening the file says why
		dir = cmp.Or(resolved, dir)
	}
	return filepath.Join(dir, filepath.FromSlash(name.Value))
}

// readNamed reads a standard library, or else a file on disk.
func readNamed(name Text, most *limit.Limit) (*diag.File, error) {
	if strings.HasPrefix(name.Value, "std/") {
		return readStandard(name.Value)
	}
	fromTheory := path.Join(path.Dir(name.Pos.File.Name), filepath.ToSlash(name.Value))
	return read(Locate(name), fromTheory, most)
}

// open reads a file that the theory names. It returns nil if it cannot be read, or has been already,
// so imports may lead in a circle.
func (l *loader) open(name Text, most *limit.Limit) *diag.File {
	file, err := readNamed(name, most)
	if err != nil {
		l.diags.Errorf(name.Pos, "%v", err)
		return nil
	}
	for _, seen := range l.Files {
		if filepath.Clean(seen.Path) == filepath.Clean(file.Path) {
			return nil
		}
	}
	l.Files = append(l.Files, file)
	return file
}

// include adds the declarations of an imported file.
func (l *loader) include(name Text) {
	file := l.open(name, limit.YAMLBytes)
	if file == nil {
		return
	}
	if name.Value == layoutLibrary {
		l.layout = name
	}
	root := parseYAML(file, l.diags)
	top := l.object(root, name, librarySchema)
	l.library(top)
	l.importedWords = append(l.importedWords, l.english(l.object(top["language"], Text{}, importedLanguageSchema)))
}
