// Command packwords rebuilds the dictionary of package text from SCOWL's lists, which Debian's scowl package installs:
//
//	go run ./runtime/internal/text/packwords /usr/share/dict/scowl runtime/internal/text/dictionary/words.bloom
//
// SCOWL sorts words by kind, and into levels from common to rare. Most short slips spell some rare word or name, so
// the rarer a list, the longer a word must be to be taken from it.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// sources are patterns for the lists' names, with the fewest bytes in a word that is taken.
var sources = []struct {
	pattern  string
	shortest int
}{
	{"words.[1-3]?", 1},
	{"words.[4-6]?", 3},
	{"words.70", 4},
	{"contractions.[1-6]?", 1},
	{"upper.10", 1},
	{"upper.[2-6]?", 4},
	{"upper.70", 6},
	{"proper-names.[1-6]?", 5},
	{"abbreviations.[1-4]?", 3},
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: packwords SCOWL_DIRECTORY OUTPUT")
		os.Exit(2)
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "packwords:", err)
		os.Exit(1)
	}
}

func pack(directory, output string) error {
	var words []string
	for _, source := range sources {
		lists, err := readLists(directory, source.pattern)
		if err != nil {
			return err
		}
		for line := range strings.FieldsSeq(lists) {
			tokens := text.Tokens(line)
			if len(tokens) == 1 && len(tokens[0]) >= source.shortest && !strings.HasSuffix(line, "'s") {
				words = append(words, tokens[0])
			}
		}
	}
	slices.Sort(words)
	words = slices.Compact(words)
	fmt.Println(len(words), "words")
	return os.WriteFile(output, text.PackWords(words), 0o644)
}

// readLists joins the common, American and British lists that fit a pattern.
func readLists(directory, pattern string) (string, error) {
	var lists []byte
	for _, dialect := range []string{"english", "american", "british"} {
		paths, err := filepath.Glob(filepath.Join(directory, dialect+"-"+pattern))
		if err != nil {
			return "", err
		}
		for _, path := range paths {
			list, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			lists = append(lists, list...)
		}
	}
	if len(lists) == 0 {
		return "", fmt.Errorf("%s has no list named english-%s", directory, pattern)
	}
	return string(lists), nil
}
