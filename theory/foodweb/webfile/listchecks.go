package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var dittos = wordSet(`" '' ” 〃 ditto same same_as_above`)

func (l *edgeList) checkRow(r row) error {
	if r.width() > len(l.header.cells) || r.width() > l.header.width() && !l.grid.ragged {
		return errors.New("this row has more cells than the header; put a name with a separator in it in quotes")
	}
	short := len(r.cells) <= l.names[1] && l.subject < 0
	if short && !l.grid.ragged || l.grid.spaced && len(r.cells) < len(l.header.cells) {
		return fmt.Errorf("%s has fewer cells than the header; put # before a remark", quote(r.text()))
	}
	var filled []string
	for _, column := range l.names {
		cell := r.cell(column)
		switch {
		case l.namedElsewhere(r, column):
			return fmt.Errorf("the name under %s is missing; fill it in, or remove that column",
				quote(l.header.cells[column]))
		case cell == "":
			continue
		case strings.Contains(cell, "\n"):
			return fmt.Errorf("the name %s runs over several lines; is a quote left open?", quote(cell))
		case strings.Contains(cell, "->") || strings.Contains(cell, "→"):
			return fmt.Errorf("%s is a link and not a name; put each name in its own column", quote(cell))
		case isExcelError(cell) || dittos[strings.ToLower(cell)]:
			return fmt.Errorf("%s is not a name; write the name out", quote(cell))
		}
		filled = append(filled, cell)
	}
	switch {
	case len(filled) == 0:
		return fmt.Errorf("%s has no names; put # before a remark", quote(r.text()))
	case len(filled) == 1 && !isPlaceholder(filled[0]) && isRemark(filled[0]):
		return fmt.Errorf("%s is neither a link nor a name; put # before a remark", quote(filled[0]))
	case l.subject >= 0 && isPlaceholder(r.cell(l.subject)):
		return errMissingName
	case l.isNewHeader(filled):
		return errors.New("this row is a second header; keep all links under one")
	case l.mayMeanDitto(r, filled[0]):
		return errors.New(`a name is missing; repeat the one above if that is meant, or write "none"`)
	}
	return nil
}

// namedElsewhere reports whether an organism that is missing from a column is in a spare one.
func (l *edgeList) namedElsewhere(r row, column int) bool {
	isNamed := func(spare int) bool { return hasLetter(r.cell(spare)) && !isPlaceholder(r.cell(spare)) }
	for _, s := range []side{l.foods, l.eaters} {
		if s.column == column && len(s.spares) > 0 && isPlaceholder(r.cell(column)) {
			return slices.ContainsFunc(s.spares, isNamed)
		}
	}
	return false
}

// checkWeb refuses a database of many webs, which would otherwise be read as one.
func (l *edgeList) checkWeb(r row) error {
	if len(l.webs) == 0 || r.cell(l.webs[0]) == "" {
		return nil
	}
	web := r.cell(l.webs[0])
	if l.web != "" && web != l.web {
		return fmt.Errorf("this row is from the web %s and those above are from %s; keep one web, "+
			"or remove the column %s to join them", quote(web), quote(l.web), quote(l.header.cells[l.webs[0]]))
	}
	l.web = web
	return nil
}

func (l *edgeList) isNewHeader(names []string) bool {
	if len(names) < 2 {
		return false
	}
	for _, name := range names {
		_, seen := l.b.bySpelling[name]
		if seen || parseHeading(name).role == noRole {
			return false
		}
	}
	return parseHeader(names) != nil
}

// mayMeanDitto reports whether an empty first cell may stand for the name above it, as a merged cell does.
func (l *edgeList) mayMeanDitto(r row, other string) bool {
	if l.subject >= 0 || r.cell(l.names[0]) != "" || len(l.leading) == 0 {
		return false
	}
	// ",clover" below "clover,vole" only says that clover eats nothing.
	return l.names[0] != l.foods.column || !l.leading[other]
}

// isSideBySide reports whether the header heads two lists, whose names must not be linked across.
func (l *edgeList) isSideBySide() bool {
	cells := l.header.cells
	if l.subject >= 0 {
		isSubject := func(cell string) bool { return strings.EqualFold(cell, cells[l.subject]) }
		if slices.ContainsFunc(cells[l.subject+1:], isSubject) {
			return true
		}
	} else if len(l.foods.columns) > 1 && len(l.eaters.columns) > 1 {
		return true
	}
	lists := 0
	for len(cells) > 0 {
		gap := slices.Index(cells, "")
		if gap < 0 {
			gap = len(cells)
		}
		if parseHeader(cells[:gap]) != nil {
			lists++
		}
		cells = cells[min(gap+1, len(cells)):]
	}
	return lists > 1
}

const tallyAdvice = "remove the row, or put # before it"

// checkSummary refuses a row such as "Total,12". It also watches for one with a label that is not known.
func (l *edgeList) checkSummary(r row) error {
	numbers := 0
	fresh := 0
	for _, column := range l.names {
		cell := r.cell(column)
		if _, seen := l.b.bySpelling[cell]; seen || cell == "" {
			continue
		}
		fresh++
		if isNumber(cell) {
			numbers++
		} else if isSummary(cell) || isStatistic(cell) {
			return fmt.Errorf("%s sums up other rows, and is not an organism; %s", quote(cell), tallyAdvice)
		}
	}
	l.tally = title{}
	if numbers > 0 && fresh > 1 && !l.numbered && len(l.b.web.Names) > 0 {
		l.tally = title{line: r.line, text: r.text()}
	}
	l.numbered = l.numbered || numbers > 0
	return nil
}

// checkTally refuses a last row that has only new names, and the list's only number among them.
func (l *edgeList) checkTally() error {
	if l.tally.line == 0 {
		return nil
	}
	return l.b.errorf(l.tally.line, "%s seems to be a count and not a link; %s", quote(l.tally.text), tallyAdvice)
}
