package release

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/toolchain"
)

// legalFile matches the names under which Go modules keep their terms.
var legalFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-][^.]*)?$`)

// notice is the text that goes with the binaries that the go command builds in this environment.
func (o Options) notice(ctx context.Context, environment []string) (string, error) {
	var text strings.Builder
	// These two come from p3's own binary, so a user's module needs no copy of them.
	text.WriteString("Programs that are built with p3 hold a dictionary of English words, called words.bloom.\n\n")
	text.WriteString(toolchain.DictionaryNotice())
	text.WriteString("\nThey also hold dagre, which lays out their drawings.\n\n")
	text.WriteString(toolchain.DrawingNotice())

	libraries, err := linkedLibraries(ctx, environment, o.Packages)
	if err != nil {
		return "", err
	}
	for _, name := range slices.Sorted(maps.Keys(libraries)) {
		terms, err := termsIn(libraries[name])
		if err != nil {
			return "", err
		}
		if terms != "" {
			fmt.Fprintf(&text, "\n==== These programs hold code from %s. ====\n%s", name, terms)
		}
	}
	return text.String(), nil
}

// linkedLibraries finds the code of others that some packages are built from. It returns each library's directory, by
// its name.
func linkedLibraries(ctx context.Context, environment, packages []string) (map[string]string, error) {
	all, err := list(ctx, environment, packages)
	if err != nil {
		return nil, err
	}
	libraries := map[string]string{}
	for _, p := range all {
		switch {
		case p.Standard:
			libraries["Go"] = p.Root
		case p.Module != nil && !p.Module.Main:
			// A vendored module has no directory of its own in the list, but its packages lie within it.
			within := strings.TrimPrefix(p.ImportPath, p.Module.Path)
			libraries[p.Module.Path] = strings.TrimSuffix(p.Dir, filepath.FromSlash(within))
		}
	}
	return libraries, nil
}

// termsIn joins the licences and notices at the top of a library's directory.
func termsIn(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	var terms strings.Builder
	for _, entry := range entries {
		if entry.IsDir() || !legalFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&terms, "\n%s", content)
	}
	return terms.String(), nil
}
