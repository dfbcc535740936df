package text

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// lookalikes folds the letters that character recognition confuses.
var lookalikes = strings.NewReplacer(
	"rn", "m", "n", "m", "i", "l", "1", "l", "0", "o", "a", "o", "c", "e", "5", "s", "v", "u")

// spelling is a token prepared for many comparisons.
type spelling struct {
	text, singular string
	shape          string // singular with its lookalikes folded
	letters        int    // in singular
	// characters has a bit for each character of text, singular and shape, to rule words out quickly.
	characters [3]uint32
}

const (
	// longestWord is the most bytes in a word that can be misspelled. Comparing costs the square of the length.
	longestWord = 100
	// mostEdits is the furthest that a misspelling can be from its word.
	mostEdits = 2
	// longWord is the fewest letters in a word that can be told after mostEdits.
	longWord = 8
	// oneEditSimilarity is that of a word to a slip of it.
	oneEditSimilarity = 0.8
)

// newSpelling prepares a token.
func newSpelling(token string) spelling {
	singular := Singular(token)
	w := spelling{
		text:     token,
		singular: singular,
		shape:    lookalikes.Replace(singular),
		letters:  utf8.RuneCountInString(singular),
	}
	for i, variant := range []string{w.text, w.singular, w.shape} {
		for _, r := range variant {
			w.characters[i] |= 1 << (r % 32)
		}
	}
	return w
}

// mayResemble is a quick test that every pair with some similarity passes.
func (w *spelling) mayResemble(other *spelling) bool {
	if max(w.letters-other.letters, other.letters-w.letters) > mostEdits {
		return false
	}
	for i, own := range w.characters {
		missing := bits.OnesCount32(own &^ other.characters[i])
		extra := bits.OnesCount32(other.characters[i] &^ own)
		if max(missing, extra) <= mostEdits {
			return true
		}
	}
	return false
}

// isPartOf reports whether other is a compound that begins or ends with w.
func (w *spelling) isPartOf(other *spelling) bool {
	if min(w.letters, other.letters) < 5 {
		return false
	}
	return strings.HasSuffix(other.singular, w.singular) || strings.HasPrefix(other.singular, w.singular)
}

// similarity is 1 for the same word, a little less for a typo or a misread
// letter, and 0 for another word. The shorter the words, the less they may
// differ, since a short word is close to many others.
func (w spelling) similarity(other spelling) float64 {
	if w.singular == other.singular {
		return 1
	}
	if max(len(w.text), len(other.text)) > longestWord {
		return 0
	}
	short := min(w.letters, other.letters)
	long := max(w.letters, other.letters)
	bothNumbers := digitAt(w.text, 0) && digitAt(other.text, 0)
	if short < 3 || long-short > mostEdits || bothNumbers {
		return 0
	}
	if w.shape == other.shape {
		return 0.9
	}
	startsDiffer := w.shape[0] != other.shape[0]
	if long < 5 || startsDiffer && long < 7 {
		return 0
	}
	shapeEdits := distance(w.shape, other.shape)
	if long < longWord {
		shapeEdits++ // only in a long word do misread letters come free beside a typo
	}
	edits := min(distance(w.singular, other.singular), distance(w.text, other.text), shapeEdits)
	switch {
	case edits == 1:
		return oneEditSimilarity
	case edits == 2 && short >= longWord:
		return 0.7
	}
	return 0
}

// distance counts the edits between two words. One swap of neighbours is one edit.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits != 2 || len(a) != len(b) {
		return edits
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	swapped := i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i]
	if swapped && a[i+2:] == b[i+2:] {
		return 1
	}
	return edits
}
