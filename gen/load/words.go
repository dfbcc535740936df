package load

// This file reads how English speaks of a theory: language.words and the keys beside it.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// English is what a theory tells the English grammar.
type English struct {
	// WordsAt is the place of the words section. It has no file if there is no such key.
	WordsAt         diag.Pos
	Words           []Word
	Irregular       map[string]machine.Inflection
	Setting, Filler []string
	Unlisted        Text
	// ProperNames is nil if the theory does not say.
	ProperNames *bool
}

// HasWords reports whether the theory has the key "words", even with nothing under it.
func (e English) HasWords() bool { return e.WordsAt.File != nil }

// Word is an entry of the words section.
type Word struct {
	Name Text
	// Keys are those that it has, in order. Phrases holds the plain phrases of each that takes some.
	Keys    []Text
	Phrases map[string][]string

	Symmetric, Everything bool
	Because, StandsFor    Text
}

func (l *loader) english(fields map[string]*node) English {
	english := English{
		Setting:  l.phrases(fields["setting"]),
		Filler:   l.phrases(fields["filler"]),
		Unlisted: l.text(fields["unlisted"]),
	}
	if proper := fields["proper_names"]; proper != nil {
		english.ProperNames = new(l.flag(proper, false))
	}
	if words := fields["words"]; words != nil {
		english.WordsAt = words.Pos
	}
	for _, m := range l.members(fields["words"]) {
		english.Words = append(english.Words, l.word(m))
	}
	english.Irregular = map[string]machine.Inflection{}
	for _, m := range l.members(fields["irregular"]) {
		english.Irregular[l.singleWord(m.key)] = l.inflection(m)
	}
	return english
}

func (l *loader) word(m member) Word {
	fields := l.object(m.value, m.key, wordSchema)
	w := Word{
		Name:       m.key,
		Phrases:    map[string][]string{},
		Symmetric:  l.flag(fields["symmetric"], false),
		Everything: l.flag(fields["everything"], false),
		Because:    l.text(fields["because"]),
		StandsFor:  l.text(fields["stands_for"]),
	}
	for _, field := range m.value.members {
		key := field.key.Value
		if fields[key] == nil {
			continue // unknown, and reported
		}
		if absent(field.value) {
			l.needed(field)
			continue
		}
		w.Keys = append(w.Keys, field.key)
		if phraseKeys[key] != nil {
			w.Phrases[key] = l.phrases(field.value)
		}
	}
	return w
}

// phrases reads a pattern or a list of them, and gives each phrase that they stand for once.
func (l *loader) phrases(n *node) (phrases []string) {
	for _, pattern := range l.oneOrMoreTexts(n) {
		expanded, err := toolchain.Expand(pattern.Value)
		if err != nil {
			l.diags.Errorf(pattern.Pos, "%v", err)
		}
		for _, text := range expanded {
			phrase := Plain(text)
			if len(toolchain.Tokens(phrase)) == 0 {
				l.diags.Errorf(pattern.Pos, "a phrase needs a word, and %q can have none", pattern.Value)
				break
			}
			if !slices.Contains(phrases, phrase) {
				phrases = append(phrases, phrase)
			}
		}
	}
	return phrases
}

// Plain puts a phrase in lower case, with one space between its words.
func Plain(phrase string) string { return strings.Join(strings.Fields(strings.ToLower(phrase)), " ") }

func (l *loader) inflection(m member) machine.Inflection {
	fields := l.object(m.value, m.key, inflectionSchema)
	form := func(key string) string { return Plain(l.text(fields[key]).Value) }
	return machine.Inflection{
		Plural:      form("plural"),
		Past:        form("past"),
		Participle:  form("participle"),
		Comparative: form("comparative"),
		Superlative: form("superlative"),
	}
}

func (l *loader) singleWord(t Text) string {
	if len(strings.Fields(t.Value)) != 1 {
		l.diags.Errorf(t.Pos, "irregular forms belong to one word, not %q; list the word that changes", t.Value)
	}
	return Plain(t.Value)
}
