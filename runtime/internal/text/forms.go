package text

import (
	"slices"
	"strings"
)

// dialects pairs American and British spellings.
var dialects = strings.Fields(`gray grey mold mould mollusk mollusc color colour harbor harbour neighbor neighbour
	center centre meter metre liter litre sulfur sulphur`)

// otherSpellings lists what else a token may be written as and be the same word: its singulars, and its spelling
// across the Atlantic. Unlike Singular, it need not choose one.
func otherSpellings(token string) (others []string) {
	if singular, ok := allSingulars[token]; ok {
		others = append(others, singular)
	}
	if root, ok := strings.CutSuffix(token, "s"); ok && len(root) > 2 && !strings.HasSuffix(root, "s") {
		others = append(others, root)
	}
	if root, ok := strings.CutSuffix(token, "es"); ok && len(root) > 2 && takesES(root) {
		others = append(others, root)
	}
	if root, ok := strings.CutSuffix(token, "ies"); ok && len(root) > 1 {
		others = append(others, root+"y")
	}
	if root, ok := strings.CutSuffix(token, "ae"); ok {
		others = append(others, root+"a")
	}
	if i := slices.Index(dialects, Singular(token)); i >= 0 {
		others = append(others, dialects[i^1])
	}
	return others
}

func takesES(root string) bool {
	last := root[len(root)-1:]
	return strings.Contains("osxz", last) || strings.HasSuffix(root, "ch") || strings.HasSuffix(root, "sh")
}

// isSameWord reports whether two tokens differ only in number or dialect.
func isSameWord(a, b string) bool {
	return slices.Contains(otherSpellings(a), b) || slices.Contains(otherSpellings(b), a)
}

// uninflected has words that only look like forms of a shorter one.
var uninflected = WordSet(`news species series goods odds mores pants shorts evening morning herring earring whiting
	inning outing ceiling pudding bearing offing wicked rugged ragged`)

// plainForms lists a token and the words that it may be a form of.
func plainForms(token string) []string {
	forms := []string{token}
	if uninflected[token] {
		return forms
	}
	forms = append(forms, otherSpellings(token)...)
	root, isPast := strings.CutSuffix(token, "ed")
	if !isPast {
		root = strings.TrimSuffix(token, "ing")
	}
	// "Shed" and "seed" are no pasts, and "thing" is no gerund.
	if root == token || len(root) < 3 || !strings.ContainsAny(root, vowels) || isPast && strings.HasSuffix(root, "e") {
		return forms
	}
	last := len(root) - 1
	switch {
	case root[last] == 'i':
		return append(forms, root[:last]+"y")
	case root[last] == root[last-1]:
		return append(forms, root, root[:last])
	case wouldDouble(root):
		return append(forms, root+"e") // "noted" is not of "not"
	}
	return append(forms, root, root+"e")
}

// wouldDouble reports whether a root has one vowel, and one consonant after it that doubles before an ending.
func wouldDouble(root string) bool {
	last := len(root) - 1
	return strings.IndexAny(root, vowels) == last-1 && !strings.ContainsAny(root[last:], vowels+"wx")
}
