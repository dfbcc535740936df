package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// edgeList is a table with a row for each link, or for each organism with its foods and eaters.
type edgeList struct {
	*layout
	grid   grid
	above  []row
	header row
	names  []int // the columns that hold names

	b        *builder
	senses   map[sense]int // the first line with each
	labels   map[string]sense
	postpone []row // rows with a cell that may be a list
	// leading has the names so far in the first column of names.
	leading vocabulary
	// web is the name of the web that the rows so far belong to.
	web string
	// asides are cells such as "owl (mostly at night)".
	asides []title
	genera []genusColumn
	// weighed is set once a row has a weight, and unweighed are the links of rows that have none.
	weighed   bool
	unweighed []unweighedRow
	// tally is the last row so far, if it looks like a count of the others.
	tally    title
	numbered bool // a name so far is a number
}

func findList(g grid, above []row, header row, below []row) *edgeList {
	if len(below) > 0 && !g.ragged && hasRowNumbers(header, below) {
		header.cells = append([]string{""}, header.cells...)
	}
	found := parseHeader(header.cells)
	if found == nil {
		return nil
	}
	l := &edgeList{layout: found, grid: g, above: above, header: header, names: found.nameColumns()}
	if l.isMatrix(below) {
		return nil
	}
	if g.spaced && len(header.cells) > max(len(below[0].cells), len(l.names)) {
		return nil // a title such as "From prey to predator"
	}
	l.findGenera()
	for _, r := range below {
		l.findVerbColumns(r)
	}
	return l
}

// hasRowNumbers recognises R's tables, whose header has no cell above the numbers of the rows.
func hasRowNumbers(header row, below []row) bool {
	for i, r := range below {
		if len(r.cells) != len(header.cells)+1 || !isInteger(r.cells[0]) {
			return false
		}
		if i > 0 && r.cells[0] == below[i-1].cells[0] {
			return false
		}
	}
	return slices.ContainsFunc(below, func(r row) bool { return r.width() == len(r.cells) })
}

// isMatrix recognises a matrix whose organisms have names such as "predator 1" and "prey".
func (l *edgeList) isMatrix(below []row) bool {
	for _, r := range below {
		if !hasLetter(r.cells[0]) || !allValues(r.cells[1:]) {
			return false
		}
	}
	hasNumbers := slices.ContainsFunc(below, func(r row) bool { return slices.ContainsFunc(r.cells, isNumber) })
	return hasNumbers && len(l.header.cells) > 2 && (l.header.cells[0] == "" || l.names[0] == 0)
}

func (l *edgeList) read(b *builder) error {
	l.b = b
	l.senses = map[sense]int{}
	l.labels = map[string]sense{}
	l.leading = vocabulary{}
	if err := l.checkHeader(); err != nil {
		return b.at(l.header.line, err)
	}
	if err := b.eachRow(l.grid, l.header, l.readRow); err != nil {
		return err
	}
	if err := l.readPostponed(); err != nil {
		return err
	}
	if l.senses[eats] > 0 && l.senses[unstated] > 0 {
		return b.errorf(l.senses[unstated], `line %d says "eats", and this row does not say which way it runs; `+
			`give every row "eats" or "eaten by"`, l.senses[eats])
	}
	for _, check := range []func() error{l.checkAsides, l.checkUnweighed, l.checkTally, l.checkLegends} {
		if err := check(); err != nil {
			return err
		}
	}
	l.describe()
	return l.skipTitles()
}

func (l *edgeList) checkHeader() error {
	if l.isSideBySide() {
		return errors.New("this header seems to hold two lists side by side; put all links under one pair of headings")
	}
	for _, column := range l.names {
		if l.grid.isMergedAcross(l.header.line, column) {
			return fmt.Errorf("the heading %s is merged over several columns; unmerge it, and head each column",
				quote(l.header.cells[column]))
		}
	}
	for _, s := range []side{l.foods, l.eaters} {
		if s.doubtful {
			return fmt.Errorf(`cannot tell whether %s holds the food or the eater; head the columns "food" and "eater"`,
				quote(l.header.cells[s.column]))
		}
		if s.rival >= 0 {
			return fmt.Errorf("both %s and %s may hold the same end of the links; rename the one that does not",
				quote(l.header.cells[s.column]), quote(l.header.cells[s.rival]))
		}
	}
	bothNouns := l.foods.kind == nounHeading && l.eaters.kind == nounHeading
	if bothNouns && l.subject == l.names[len(l.names)-1] {
		return fmt.Errorf("cannot tell whether each row is about the organism under %s; "+
			"put that column first if so, and otherwise rename it", quote(l.header.cells[l.subject]))
	}
	return nil
}

func (l *edgeList) readRow(r row) error {
	if l.repeatsHeader(r) {
		return nil
	}
	if err := l.joinGenera(r); err != nil {
		return err
	}
	if err := l.checkRow(r); err != nil {
		return err
	}
	if err := l.checkSummary(r); err != nil {
		return err
	}
	if err := l.checkRemarks(r); err != nil {
		return err
	}
	if err := l.checkWeb(r); err != nil {
		return err
	}
	first := r.cell(l.names[0])
	if first != "" && len(l.leading) <= 2*len(l.b.web.Names) {
		l.leading[first] = true
	}
	if !l.mayHoldList(r) {
		return l.addRow(r, oneName)
	}
	// Whether a cell is a list depends on the names in the other rows.
	kept := row{line: r.line, cells: slices.Clone(r.cells[:min(len(r.cells), l.lastColumn()+1)])}
	l.postpone = append(l.postpone, kept)
	return checkSize("the number of rows", len(l.postpone), 1)
}

func (l *edgeList) lastColumn() int {
	return slices.Max(slices.Concat(l.names, l.weights, l.relations))
}

func (l *edgeList) repeatsHeader(r row) bool {
	for _, column := range l.names {
		if !strings.EqualFold(r.cell(column), l.header.cells[column]) {
			return false
		}
	}
	return true
}

// splitter returns the names in a cell.
type splitter func(cell string, s side) ([]string, error)

func (l *edgeList) organismsIn(r row, s side, split splitter) ([]int, error) {
	var names []string
	for _, column := range s.columns {
		listed, err := split(r.cell(column), s)
		if err != nil {
			return nil, err
		}
		for _, name := range listed {
			switch {
			case name == "":
			case isPlaceholder(name):
				l.b.remark("Read as no link", quote(name))
			case s.kind == vagueHeading && isKindOfDiet(name):
				return nil, fmt.Errorf(`%s is not a food; list the foods under "eats"`, quote(name))
			case len(r.cell(l.subject)) > 1 && hasLetter(r.cell(l.subject)) && isAnswer(name):
				return nil, fmt.Errorf("%s under %s is not an organism; rename that column",
					quote(name), quote(l.header.cells[column]))
			default:
				l.watchAside(name, r.line)
				names = append(names, cellName(name))
			}
		}
	}
	return l.b.organisms(names)
}

func (l *edgeList) addRow(r row, split splitter) error {
	if l.subject >= 0 {
		return l.addSubject(r, split)
	}
	eaters, err := l.organismsIn(r, l.eaters, split)
	if err != nil {
		return err
	}
	foods, err := l.organismsIn(r, l.foods, split)
	if err != nil || len(foods) == 0 || len(eaters) == 0 {
		return err
	}
	if err := l.checkCertain(r); err != nil {
		return err
	}
	weight := l.weightOf(r)
	l.weighed = l.weighed || weight == present || weight == absent
	if weight == absent {
		l.b.remark("Read as no link, since the weight is 0", fmt.Sprint("line ", r.line))
		return nil
	}
	stated, err := l.senseOf(r)
	if err != nil {
		return err
	}
	if l.senses[stated] == 0 {
		l.senses[stated] = r.line
	}
	if stated == eats {
		foods, eaters = eaters, foods
	}
	if weight == missing {
		l.unweighed = append(l.unweighed, unweighedRow{line: r.line, foods: foods, eaters: eaters})
		return checkSize("the number of rows", len(l.unweighed), mentionsPerLink)
	}
	return l.b.linkAll(foods, eaters)
}

func (l *edgeList) addSubject(r row, split splitter) error {
	subject, err := l.b.organisms([]string{cellName(r.cell(l.subject))})
	if err != nil {
		return err
	}
	eaters, err := l.organismsIn(r, l.eaters, split)
	if err != nil {
		return err
	}
	foods, err := l.organismsIn(r, l.foods, split)
	if err != nil {
		return err
	}
	if err := l.b.linkAll(foods, subject); err != nil {
		return err
	}
	return l.b.linkAll(subject, eaters)
}

func (l *edgeList) headingsOf(columns []int) string {
	quoted := make([]string, len(columns))
	for i, column := range columns {
		quoted[i] = quote(l.header.cells[column])
	}
	return strings.Join(quoted, " and ")
}

func (l *edgeList) describe() {
	foods := l.headingsOf(l.foods.columns)
	eaters := l.headingsOf(l.eaters.columns)
	switch {
	case l.subject >= 0:
		note := "Read as a table with a row for each organism under " + l.headingsOf([]int{l.subject})
		if foods != "" {
			note += "; its food is under " + foods
		}
		if eaters != "" {
			note += "; its eaters are under " + eaters
		}
		l.b.note(note + ".")
	case l.senses[eats] > 0:
		l.b.note(fmt.Sprintf("Read as a list of links: %s says whether %s eats %s or is eaten by it.",
			l.headingsOf(l.relations), foods, eaters))
	default:
		l.b.note(fmt.Sprintf("Read as a list of links: the food is under %s, and its eater under %s.", foods, eaters))
	}
	used := slices.Concat(l.names, l.weights, l.relations)
	for _, genus := range l.genera {
		used = append(used, genus.column)
	}
	for column, cell := range l.header.cells {
		if cell != "" && !slices.Contains(used, column) {
			l.b.remark("Columns left out", quote(cell))
		}
	}
}

func (l *edgeList) skipTitles() error {
	var titles []title
	for _, r := range l.above {
		if r.comment {
			continue
		}
		t := title{line: r.line, text: r.text()}
		if l.grid.spaced {
			t.text = strings.Join(r.cells, " ")
		}
		fits := r.width() <= l.header.width()
		t.likeRow = fits && hasLetter(r.cell(l.names[0])) && hasLetter(r.cell(l.names[1]))
		titles = append(titles, t)
	}
	return l.b.skipTitles(titles)
}
