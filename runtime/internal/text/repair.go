package text

import (
	"slices"
	"strings"
)

// Repair returns the known word that token surely stands for, if there is one. Unlike Correct, it never turns a real
// word into a different word, and it gives up on a tie.
func (s *Speller) Repair(token string) (string, bool) {
	if s.known[token] {
		return token, true
	}
	if !maySlip(token) {
		return token, false
	}
	// Any other repair would lose the negation.
	if verb, ok := strings.CutSuffix(token, "nt"); ok && IsWord(verb+"n't") {
		return s.ifKnown(verb+"n't", token)
	}
	if form, ok := s.otherForm(token); ok {
		return form, true
	}
	if isReal(token) {
		return token, false
	}
	candidates := s.oneSlipAway(token)
	if len(candidates) == 0 && Singular(token) != token {
		candidates = s.oneSlipAway(Singular(token))
	}
	if len(candidates) == 0 {
		candidates = s.twoSlipsAway(token)
	}
	isRival := func(other string) bool { return !isSameWord(other, candidates[0]) && other != candidates[0] }
	if len(candidates) == 0 || slices.ContainsFunc(candidates, isRival) {
		return token, false
	}
	return candidates[0], true
}

// Unclip returns the one known word that is token with a letter in front. Text that is copied often loses its first.
func (s *Speller) Unclip(token string) (string, bool) {
	var words []string
	for _, letter := range alphabet {
		if word := string(letter) + token; s.known[word] {
			words = append(words, word)
		}
	}
	isWhole := len(token) > 2 && isReal(token) || IsFunctionWord(token)
	if len(words) != 1 || isWhole || !maySlip(token) {
		return token, false
	}
	return words[0], true
}

// Unjoin returns the article and the known word that token runs together, if it is no word itself.
func Unjoin(token string, isKnown func(string) bool) (string, bool) {
	const shortestWord = 3
	if isReal(token) {
		return token, false
	}
	for _, article := range []string{"the", "an", "a"} {
		if word, ok := strings.CutPrefix(token, article); ok && len(word) >= shortestWord && isKnown(word) {
			return article + " " + word, true
		}
	}
	return token, false
}

func (s *Speller) ifKnown(word, otherwise string) (string, bool) {
	if s.known[word] {
		return word, true
	}
	return otherwise, false
}

// otherForm finds a known word of which token is an inflection.
func (s *Speller) otherForm(token string) (string, bool) {
	// "Eated" is a try at "eaten".
	if root, ok := strings.CutSuffix(token, "ed"); ok && s.known[root+"en"] && !IsWord(token) {
		return root + "en", true
	}
	for _, form := range plainForms(token) {
		if s.known[form] {
			return form, true
		}
	}
	return "", false
}

// oneSlipAway lists the known words that give token by the likeliest slip.
func (s *Speller) oneSlipAway(token string) (words []string) {
	likeliest := farFetched - 1
	for word, kind := range unslipped(token) {
		if kind > likeliest || !s.known[word] {
			continue
		}
		if kind < likeliest {
			likeliest = kind
			words = nil
		}
		words = append(words, word)
	}
	return words
}

// twoSlipsAway lists the known words that are long enough to be told after two slips, and that begin as token does.
func (s *Speller) twoSlipsAway(token string) (words []string) {
	typed := newSpelling(token)
	for _, known := range s.byStart[token[:sameStart]] {
		if min(typed.letters, known.letters) >= longWord && typed.similarity(known) > 0 {
			words = append(words, known.text)
		}
	}
	return words
}
