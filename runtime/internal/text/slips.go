package text

import (
	"iter"
	"strings"
)

// slip is a way to mistype a word by one edit. The likelier ones come first.
type slip int

const (
	swapOrDouble slip = iota
	letterLeftOut
	wrongVowel
	letterAdded
	wrongLetter
	// farFetched is an edit that leaves too little of the word to tell that it was meant.
	farFetched
)

const (
	alphabet = "abcdefghijklmnopqrstuvwxyz"
	vowels   = "aeiouy"
)

// maySlip reports whether a token is made of letters alone. A digit or a sign is there on purpose.
func maySlip(token string) bool {
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && r != '\'' }
	return len(token) > 1 && len(token) <= longestWord && !strings.ContainsFunc(token, isOther)
}

// unslipped yields each string that one slip turns into token. Some come more than once.
func unslipped(token string) iter.Seq2[string, slip] {
	return func(yield func(string, slip) bool) {
		going := true
		offer := func(at, cut int, put string, kind slip) {
			if isFarFetched(len(token), at, kind) {
				kind = farFetched
			}
			going = going && yield(token[:at]+put+token[at+cut:], kind)
		}
		for at := range len(token) + 1 {
			for i := range len(alphabet) {
				letter := alphabet[i : i+1]
				offer(at, 0, letter, doubleOr(letterLeftOut, token[:at], letter))
				if at < len(token) && token[at] != letter[0] {
					offer(at, 1, letter, substitution(token[at:at+1], letter))
				}
			}
			if at < len(token) {
				offer(at, 1, "", doubleOr(letterAdded, token[:at], token[at:at+1]))
			}
			if at+1 < len(token) && token[at] != token[at+1] {
				offer(at, 2, token[at+1:at+2]+token[at:at+1], swapOrDouble)
			}
		}
	}
}

// doubleOr is the slip that adds or drops a letter after some others.
func doubleOr(otherwise slip, before, letter string) slip {
	if strings.HasSuffix(before, letter) {
		return swapOrDouble
	}
	return otherwise
}

func substitution(typed, meant string) slip {
	if strings.Contains(vowels, typed) && strings.Contains(vowels, meant) {
		return wrongVowel
	}
	return wrongLetter
}

// isFarFetched judges a slip by the token's length and its place. Slips seldom touch the first letter.
func isFarFetched(length, at int, kind slip) bool {
	switch {
	case length == 2:
		return kind > swapOrDouble
	case length == 3, at == 0 && length < 7:
		return kind > wrongVowel
	}
	return false
}
