package webfile

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/importer"
)

var errMissingName = errors.New("a name is missing")

// vocabulary is a set of words or phrases.
type vocabulary map[string]bool

// wordSet makes a vocabulary of the words in a list, where _ joins the words of a phrase.
func wordSet(list string) vocabulary {
	set := vocabulary{}
	for word := range strings.FieldsSeq(list) {
		set[strings.ReplaceAll(word, "_", " ")] = true
	}
	return set
}

func (v vocabulary) has(word string) bool { return v[word] }

func (v vocabulary) hasAny(words []string) bool { return slices.ContainsFunc(words, v.has) }

func (v vocabulary) hasAll(words []string) bool { return len(v.without(words)) == 0 }

// without returns the words that are not in v.
func (v vocabulary) without(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), v.has)
}

// wordsOf returns the singular words of a heading, label or title. It also splits preyName and prey1.
func wordsOf(s string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range s[:min(len(s), longestName)] {
		newWord := unicode.IsLower(last) && unicode.IsUpper(r)
		newNumber := unicode.IsLetter(last) && unicode.IsDigit(r)
		if newWord || newNumber {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return importer.Singulars(importer.Tokens(spaced.String()))
}

var articles = wordSet("the a an")

// NameKey is equal for names that typed lines take for one organism.
func NameKey(name string) string { return typedKey(name) }

// typedKey is equal for names that differ only in case, number, hyphens or an article. It keeps other marks,
// which tell "cod <20 cm" from "cod >20 cm".
func typedKey(name string) string {
	letters := []rune(importer.Key(name))
	for i := 1; i+1 < len(letters); i++ {
		joins := letters[i] == '-' || letters[i] == '_'
		if joins && unicode.IsLetter(letters[i-1]) && unicode.IsLetter(letters[i+1]) {
			letters[i] = ' '
		}
	}
	words := strings.Fields(strings.TrimSuffix(string(letters), "."))
	return strings.Join(importer.Singulars(withoutArticle(words)), " ")
}

// withoutArticle drops a leading article, but not the A of a code such as "A 1".
func withoutArticle(words []string) []string {
	if len(words) < 2 || !articles[strings.ToLower(words[0])] {
		return words
	}
	if len(words[1]) < 2 || !hasLetter(words[1]) {
		return words
	}
	return words[1:]
}

var placeholders = wordSet(`n/a n.a #n/a na <na> nan null nil none nothing nobody no_one unknown tbd etc
	not_applicable not_known none_known no_data no_prey no_food no_predator no_predators no_natural_predators`)

// isPlaceholder reports whether a name stands for no organism, as "N/A", "-" and "none (producer)" do.
func isPlaceholder(name string) bool {
	name = strings.ToLower(name)
	if strings.TrimFunc(name, isFiller) == "" {
		return true
	}
	name = strings.Trim(name, "()[]. ")
	if placeholders[name] {
		return true
	}
	name, _, _ = strings.Cut(name, " (")
	name, _, _ = strings.Cut(name, " - ")
	return name != "unknown" && placeholders[name]
}

func isFiller(r rune) bool { return unicode.IsPunct(r) || unicode.IsSpace(r) }

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isInteger(s string) bool { return s != "" && strings.TrimLeft(s, "0123456789") == "" }

var remarkOpeners = wordSet("note source total sum see reference key legend row column")

// isRemark reports whether text that stands alone in a row is a footnote or a typed link, and so no name.
func isRemark(cell string) bool {
	words := wordsOf(cell)
	if len(words) == 0 || len(words) > 8 || remarkOpeners[words[0]] {
		return true
	}
	return strings.Contains(cell, ": ") || strings.HasPrefix(cell, "*") || hasRelation(cell)
}
