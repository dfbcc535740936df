package text

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

var irregular = map[string]string{
	"mice": "mouse", "lice": "louse", "geese": "goose", "men": "man", "women": "woman", "children": "child",
	"feet": "foot", "teeth": "tooth", "oxen": "ox", "fungi": "fungus", "cacti": "cactus", "octopi": "octopus",
	"larvae": "larva", "knives": "knife", "leaves": "leaf", "does": "do", "goes": "go", "has": "has", "was": "was",
	"species": "species", "fishermen": "fisherman", "octopuses": "octopus", "walruses": "walrus", "cactuses": "cactus",
}

// Singular strips an English plural or third-person ending from a token.
func Singular(token string) string {
	if s, ok := irregular[token]; ok {
		return s
	}
	n := len(token)
	if n < 4 || token[n-1] != 's' {
		return token
	}
	ends := func(suffixes ...string) bool {
		for _, suffix := range suffixes {
			if strings.HasSuffix(token, suffix) {
				return true
			}
		}
		return false
	}
	switch {
	case ends("ss", "us", "is"):
		return token
	case ends("ies") && n > 4:
		return token[:n-3] + "y"
	case ends("lves"):
		return token[:n-3] + "f"
	case ends("sses", "shes", "ches", "xes", "toes"):
		return token[:n-2]
	}
	return token[:n-1]
}

// Singulars applies Singular to a copy of tokens.
func Singulars(tokens []string) []string {
	out := make([]string, len(tokens))
	for i, token := range tokens {
		out[i] = Singular(token)
	}
	return out
}

// lookalikes folds the letters that character recognition confuses.
var lookalikes = strings.NewReplacer("rn", "m", "n", "m", "i", "l", "1", "l", "0", "o", "a", "o", "c", "e", "5", "s", "v", "u")

// Word is a token prepared for many comparisons.
type Word struct {
	Text, Singular, shape string
	letters               int
	// characters has a bit for each character of Text, Singular and shape, to rule words out quickly.
	characters [3]uint32
}

// longestWord is the most bytes in a word that can be misspelled. Comparing costs the square of the length.
const longestWord = 100

// NewWord prepares a token.
func NewWord(token string) Word {
	singular := Singular(token)
	w := Word{Text: token, Singular: singular, shape: lookalikes.Replace(singular)}
	w.letters = utf8.RuneCountInString(singular)
	for i, spelling := range []string{w.Text, w.Singular, w.shape} {
		for _, r := range spelling {
			w.characters[i] |= 1 << (r % 32)
		}
	}
	return w
}

// mayResemble is a quick test that every pair with some Similarity passes.
func (w *Word) mayResemble(other *Word) bool {
	const mostEdits = 2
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

// Similarity is 1 for the same word, a little less for a typo or a misread
// letter, and 0 for another word.
func (w Word) Similarity(other Word) float64 {
	if w.Singular == other.Singular {
		return 1
	}
	if max(len(w.Text), len(other.Text)) > longestWord {
		return 0
	}
	short, long := min(w.letters, other.letters), max(w.letters, other.letters)
	if short < 3 || long-short > 2 || digitAt(w.Text, 0) && digitAt(other.Text, 0) {
		return 0
	}
	if w.shape == other.shape {
		return 0.9
	}
	if long < 5 || w.shape[0] != other.shape[0] && long < 7 {
		return 0
	}
	edits := min(Distance(w.Singular, other.Singular), Distance(w.Text, other.Text), Distance(w.shape, other.shape)+(7/long))
	switch {
	case edits == 1:
		return 0.8
	case edits == 2 && short >= 8:
		return 0.7
	}
	return 0
}

// Distance counts the edits between two words. One swap of neighbours is one edit.
func Distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		i := 0
		for a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return d
}

// Suggest returns ` (did you mean "x"?)` for the candidate nearest to name, or
// nothing if none is near.
func Suggest(name string, candidates []string) string {
	if len(name) > longestWord {
		return ""
	}
	best, fewest := "", len(name)/3+2
	if len(name) < 3 {
		fewest = 1
	}
	for _, candidate := range candidates {
		if utf8.RuneCountInString(candidate) > len(name)+fewest {
			continue
		}
		d := Distance(strings.ToLower(name), strings.ToLower(candidate))
		if d < fewest || d == fewest && best != "" && candidate < best {
			best, fewest = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}

var numberWords = func() map[string]float64 {
	words := map[string]float64{"hundred": 100, "thousand": 1000, "dozen": 12}
	for i, w := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen " +
		"fourteen fifteen sixteen seventeen eighteen nineteen") {
		words[w] = float64(i)
	}
	for i, w := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		words[w] = float64(20 + 10*i)
	}
	return words
}()

// Number reads a numeral or number words at the start of tokens, and says how
// many tokens it took: none if there is no number.
func Number(tokens []string) (n float64, length int) {
	if first := tokens[0]; digitAt(first, 0) || first[0] == '-' {
		if n, err := strconv.ParseFloat(strings.ReplaceAll(first, ",", ""), 64); err == nil {
			return n, 1
		}
	}
	n, ok := numberWords[tokens[0]]
	if !ok {
		return 0, 0
	}
	if len(tokens) > 1 {
		switch next := numberWords[tokens[1]]; {
		case next >= 100:
			return n * next, 2
		case n >= 20 && next > 0 && next < 10:
			return n + next, 2
		}
	}
	return n, 1
}
