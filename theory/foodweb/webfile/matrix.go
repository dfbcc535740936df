package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
)

// matrix is a table with names along the top and down the side, and a number for each pair.
type matrix struct {
	grid   grid
	above  []row
	header row
	corner string
	beside []string // legends at the end of the header
	// The rows' numbers and names are in these columns, or nowhere for -1. The values follow the names.
	numberColumn, nameColumn int

	// isBudget is set for a matrix of shares or flows, whose "Import" is an account and not a kind of food.
	isBudget bool

	columns []label // one for each column of values
	rows    []label
	marks   []mark
	noted   vocabulary // the spellings of a missing value so far
}

// label heads a row or a column.
type label struct {
	name, number string
	line         int
	leftOut      bool
	filled       bool // a column has a value, even 0
}

// mark is a cell that is not 0.
type mark struct {
	row, column int
	amount      float64
}

func (m *matrix) read(b *builder) error {
	stated, titles, err := m.findDirection(b)
	if err != nil {
		return err
	}
	if err := limit.Entities.Check(len(m.columns)); err != nil {
		return b.at(m.header.line, err)
	}
	for i, column := range m.columns {
		m.columns[i].leftOut = m.leaveOut(b, column.name)
	}
	if err := b.eachRow(m.grid, m.header, func(r row) error { return m.readRow(b, r) }); err != nil {
		return err
	}
	for _, text := range m.beside {
		b.legends = append(b.legends, legend{file: b.file, line: m.header.line, text: text})
	}
	stated, err = b.rowsByLegends(stated)
	if err != nil {
		return err
	}
	m.leaveOutAbbreviations(b)
	if err := m.matchNames(b); err != nil {
		return b.at(m.header.line, err)
	}
	if err := m.checkMargins(b); err != nil {
		return err
	}
	if err := m.addLinks(b, stated); err != nil {
		return err
	}
	if stated == noRole {
		if err := m.checkUsualDirection(b); err != nil {
			return b.at(m.header.line, err)
		}
	}
	if stated == noRole && isSymmetric(b) {
		return b.errorf(m.header.line, "every link of this matrix runs both ways, so it does not say who eats whom; "+
			"keep only the cells in which the column eats the row, or if all is as meant, %s", cornerAdvice)
	}
	if stated == eater {
		b.note("Read as a matrix: each row is an eater, and each column its food.")
	} else {
		b.note("Read as a matrix: each row is a food, and each column its eater.")
	}
	return b.skipTitles(titles)
}

const notOrganisms = "Rows and columns left out, since they are not organisms"

var accounts = wordSet("import imports export exports respiration")

func (m *matrix) leaveOut(b *builder, name string) bool {
	isAccount := m.isBudget && accounts[strings.ToLower(name)]
	if !isAccount && !isSummary(name) && !isMeasure(name) && !isStatistic(name) {
		return false
	}
	b.remark(notOrganisms, quote(name))
	return true
}

var swallowedRow = lazily(`[,;\t|]\s*\d.*\n`)

func (m *matrix) readRow(b *builder, r row) error {
	head := label{name: r.cell(m.nameColumn), number: r.cell(m.numberColumn), line: r.line}
	first := m.nameColumn + 1
	// A spreadsheet may fill the unnamed columns at its edge with 0.
	if len(r.cells) == len(m.header.cells) && all(r.cells[m.header.width():], isZero) {
		r.cells = r.cells[:m.header.width()]
	}
	if r.width() == 0 {
		return nil
	}
	if m.leaveOut(b, head.name) || head.name == "" && m.leaveOut(b, head.number) {
		return b.keepLegend(r.line, r.text())
	}
	if err := m.checkRow(r, head); err != nil {
		return err
	}
	if r.width() <= first {
		if (isRemark(head.name) || speaksOfRows(head.name)) && !slices.Contains(m.header.cells, head.name) {
			return fmt.Errorf("%s has no values, and is not a name; put # before a remark", quote(head.name))
		}
		b.remark("Rows with no values, read as organisms", quote(head.name))
	}
	marked := len(m.marks)
	for column, cell := range r.cells[first:max(first, r.width())] {
		if cell == "" {
			continue
		}
		m.columns[column].filled = true
		if cell == "0" {
			continue
		}
		if err := m.readCell(b, r.line, column, cell); err != nil {
			return err
		}
	}
	if m.nameColumn >= 0 && isUnnamed(head.name) {
		if len(m.marks) > marked {
			return errors.New("this row has links but no name")
		}
		return nil
	}
	head.name = strings.Clone(head.name) // or it would keep its whole row in memory
	head.number = strings.Clone(head.number)
	m.rows = append(m.rows, head)
	return limit.Entities.Check(len(m.rows))
}

func (m *matrix) checkRow(r row, head label) error {
	switch {
	case r.firstFilled() < m.nameColumn && r.firstFilled() != m.numberColumn, len(r.cells) <= m.nameColumn:
		return fmt.Errorf("%s is outside the matrix; put # before a remark", quote(r.cells[r.firstFilled()]))
	case len(r.cells) <= m.nameColumn+len(m.columns) && !m.grid.ragged:
		return fmt.Errorf("this row has %d cells and the header has %d; fill it, or put # before a remark",
			len(r.cells), m.header.width())
	case r.width() > m.header.width():
		return fmt.Errorf("this row has %d cells and the header has only %d", r.width(), m.header.width())
	case strings.Contains(head.name, "\n") && swallowedRow().MatchString(head.name):
		return errOpenQuote
	}
	return nil
}

// isUnnamed reports whether a row or column has no name. Published webs do have a group called "unknown".
func isUnnamed(name string) bool {
	return isExcelError(name) || isPlaceholder(name) && !strings.EqualFold(name, "unknown")
}

func (m *matrix) readCell(b *builder, line, column int, cell string) error {
	head := m.columns[column]
	if head.leftOut {
		return b.keepLegend(line, cell)
	}
	switch valueOf(cell) {
	case notValue:
		return fmt.Errorf("%s under %s is not a number; write 1 for a link, and 0 for none",
			quote(cell), quote(head.name))
	case missing:
		if !m.noted[cell] {
			m.noted[cell] = true
			b.remark("Read as no link", quote(cell))
		}
	case present:
		if isUnnamed(head.name) {
			return fmt.Errorf("column %d has a link but no name", m.nameColumn+column+2)
		}
		m.marks = append(m.marks, mark{row: len(m.rows), column: column, amount: amountOf(cell)})
	}
	return limit.Links.Check(len(m.marks))
}

// organismsOf returns the organism of each label that has one.
func organismsOf(b *builder, labels []label) ([]int, error) {
	ids := make([]int, len(labels))
	seen := map[int]bool{}
	for i, l := range labels {
		if l.leftOut || isUnnamed(l.name) {
			continue
		}
		id, err := b.organism(l.name, importer.Key)
		if err != nil {
			return nil, b.at(l.line, err)
		}
		if seen[id] {
			b.remark("Repeated names, each read as one organism", quote(l.name))
		}
		seen[id] = true
		ids[i] = id
	}
	return ids, nil
}

func (m *matrix) addLinks(b *builder, rowRole role) error {
	rows, err := organismsOf(b, m.rows)
	if err != nil {
		return err
	}
	columns, err := organismsOf(b, m.columns)
	if err != nil {
		return err
	}
	for _, cell := range m.marks {
		link := Link{Food: rows[cell.row], Eater: columns[cell.column]}
		if rowRole == eater {
			link = Link{Food: link.Eater, Eater: link.Food}
		}
		if err := b.link(link); err != nil {
			return b.at(m.rows[cell.row].line, err)
		}
	}
	return nil
}

// isSymmetric reports whether two organisms are linked, and every link has its reverse.
func isSymmetric(b *builder) bool {
	between := false
	for _, link := range b.web.Links {
		if !b.linked[Link{Food: link.Eater, Eater: link.Food}] {
			return false
		}
		between = between || link.Food != link.Eater
	}
	return between
}
