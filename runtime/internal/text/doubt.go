package text

import (
	"slices"
	"strings"
	"unicode"
)

// doubtReadings marks the readings of one token that only a guess may use.
func (s *search) doubtReadings(typed spelling, readings []reading) {
	if !slices.ContainsFunc(readings, reading.isInexact) {
		return
	}
	isWord := isReal(typed.text)
	for i, r := range readings {
		if !r.isInexact() {
			continue
		}
		label := s.words[r.word]
		switch {
		case isSameWord(typed.text, label.text):
			// It is a plural that Singular misses.
		case r.similarity == partSimilarity, differInDigits(typed, label):
			readings[i].doubtful = true
		case isWord:
			readings[i].doubtful = !isMisspeltLabel(typed, label, r.similarity)
		default:
			readings[i].doubtful = s.hasRival(typed, r, readings)
		}
	}
}

// isInexact reports whether a reading changes a token's letters.
func (r reading) isInexact() bool { return r.tokens == 1 && r.similarity < 1 }

// differInDigits tells "box12" from "box13", but not "rabb1t" from "rabbit".
func differInDigits(a, b spelling) bool {
	keepDigit := func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}
	return a.shape != b.shape && strings.Map(keepDigit, a.text) != strings.Map(keepDigit, b.text)
}

// isMisspeltLabel reports whether a label is no word itself, and is a misreading or a slip of a real one.
func isMisspeltLabel(word, label spelling, similarity float64) bool {
	if isReal(label.text) {
		return false
	}
	return word.shape == label.shape || similarity >= oneEditSimilarity && word.letters >= shortestTypo
}

// hasRival reports whether a token that is no word is as near to some other word of the index as to r's.
func (s *search) hasRival(typed spelling, r reading, readings []reading) bool {
	for _, other := range readings {
		if other.word != r.word && other.tokens == 1 && other.similarity >= r.similarity {
			return true
		}
	}
	if r.similarity > oneEditSimilarity || !maySlip(typed.text) {
		return false
	}
	// Short words are not among the readings.
	for word, kind := range unslipped(typed.text) {
		if id, ok := s.ids[word]; ok && id != r.word && kind != farFetched {
			return true
		}
	}
	return false
}

// lacksHead reports whether the part of a name that ends before a position leaves out what the thing is.
func (n *Names) lacksHead(p phrase, end int) bool {
	if p.hasOf {
		return true // "prey" is no "bird of prey"
	}
	lacking := p.words[end:]
	return len(lacking) > 1 || len(lacking) == 1 && !n.heads[n.words[lacking[0]].singular]
}

// doubtBesideExact marks each match whose span is also some whole name, spelled right.
func doubtBesideExact(matches []Match) {
	exactEnd := map[int]bool{}
	for _, m := range matches {
		if m.Score == 1 {
			exactEnd[m.End] = true
		}
	}
	for i, m := range matches {
		matches[i].Doubtful = m.Doubtful || m.Score < 1 && exactEnd[m.End]
	}
}
