// Package inflect gives the forms of English nouns, verbs and adjectives.
//
// Everything works on whole phrases in lower case. One word of the phrase changes: a noun phrase's head, which is
// the last word before any preposition, or a verb phrase's first word. That word is looked up in the theory's own
// corrections, then in small tables of irregular words, and otherwise follows the rules of spelling: "y" turns to
// "i", a silent "e" drops, and a consonant doubles after a short stressed vowel. Spelling is American.
package inflect

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// Table inflects phrases. The zero Table knows English alone. It is safe for concurrent use.
type Table struct{ irregular map[string]vm.Inflection }

// New returns a Table with a theory's corrections, which are keyed by a word's plain form.
func New(irregular map[string]vm.Inflection) Table { return Table{irregular: irregular} }

// prepositions end the part of a phrase that inflects.
var prepositions = text.WordSet("of in on at to for from with by between per than under over about as")

// splitHead cuts a noun or adjective phrase around its head.
func splitHead(phrase string) (before, head, after string) {
	start := 0
	for {
		length := strings.IndexAny(phrase[start:], " -")
		if length < 0 {
			return phrase[:start], phrase[start:], ""
		}
		end := start + length
		next, _, _ := strings.Cut(phrase[end+1:], " ")
		if phrase[end] == ' ' && prepositions[next] {
			return phrase[:start], phrase[start:end], phrase[end:]
		}
		start = end + 1
	}
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func hasPrefix(word string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}
