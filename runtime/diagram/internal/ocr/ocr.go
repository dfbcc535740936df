// Package ocr reads the labels that were found in a picture, by running Tesseract.
//
// Tesseract reads black print on white pages, and labels lie on colour among lines and drawings. So each line of a
// label is cut out at one size, and turned into ink by its own two colours (strip.go). A label's lines are laid end to
// end as one row of a page. There are two pages, read at once: on one, all ink that is not part of the line is wiped
// away, and on the other the line is only cut closely, in case a letter touched what was wiped. Of a label's readings,
// the surest is kept, with a bonus for English words.
package ocr

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// Reading is what a label says. It is empty if nothing could be read.
type Reading struct {
	Text string
	// Confidence is Tesseract's, from 0 to 1.
	Confidence float64
}

// Read returns a reading for each text. scale turns the texts' places into the picture's pixels.
func Read(ctx context.Context, picture *image.NRGBA, texts []sight.Text, scale float64) ([]Reading, error) {
	cutters := []cutter{{picture, scale, wiped}, {picture, scale, tight}}
	candidates := make([][][]Reading, len(cutters))
	err := parallel.Each(len(cutters), len(cutters), func(_, i int) (err error) {
		candidates[i], err = cutters[i].read(ctx, texts)
		return err
	})
	if err != nil {
		return nil, err
	}
	readings := make([]Reading, len(texts))
	for i := range readings {
		for _, r := range slices.Concat(candidates[0][i], candidates[1][i]) {
			if r.Text = tidied(r.Text); r.worth() > readings[i].worth() {
				readings[i] = r
			}
		}
	}
	return readings, nil
}

// read returns each text's readings: one, or for an upright text one for each way that it may run.
func (c cutter) read(ctx context.Context, texts []sight.Text) ([][]Reading, error) {
	var rows []*image.Gray
	var owners []int
	for i, t := range texts {
		for _, row := range c.rows(t) {
			rows, owners = append(rows, row), append(owners, i)
		}
	}
	byRow, err := recognise(ctx, rows)
	byText := make([][]Reading, len(texts))
	for row, r := range byRow {
		byText[owners[row]] = append(byText[owners[row]], r)
	}
	return byText, err
}

// worth ranks the readings of one label.
func (r Reading) worth() float64 {
	const wordBonus = 0.2
	words := text.Tokens(r.Text)
	if len(words) == 0 {
		return 0
	}
	english := 0.0
	for _, word := range words {
		if len(word) > 2 && isEnglish(word) {
			english++
		}
	}
	return 0.01 + r.Confidence + wordBonus*english/float64(len(words))
}

func isEnglish(word string) bool {
	word = strings.ToLower(word)
	return text.IsWord(word) || text.IsWord(text.Singular(word))
}

// tidied drops the marks that scraps of lines leave, joins a word that was broken at a hyphen, and mends misreadings.
func tidied(read string) string {
	isMark := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("()&", r)
	}
	var words []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(read, "- ", "-")) {
		if word = strings.TrimFunc(word, isMark); word != "" {
			words = append(words, mended(word))
		}
	}
	return strings.Join(words, " ")
}

// lookalikes has pairs of what is read, and what may have been printed.
var lookalikes = [][2]string{
	{"I", "l"}, {"l", "I"}, {"l", "i"}, {"i", "l"}, {"1", "l"}, {"|", "l"}, {"!", "l"}, {"0", "o"}, {"5", "s"},
	{"rn", "m"}, {"m", "rn"}, {"c", "e"}, {"e", "c"}, {"q", "g"}, {"vv", "w"}, {"cl", "d"}, {"n", "ri"}, {"o", "a"},
}

// mended returns the English word that looks like one that is not, if there is just one.
func mended(word string) string {
	const shortest = 3
	if len(word) < shortest || isEnglish(word) {
		return word
	}
	found := ""
	for _, pair := range lookalikes {
		for i := range len(word) {
			rest, ok := strings.CutPrefix(word[i:], pair[0])
			other := word[:i] + pair[1] + rest
			if !ok || !isEnglish(other) || strings.EqualFold(other, found) {
				continue
			}
			if found != "" {
				return word
			}
			found = other
		}
	}
	return cmp.Or(found, word)
}
