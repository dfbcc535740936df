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

// Word is a token prepared for many comparisons.
type Word struct {
	Text, Singular string
	shape          string // Singular with its lookalikes folded
	letters        int    // in Singular
	// characters has a bit for each character of Text, Singular and shape, to rule words out quickly.
	characters [3]uint32
}

const (
	// longestWord is the most bytes in a word that can be misspelled. Comparing costs the square of the length.
	longestWord = 100
	// mostEdits is the furthest that a misspelling can be from its word.
	mostEdits = 2
)

// NewWord prepares a token.
func NewWord(token string) Word {
	singular := Singular(token)
	w := Word{
		Text:     token,
		Singular: singular,
		shape:    lookalikes.Replace(singular),
		letters:  utf8.RuneCountInString(singular),
	}
	for i, spelling := range []string{w.Text, w.Singular, w.shape} {
		for _, r := range spelling {
			w.characters[i] |= 1 << (r % 32)
		}
	}
	return w
}

// mayResemble is a quick test that every pair with some Similarity passes.
func (w *Word) mayResemble(other *Word) bool {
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
func (w *Word) isPartOf(other *Word) bool {
	if min(w.letters, other.letters) < 5 {
		return false
	}
	return strings.HasSuffix(other.Singular, w.Singular) || strings.HasPrefix(other.Singular, w.Singular)
}

// Similarity is 1 for the same word, a little less for a typo or a misread
// letter, and 0 for another word. The shorter the words, the less they may
// differ, since a short word is close to many others.
func (w Word) Similarity(other Word) float64 {
	if w.Singular == other.Singular {
		return 1
	}
	if max(len(w.Text), len(other.Text)) > longestWord {
		return 0
	}
	short := min(w.letters, other.letters)
	long := max(w.letters, other.letters)
	bothNumbers := digitAt(w.Text, 0) && digitAt(other.Text, 0)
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
	if long < 8 {
		shapeEdits++ // only in a long word do misread letters come free beside a typo
	}
	edits := min(distance(w.Singular, other.Singular), distance(w.Text, other.Text), shapeEdits)
	switch {
	case edits == 1:
		return 0.8
	case edits == 2 && short >= 8:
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
