package webfile

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/importer"
)

// legend is a text outside a table's names and values that may say which way the links run: a comment, a remark
// in a cell, or a line on another sheet.
type legend struct {
	file string
	line int
	text string
}

func (l legend) refuse(cause error) error {
	return importer.Line{File: l.file, Number: l.line}.Errorf("%w", cause)
}

// keepLegend keeps a text for the table to judge once it is read, unless the text cannot be about direction.
func (b *builder) keepLegend(line int, text string) error {
	const mostLegends = 2000
	text = text[:min(len(text), longestName)]
	lower := strings.ToLower(text)
	mentions := func(mark string) bool { return strings.Contains(lower, mark) }
	if !slices.ContainsFunc(directionMarks, mentions) || !mayTellOfFeeding(text) {
		return nil
	}
	if len(b.legends) == mostLegends {
		return errors.New("too many remarks may say which way the links run; save the table without them")
	}
	b.legends = append(b.legends, legend{file: b.file, line: line, text: strings.Clone(text)})
	return nil
}

var (
	directionMarks = strings.Fields(`row col across ↓ → > \ from edge point source target`)
	// feedingStems are the first letters of the verbs of feeding, and of the nouns for a link's ends.
	feedingStems = wordSet("eat ate con hun dev pre fee fed gra ene foo bro dec sca kil par res")
)

// mayTellOfFeeding is a quick test that spares most cells and comments a closer reading.
func mayTellOfFeeding(text string) bool {
	const stem = 3
	var last rune
	for i, r := range text[:max(len(text)-stem+1, 0)] {
		startsWord := unicode.IsLetter(r) && !unicode.IsLetter(last) || unicode.IsUpper(r) && unicode.IsLower(last)
		if startsWord && feedingStems[strings.ToLower(text[i:i+stem])] {
			return true
		}
		last = r
	}
	return false
}
