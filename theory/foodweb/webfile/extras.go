package webfile

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// weightOf is present if any weight of a row is, and missing if all are blank or NA.
// It is notValue if the list has no weights, or the row's are words.
func (l *edgeList) weightOf(r row) value {
	zero := false
	blanks := 0
	for _, column := range l.weights {
		cell := r.cell(column)
		switch weight := valueOf(cell); {
		case weight == present:
			return present
		case weight == missing || isPlaceholder(cell):
			blanks++
		case weight == absent:
			zero = true
		}
	}
	switch {
	case zero:
		return absent
	case blanks > 0 && blanks == len(l.weights):
		return missing
	default:
		return notValue
	}
}

// checkCertain refuses a row that doubts its link, since every answer would take the link as certain.
func (l *edgeList) checkCertain(r row) error {
	for _, column := range l.chances {
		cell := r.cell(column)
		isPercentage := strings.Contains(cell+l.header.cells[column], "%")
		isCertain := amountOf(cell) == 100 || amountOf(cell) == 1 && !isPercentage
		if valueOf(cell) == present && !isCertain {
			return fmt.Errorf("%s under %s says that this link is unsure, but a list's links are taken as certain; "+
				"write 1 for a link and 0 for none, or remove the column if every row is a link",
				quote(cell), quote(l.header.cells[column]))
		}
	}
	return nil
}

type unweighedRow struct {
	line          int
	foods, eaters []int
}

// checkUnweighed adds the rows with no weight if no row has one. Otherwise such a row may be an empty cell of a
// melted matrix or a link that nobody measured, and is refused unless another row gives the same link.
func (l *edgeList) checkUnweighed() error {
	for _, r := range l.unweighed {
		known := len(l.b.web.Links)
		if err := l.b.linkAll(r.foods, r.eaters); err != nil {
			return l.b.at(r.line, err)
		}
		if l.weighed && len(l.b.web.Links) > known {
			return l.b.errorf(r.line, "this row has no weight under %s, which may mean no link or one that was not "+
				"measured; write 0 for no link and 1 for a link, or remove the column if every row is a link",
				l.headingsOf(l.weights))
		}
	}
	return nil
}

// otherCells yields the cells of a row that are neither names nor known to say the direction.
func (l *edgeList) otherCells(r row) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for column, cell := range r.cells[:min(len(r.cells), len(l.header.cells))] {
			if !mayTellOfFeeding(cell) || slices.Contains(l.names, column) || slices.Contains(l.relations, column) {
				continue
			}
			if !yield(column, cell) {
				return
			}
		}
	}
}

// findVerbColumns takes a column with a cell such as "eats" to say the direction, whatever its heading.
func (l *edgeList) findVerbColumns(r row) {
	if !l.byArrows() {
		return
	}
	for column, cell := range l.otherCells(r) {
		stated := labelSense(cell)
		if stated == eats || stated == eatenBy {
			l.relations = append(l.relations, column)
		}
	}
}

var feedingForms = wordSet("eating hunting consuming devouring preying killing")

// checkRemarks refuses a remark that may say that the source is the eater, unless the rows say their direction.
func (l *edgeList) checkRemarks(r row) error {
	l.findVerbColumns(r)
	if !l.byArrows() {
		return nil
	}
	if stated, _ := l.senseOf(r); stated != unstated {
		return nil
	}
	for _, cell := range l.otherCells(r) {
		words := wordsOf(cell)
		isCitation := len(words) > 8
		hasVerb := !isCitation && (hasRelation(cell) || feedingForms.hasAny(words))
		if hasVerb && !l.agrees(r, cell) || l.b.reversesArrows(cell) {
			return fmt.Errorf(`%s may say that the link runs from the eater to the food; `+
				`head the columns "food" and "eater"`, quote(cell))
		}
	}
	return nil
}

// agrees reports whether a remark is a typed line in which the row's target eats its source.
func (l *edgeList) agrees(r row, remark string) bool {
	s, err := parseStatement(remark)
	if err != nil || len(s.lists) != 2 || len(s.lists[0]) != 1 {
		return false
	}
	first := l.foods.column
	if s.senses[0] == eats {
		first = l.eaters.column
	}
	return typedKey(s.lists[0][0]) == typedKey(r.cell(first))
}

// checkLegends refuses a list of sources and targets if any text around it says that the source is the eater.
func (l *edgeList) checkLegends() error {
	if !l.byArrows() || l.senses[unstated] == 0 {
		return nil
	}
	var legends []legend
	for _, r := range l.above {
		legends = append(legends, legend{file: l.b.file, line: r.line, text: r.text()})
	}
	for _, cell := range l.header.cells {
		legends = append(legends, legend{file: l.b.file, line: l.header.line, text: cell})
	}
	for _, said := range append(legends, l.b.legends...) {
		if reversedLegend().MatchString(strings.ToLower(said.text[:min(len(said.text), longestName)])) {
			return said.refuse(errors.New(
				`this says that links run from the eater to the food; head the columns "eater" and "food"`))
		}
	}
	return nil
}

var otherRelations = wordSet(`competition compete competitor mutualism mutualistic pollination pollinate facilitation
	commensalism symbiosis amensalism`)

// senseOf reads columns such as GloBI's interaction_type and Gephi's Type.
func (l *edgeList) senseOf(r row) (sense, error) {
	stated := unstated
	for _, column := range l.relations {
		cell := r.cell(column)
		found, seen := l.labels[cell]
		if !seen {
			found = l.relationSense(cell)
		}
		if len(l.labels) < headRows {
			l.labels[cell] = found
		}
		if found == unclear || found != unstated && stated != unstated && found != stated {
			return unclear, fmt.Errorf(`cannot tell who eats whom from %s under %s; keep only the rows about `+
				`feeding, and head the names "food" and "eater"`, quote(cell), quote(l.header.cells[column]))
		}
		stated = max(stated, found)
	}
	return stated, nil
}

func (l *edgeList) relationSense(cell string) sense {
	words := wordsOf(cell)
	switch {
	case otherRelations.hasAny(words):
		return unclear
	case !l.byArrows() || isPlaceholder(cell) || valueOf(cell) == present:
		return unstated
	case slices.Contains(words, "predation") || slices.Contains(words, "herbivory"):
		return unclear // databases such as mangal put the eater first
	default:
		return labelSense(cell)
	}
}
