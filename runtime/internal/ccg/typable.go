package ccg

import (
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Typable lists, in order, the words and phrases that a question may have, as people spell them.
func (l *Lexicon) Typable() []string {
	found := map[string]bool{}
	// Entries keep their words as tokens, which may be stems or the halves of contractions.
	addToken := func(token string) {
		if len(token) > 1 && text.IsWord(token) {
			found[token] = true
		}
	}
	for _, e := range l.Entries {
		for _, token := range e.Words {
			if !e.Guess {
				addToken(token)
			}
		}
	}
	if !l.HasGrammar() {
		return slices.Sorted(maps.Keys(found))
	}
	for _, phrase := range l.grammar.Phrases {
		// Inflection is generous, since a form that nobody types does the parser no harm.
		isMadeUp := func(token string) bool { return !text.IsWord(token) && !l.isDeclared(token) }
		if !slices.ContainsFunc(text.Tokens(phrase.Words), isMadeUp) {
			found[phrase.Words] = true
		}
	}
	for _, line := range l.grammar.Lines {
		if pattern, _, isEntry := strings.Cut(line, ":="); isEntry {
			wording, _ := ReadWording(pattern, false) // Use has checked it
			wording.EachWord(addToken)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// isDeclared reports whether the theory has a token in a noun, an adjective or a verb, or has its singular.
func (l *Lexicon) isDeclared(token string) bool {
	for _, word := range l.language.Words {
		for _, phrase := range slices.Concat(word.Noun, word.Adjective, word.Verb, word.Change, word.Unit) {
			if slices.Contains(strings.Fields(phrase), strings.TrimSuffix(token, "s")) || phrase == token {
				return true
			}
		}
	}
	return false
}
