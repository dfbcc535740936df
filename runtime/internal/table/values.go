package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
)

var (
	withComma = regexp.MustCompile(`^[-+]?\d+,\d+([eE][-+]?\d+)? ?%?$`)
	// grouped matches a number whose mark may be a decimal one, or may set off thousands.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
)

func showsDecimalComma(cell string) bool {
	return strings.Contains(cell, ",") && withComma.MatchString(cell) && !grouped.MatchString(cell)
}

// Number reads a finite number, which may be a percentage or have a decimal comma.
func (r Row) Number(column int) (float64, error) {
	n, ok := r.TryNumber(column)
	switch {
	case ok:
		return n, nil
	case grouped.MatchString(r.Text(column)):
		return 0, r.Errorf("%s: the mark in %q may be a decimal one, or may set off thousands; "+
			"write numbers with a decimal point and no other mark", r.table.Columns[column], r.Text(column))
	}
	return 0, r.Expected(column, "a number")
}

// TryNumber is Number for a cell that need not be one.
func (r Row) TryNumber(column int) (n float64, ok bool) {
	written := r.Text(column)
	if r.table.decimalComma {
		if strings.Contains(written, ".") && grouped.MatchString(written) {
			return 0, false
		}
		written = strings.Replace(written, ",", ".", 1)
	}
	if digits, isPercentage := strings.CutSuffix(written, "%"); isPercentage {
		written = strings.TrimSpace(digits) + "e-2"
	}
	return ParseNumber(written)
}

// ParseNumber reads a finite number in decimal digits.
func ParseNumber(written string) (n float64, ok bool) {
	n, err := strconv.ParseFloat(written, 64)
	return n, err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) && !strings.ContainsAny(written, "xX_")
}

// Truth reads yes, no, true or false.
func Truth(written string) (truth, ok bool) {
	switch strings.TrimSuffix(strings.ToLower(written), ".") {
	case "yes", "true":
		return true, true
	case "no", "false":
		return false, true
	}
	return false, false
}

// Flag reads a cell that is true or false, or 1 or 0. An empty one is false.
func (r Row) Flag(column int) (bool, error) {
	if truth, ok := Truth(r.Text(column)); ok || r.Text(column) == "" {
		return truth, nil
	}
	if n, ok := r.TryNumber(column); ok && (n == 0 || n == 1) {
		return n == 1, nil
	}
	return false, r.Expected(column, "true or false")
}

// JSON parses a cell that holds a list or an object. It takes Python's single quotes too, which pandas writes.
// The node's errors have no useful place, so a caller reports them with Expected.
func (r Row) JSON(column int) jsonin.Node {
	written := r.Text(column)
	if !strings.Contains(written, `"`) {
		written = strings.ReplaceAll(written, "'", `"`)
	}
	return jsonin.Parse(files.Line{Text: written})
}

// Items reads a list of words or numbers: in JSON, or with one of marks between them. The first mark that the cell
// has is the one that counts.
func (r Row) Items(column int, marks string) ([]string, error) {
	written := r.Text(column)
	if strings.HasPrefix(written, "[") {
		list := r.JSON(column)
		items := list.Labels()
		if list.Err() != nil {
			return nil, r.Expected(column, "a list of words or numbers")
		}
		return items, nil
	}
	for _, mark := range marks {
		if strings.ContainsRune(written, mark) {
			return trim(strings.Split(written, string(mark))), nil
		}
	}
	return trim([]string{written}), nil
}
