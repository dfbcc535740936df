package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/importer"
)

// matchNames gives a row and a column of the same organism the same name. One of them may have only a number, or
// a name that R has rewritten.
func (m *matrix) matchNames(b *builder) error {
	var rows, columns []*label
	for i, r := range m.rows {
		if !r.leftOut {
			rows = append(rows, &m.rows[i])
		}
	}
	for i, column := range m.columns {
		if !column.leftOut && !isUnnamed(column.name) {
			columns = append(columns, &m.columns[i])
		}
	}
	if len(rows) == 0 || len(columns) == 0 {
		return nil
	}
	if m.cornerIsRow() {
		return fmt.Errorf("the corner cell %s is also a row's name; start the header with an empty cell",
			quote(m.corner))
	}
	rowNumbers := numbersOf(rows)
	columnNumbers := numbersOf(columns)
	square := len(rows) == len(columns)
	switch {
	case m.nameColumn < 0 || rowNumbers != nil && columnNumbers == nil && !shareName(rows, columns):
		if !square || m.nameColumn >= 0 && !countsUp(rowNumbers) {
			return errors.New("the columns have names and the rows do not; start each row of a matrix with its name, " +
				`or head a list of links "food,eater"`)
		}
		b.remark("Named in order", "the rows, after the columns")
		copyNames(rows, columns)
	case columnNumbers != nil && rowNumbers == nil && !shareName(rows, columns):
		return nameNumberedColumns(b, rows, columns, columnNumbers)
	case square && areRewritten(rows, columns):
		copyNames(columns, rows)
	default:
		return matchSpellings(b, rows, columns)
	}
	return nil
}

// cornerIsRow catches a header that has slipped one cell to the left.
func (m *matrix) cornerIsRow() bool {
	isCorner := func(l label) bool { return strings.EqualFold(l.name, m.corner) }
	if m.corner == "" || parseHeading(m.corner).role != noRole {
		return false
	}
	return slices.ContainsFunc(m.rows, isCorner)
}

func copyNames(to, from []*label) {
	for i := range to {
		to[i].name = from[i].name
	}
}

func shareName(rows, columns []*label) bool {
	names := vocabulary{}
	for _, r := range rows {
		names[importer.Key(r.name)] = true
	}
	return slices.ContainsFunc(columns, func(c *label) bool { return names[importer.Key(c.name)] })
}

// numbersOf returns the labels as numbers, or nil if any is a name. R writes the number 1 as X1 or V1.
func numbersOf(labels []*label) []string {
	numbers := make([]string, len(labels))
	for i, l := range labels {
		numbers[i] = strings.TrimPrefix(strings.TrimPrefix(l.name, "X"), "V")
		if !isInteger(numbers[i]) {
			return nil
		}
	}
	return numbers
}

var numberedName = lazily(`^(\d+)[.):]?\s+(\S.*)$`)

// nameNumberedColumns looks each column's number up among the rows, as an Ecopath diet matrix needs.
func nameNumberedColumns(b *builder, rows, columns []*label, numbers []string) error {
	byNumber := map[string]string{}
	inOrder := len(rows) == len(columns) && countsUp(numbers)
	for i, r := range rows {
		match := numberedName().FindStringSubmatch(r.name)
		if match != nil && r.number == "" {
			r.number = match[1]
			r.name = match[2]
		}
		if r.number == "" && inOrder {
			r.number = numbers[i]
		}
		_, repeated := byNumber[r.number]
		if repeated && r.number != "" {
			return fmt.Errorf("two rows have the number %s; head the columns with names", r.number)
		}
		byNumber[r.number] = r.name
	}
	for i, column := range columns {
		name, found := byNumber[numbers[i]]
		if !found {
			return fmt.Errorf("no row has the number of column %s; head the columns with names, "+
				"or put the rows' numbers before their names", quote(column.name))
		}
		column.name = name
	}
	b.remark("Named by their numbers", "the columns, after the rows")
	return nil
}

// rName is a name as R's make.names rewrites it for a column.
func rName(name string) string {
	rewritten := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '.'
	}, name)
	if strings.IndexFunc(name, unicode.IsLetter) != 0 && !strings.HasPrefix(name, ".") {
		rewritten = "X" + rewritten
	}
	return importer.Key(rewritten)
}

// areRewritten reports whether each column is its row as R would name it, which numbers repeats and blanks.
func areRewritten(rows, columns []*label) bool {
	repeats := map[string]int{}
	for i, r := range rows {
		plain := rName(r.name)
		expected := plain
		if repeats[plain] > 0 {
			expected += "." + strconv.Itoa(repeats[plain])
		}
		repeats[plain]++
		name := importer.Key(columns[i].name)
		if name != expected && name != importer.Key(r.name) && name != "v"+r.name {
			return false
		}
	}
	return true
}

// matchSpellings pairs each column that is no row's name with a row that has no column and differs only in spelling.
func matchSpellings(b *builder, rows, columns []*label) error {
	rowNames := keysOf(rows)
	columnNames := keysOf(columns)
	spellings := map[string][]string{}
	for _, r := range rows {
		if columnNames[importer.Key(r.name)] {
			continue
		}
		for _, key := range []string{rName(r.name), typedKey(r.name)} {
			if len(spellings[key]) < 2 && !slices.Contains(spellings[key], r.name) {
				spellings[key] = append(spellings[key], r.name)
			}
		}
	}
	var unmatched []*label
	taken := map[string]string{}
	rewritten := false
	for _, column := range columns {
		key := importer.Key(column.name)
		if rowNames[key] {
			continue
		}
		matches := spellings[key]
		if matches == nil {
			matches = spellings[typedKey(column.name)]
		}
		if matches == nil {
			unmatched = append(unmatched, column)
			continue
		}
		if len(matches) > 1 || taken[matches[0]] != "" && taken[matches[0]] != key {
			return fmt.Errorf("cannot tell which row the column %s is; spell it as its row is spelled",
				quote(column.name))
		}
		taken[matches[0]] = key
		rewritten = rewritten || strings.Contains(key, ".") && key == rName(matches[0])
		b.remark("Read as one organism", quote(column.name)+" with "+quote(matches[0]))
		column.name = matches[0]
	}
	noteUnmatched(b, unmatched, len(rows), len(columns))
	if rewritten {
		for _, column := range unmatched {
			column.name = strings.ReplaceAll(column.name, ".", " ")
		}
	}
	return nil
}

func keysOf(labels []*label) vocabulary {
	keys := vocabulary{}
	for _, l := range labels {
		keys[importer.Key(l.name)] = true
	}
	return keys
}

// noteUnmatched shows what may be abbreviations or misspellings in a square matrix.
func noteUnmatched(b *builder, unmatched []*label, rows, columns int) {
	if rows != columns {
		return
	}
	for _, column := range unmatched {
		b.remark("Columns that match no row, read as other organisms", quote(column.name))
	}
}
