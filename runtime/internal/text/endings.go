package text

import "strings"

// ending is a rule that replaces a suffix, if at least shortestRoot bytes come before it.
type ending struct {
	suffix, replacement string
	shortestRoot        int
}

// stripEnding applies the first rule that fits word.
func stripEnding(word string, rules []ending) string {
	for _, rule := range rules {
		root, ok := strings.CutSuffix(word, rule.suffix)
		if !ok || len(root) < rule.shortestRoot {
			continue
		}
		if strings.HasPrefix(rule.suffix, rule.replacement) {
			return word[:len(root)+len(rule.replacement)] // slicing needs no copy
		}
		return root + rule.replacement
	}
	return word
}

// pluralEndings all end in "s". The first three protect words that are not plurals.
var pluralEndings = []ending{
	{suffix: "ss", replacement: "ss"},
	{suffix: "us", replacement: "us"},
	{suffix: "is", replacement: "is"},
	{suffix: "ies", replacement: "y", shortestRoot: 2},
	{suffix: "lves", replacement: "lf"},
	{suffix: "sses", replacement: "ss"},
	{suffix: "shes", replacement: "sh"},
	{suffix: "ches", replacement: "ch"},
	{suffix: "xes", replacement: "x", shortestRoot: 1},
	{suffix: "toes", replacement: "to"},
	{suffix: "s", shortestRoot: 3},
}

// inflections include a final "e", so that "increase" and "increasing" meet.
var inflections = []ending{
	{suffix: "ing", shortestRoot: 4},
	{suffix: "ed", shortestRoot: 4},
	{suffix: "es", shortestRoot: 4},
	{suffix: "e", shortestRoot: 4},
	{suffix: "s", shortestRoot: 4},
	{suffix: "ly", shortestRoot: 4},
}

// Singular strips an English plural or third-person ending from a token. The result is meant to be a word.
func Singular(token string) string {
	if singular, ok := singulars[token]; ok {
		return singular
	}
	if !strings.HasSuffix(token, "s") {
		return token
	}
	return stripEnding(token, pluralEndings)
}

// Singulars applies Singular to a copy of tokens.
func Singulars(tokens []string) []string {
	folded := make([]string, len(tokens))
	for i, token := range tokens {
		folded[i] = Singular(token)
	}
	return folded
}

// stem strips any common English ending from a token. The result need not be a word, and serves
// only to tell that two tokens are forms of one.
func stem(token string) string { return stripEnding(token, inflections) }
