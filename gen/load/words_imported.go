package load

// This file adds the words of imported files to a theory's own, which come first.

import (
	"cmp"
	"slices"
	"strings"
)

func (l *loader) addImportedWords() {
	own := &l.Language.English
	var taken []string
	for _, w := range own.Words {
		for _, phrases := range w.Phrases {
			taken = append(taken, phrases...)
		}
	}
	isTaken := func(phrase string) bool { return slices.Contains(taken, phrase) }
	for _, imported := range l.importedWords {
		own.WordsAt = cmp.Or(own.WordsAt, imported.WordsAt)
		for word, forms := range imported.Irregular {
			own.Irregular[word] = cmp.Or(own.Irregular[word], forms)
		}
		for _, w := range imported.Words {
			isSame := func(other Word) bool { return other.Name.Value == w.Name.Value }
			if slices.ContainsFunc(own.Words, isSame) || w.Name.Pos.File.Standard && l.declaresRival(w.Name.Value) {
				continue
			}
			for key, phrases := range w.Phrases {
				w.Phrases[key] = slices.DeleteFunc(phrases, isTaken)
			}
			own.Words = append(own.Words, w)
		}
	}
}

// declaresRival reports whether the theory has its own name for what a standard function is: on for is_on, or size
// for size_of. That then gets the words.
func (l *loader) declaresRival(standard string) bool {
	rival, isRelation := strings.CutPrefix(standard, "is_")
	if !isRelation {
		rival = strings.TrimSuffix(standard, "_of")
	}
	declared := slices.Clone(l.Facts)
	for _, p := range l.Predicates {
		declared = append(declared, p.Relation)
	}
	for _, f := range l.Functions {
		declared = append(declared, f.Relation)
	}
	return rival != standard && slices.ContainsFunc(declared, func(r Relation) bool {
		return r.Name.Value == rival && !r.Name.Pos.File.Standard
	})
}
