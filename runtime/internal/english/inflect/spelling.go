package inflect

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// stressedLast has the longer words whose last syllable is stressed, so that its consonant doubles.
var stressedLast = text.WordSet(`abut admit allot begin commit compel confer control defer deter dispel embed emit
	equip excel expel forbid forget format incur infer kidnap occur omit outrun outwit overlap overrun patrol permit
	prefer program propel rebel recur refer regret repel rerun reset submit transfer transmit unplug unwrap unzip
	upset`)

// isVowel reports whether the letter at i sounds as a vowel.
func isVowel(word string, i int) bool {
	switch word[i] {
	case 'a', 'e', 'i', 'o':
		return true
	case 'u':
		return i == 0 || word[i-1] != 'q'
	case 'y':
		return i > 0 && !strings.Contains("aeiou", word[i-1:i])
	}
	return false
}

// syllables counts the runs of vowels, less a silent "e".
func syllables(word string) int {
	count := 0
	for i := range len(word) {
		if isVowel(word, i) && (i == 0 || !isVowel(word, i-1)) {
			count++
		}
	}
	if count > 1 && endsInSilentE(word) && !hasSuffix(word, "ble", "dle", "gle", "ple", "tle") {
		count--
	}
	return count
}

func endsInSilentE(word string) bool {
	return len(word) > 2 && hasSuffix(word, "e") && !isVowel(word, len(word)-2)
}

// endsInVowelY tells "carry" from "prey".
func endsInVowelY(word string) bool { return hasSuffix(word, "y") && isVowel(word, len(word)-1) }

// doubled repeats the last consonant if an ending that begins with a vowel calls for that.
func doubled(word string) string {
	last := len(word) - 1
	if last < 2 || !strings.Contains("bdfgklmnprtvz", word[last:]) {
		return word
	}
	shortVowel := isVowel(word, last-1) && !isVowel(word, last-2)
	if shortVowel && (syllables(word) == 1 || stressedLast[word]) {
		return word + word[last:]
	}
	return word
}

// addS adds the ending of a plural or of the third person.
func addS(word string) string {
	switch {
	case word == "":
		return ""
	case endsInVowelY(word):
		return word[:len(word)-1] + "ies"
	case hasSuffix(word, "stomach", "monarch", "epoch"):
		return word + "s"
	case hasSuffix(word, "s", "x", "z", "ch", "sh"):
		return word + "es"
	}
	return word + "s"
}

// addEnding adds "ed", "er" or "est".
func addEnding(word, ending string) string {
	switch {
	case word == "":
		return ""
	case hasSuffix(word, "e"):
		return word + ending[1:]
	case endsInVowelY(word):
		return word[:len(word)-1] + "i" + ending
	}
	return doubled(word) + ending
}
