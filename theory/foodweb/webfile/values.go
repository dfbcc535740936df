package webfile

import (
	"math"
	"strconv"
	"strings"
)

// value is what a matrix's cell or a weight says of a link.
type value int

const (
	notValue value = iota
	absent
	present
	missing
)

var (
	absentMarks  = wordSet("- – — . no n false f")
	presentMarks = wordSet("x × + * ✓ ✔ • ● yes y true t")
	missingMarks = wordSet("na n/a #n/a <na> nan null none nd")
	excelErrors  = wordSet("#REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #SPILL!")
)

func isExcelError(cell string) bool { return excelErrors[cell] }

func valueOf(cell string) value {
	// A large matrix is nearly all these two.
	if strings.TrimLeft(strings.TrimPrefix(cell, "0."), "0") == "" {
		return absent
	}
	if cell == "1" {
		return present
	}
	if number, ok := parseNumber(cell); ok {
		if number == 0 {
			return absent
		}
		return present
	}
	mark := strings.ToLower(cell)
	switch {
	case absentMarks[mark]:
		return absent
	case presentMarks[mark]:
		return present
	case missingMarks[mark]:
		return missing
	default:
		return notValue
	}
}

// parseNumber reads 3, 0.6, 0,6, 1e-3, 12% and <0.01. Only whether it is 0 matters, so marks between digits do not.
func parseNumber(cell string) (float64, bool) {
	cell = strings.TrimLeft(strings.TrimRight(cell, "% \u00a0"), "<−$ ")
	if cell == "" || cell[0] > '9' {
		return 0, false
	}
	if strings.Trim(cell, "0.,") == "" {
		return 0, strings.Contains(cell, "0")
	}
	number, err := strconv.ParseFloat(strings.Map(dropSeparator, cell), 64)
	return number, err == nil && !math.IsInf(number, 0)
}

// amountOf returns the size of a value that is present. A tick, or a number with several marks in it, counts as 1.
func amountOf(cell string) float64 {
	plain := strings.Replace(strings.Trim(cell, "<% "), ",", ".", 1)
	amount, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return 1
	}
	return amount
}

func dropSeparator(r rune) rune {
	if strings.ContainsRune(".,'’\u00a0\u202f", r) {
		return -1
	}
	return r
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}

func isZero(cell string) bool { return valueOf(cell) == absent }

func allValues(cells []string) bool {
	return all(cells, func(cell string) bool { return valueOf(cell) != notValue })
}

func all(cells []string, test func(string) bool) bool {
	for _, cell := range cells {
		if !test(cell) {
			return false
		}
	}
	return true
}
