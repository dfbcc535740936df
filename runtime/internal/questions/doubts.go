package questions

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/value"
)

// misleading lists the ways of writing an answer that seldom mean the name that they spell. They may, so they stay as
// they are; but taken wrongly, they would mark right answers wrong, and train on that.
var misleading = []struct {
	written *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`(?i)^(none|nothing|nobody|no one)\.?$`), "for an empty list write [], and for a count 0"},
	{regexp.MustCompile(`(?i)^[yn]$`), "for yes or no, write the whole word"},
	{regexp.MustCompile(`(?i)^(#?n/a|na|nan|null|\?|-)$`), "if the answer is not known, leave it empty"},
	{regexp.MustCompile(`(?i)^(the|an?) | and `), `write names with no article, and a list as cup|book`},
}

// doubts returns a note for each kind of answer that may not be read as it was meant.
func doubts(path string, records []data.Record) (notes []string) {
	for _, kind := range misleading {
		misleads := func(d value.Datum) bool { return d.Sort == value.SortString && kind.written.MatchString(d.Text) }
		for _, r := range records {
			if r.Denotation != nil && slices.ContainsFunc(r.Denotation.Elements(), misleads) {
				const note = "%s: answers such as %.100q, first for the question %.100q, are read as names; %s"
				notes = append(notes, fmt.Sprintf(note, path, r.Denotation.Plain(), r.ID, kind.advice))
				break
			}
		}
	}
	if allZeroOrOne(records) {
		notes = append(notes, path+": every answer is 0 or 1, and is read as a number; for yes or no, write the word")
	}
	return notes
}

// allZeroOrOne is false unless both occur.
func allZeroOrOne(records []data.Record) bool {
	seen := map[float64]bool{}
	for _, r := range records {
		if r.Denotation == nil {
			continue
		}
		if r.Denotation.Sort != value.SortNumber {
			return false
		}
		seen[r.Denotation.Number] = true
	}
	return len(seen) == 2 && seen[0] && seen[1]
}
