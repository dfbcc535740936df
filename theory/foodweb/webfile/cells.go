package webfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// A cell of an edge list is one name, unless it has commas and the table shows it to be a list. This file tells
// "mouse, snake" from "Diptera, larvae".

// cellName drops an article, but not a capital A, which may be a genus.
func cellName(cell string) string {
	for _, article := range []string{"the ", "The ", "a ", "an "} {
		rest, found := strings.CutPrefix(cell, article)
		if found && len(rest) > 1 && hasLetter(rest) {
			return strings.TrimSpace(rest)
		}
	}
	return cell
}

func oneName(cell string, _ side) ([]string, error) { return []string{cell}, nil }

func isKindOfDiet(name string) bool {
	name = typedKey(name)
	return strings.HasSuffix(name, "vore") || strings.HasSuffix(name, "vorous") || name == "producer" || isNumber(name)
}

var ranks = wordSet("primary secondary tertiary quaternary top apex")

// isAnswer recognises what a column called "consumer" says when it describes the row's organism.
func isAnswer(name string) bool { return valueOf(name) != notValue || ranks[strings.ToLower(name)] }

func (l *edgeList) watchAside(name string, line int) {
	_, aside, found := strings.Cut(name, " (")
	_, seen := l.b.bySpelling[name]
	if found && !seen && !l.isPublished() && grammarWords.hasAny(wordsOf(aside)) {
		l.asides = append(l.asides, title{line: line, text: name})
	}
}

// checkAsides refuses "owl (mostly at night)" where there is also a plain owl.
func (l *edgeList) checkAsides() error {
	for _, cell := range l.asides {
		name, _, _ := strings.Cut(cell.text, " (")
		if _, known := l.b.byKey[typedKey(name)]; known {
			return l.b.errorf(cell.line, "cannot tell whether %s is %s; put remarks in a column of their own",
				quote(cell.text), quote(name))
		}
	}
	return nil
}

// splitList splits at commas and semicolons outside brackets.
func splitList(cell string) []string {
	var items []string
	depth := 0
	start := 0
	for i, r := range cell + "," {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case (r == ',' || r == ';') && depth <= 0 || i == len(cell):
			item := strings.TrimSpace(cell[start:i])
			if item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
		if len(items) > limit.Entities.Max {
			break // the builder refuses this many
		}
	}
	return items
}

func splitAtAnd(item string) []string {
	item = strings.TrimPrefix(strings.TrimPrefix(item, "and "), "& ")
	return strings.SplitN(strings.ReplaceAll(item, " & ", " and "), " and ", limit.Entities.Max)
}

var qualifiers = wordSet(`larva larval nymph pupa egg adult juvenile juv young immature fry male female small medium
	large other misc unidentified unid indet sp spp aquatic terrestrial benthic pelagic epiphytic planktonic marine
	freshwater dead live fine coarse dissolved particulate suspended green blue brown red filamentous common
	herbivorous carnivorous predatory stage instar age year cm mm`)

// isQualifier reports whether an item narrows the name before it, as "larvae" or the year of an authority does.
func isQualifier(item string) bool {
	return !slices.ContainsFunc(qualifiers.without(wordsOf(item)), hasLetter)
}

// takesLists reports whether a column's heading leads one to expect several names.
func (l *edgeList) takesLists(s side) bool {
	return l.subject >= 0 || s.kind == verbHeading || s.kind == vagueHeading
}

// isPublished reports whether the headings are those of ecologists' data sets, which have one link to a row.
func (l *edgeList) isPublished() bool { return l.foods.word == "resource" || l.foods.word == "res" }

func (l *edgeList) mayBeList(cell string, s side) bool {
	hasAnd := strings.Contains(cell, " and ") || strings.Contains(cell, " & ")
	return strings.ContainsAny(cell, ",;") || hasAnd && l.takesLists(s)
}

func (l *edgeList) mayHoldList(r row) bool {
	for _, s := range []side{l.foods, l.eaters} {
		for _, column := range s.columns {
			if l.mayBeList(r.cell(column), s) {
				return true
			}
		}
	}
	return false
}

// readPostponed reads the rows that may hold lists, once every name that stands alone in a cell is known.
func (l *edgeList) readPostponed() error {
	alone := l.namesAlone()
	split := func(cell string, s side) ([]string, error) { return l.splitCell(cell, s, alone) }
	for _, r := range l.postpone {
		if err := l.b.ctx.Err(); err != nil {
			return err
		}
		if err := l.addRow(r, split); err != nil {
			return l.b.at(r.line, err)
		}
	}
	return nil
}

func (l *edgeList) namesAlone() vocabulary {
	alone := vocabulary{}
	for key := range l.b.byKey {
		alone[key] = true
	}
	add := func(cell string) {
		if cell != "" && len(cell) <= longestName && len(alone) <= limit.Entities.Max {
			alone[typedKey(cell)] = true
		}
	}
	for _, r := range l.postpone {
		add(r.cell(l.subject))
		for _, s := range []side{l.foods, l.eaters} {
			for _, column := range s.columns {
				if !l.mayBeList(r.cell(column), s) {
					add(r.cell(column))
				}
			}
		}
	}
	return alone
}

func (l *edgeList) splitCell(cell string, s side, alone vocabulary) ([]string, error) {
	_, seen := l.b.bySpelling[cell]
	if seen || !l.mayBeList(cell, s) || isPlaceholder(cell) {
		return []string{cell}, nil
	}
	isKnown := func(name string) bool { return len(name) <= longestName && alone[typedKey(name)] }
	items := splitList(cell)
	if err := limit.Entities.Check(len(items)); err != nil {
		return nil, err
	}
	if len(items) < 2 && l.takesLists(s) && !isKnown(cell) {
		parts := splitAtAnd(cell)
		if len(parts) > 1 && slices.ContainsFunc(parts, isKnown) {
			return nil, fmt.Errorf("%s may be one name or several; separate names with commas, "+
				"or give this one a row of its own", quote(cell))
		}
	}
	if len(items) < 2 {
		return items, nil
	}
	qualified := slices.ContainsFunc(items[1:], func(item string) bool {
		return isQualifier(item) && !isKnown(item) && !isPlaceholder(item)
	})
	switch {
	case isKnown(cell), !l.takesLists(s) && (qualified || l.isPublished()):
		l.b.remark("Read as one name", quote(cell))
		return []string{cell}, nil
	case !qualified && (l.takesLists(s) || slices.ContainsFunc(items, isKnown)):
		l.b.remark("Read as several names", quote(cell))
		return listedNames(items, isKnown)
	default:
		return nil, fmt.Errorf(`%s may be one name or several; give each name a row of its own, or use brackets `+
			`in place of a name's comma, as in "Diptera (larvae)"`, quote(cell))
	}
}

// listedNames splits the "and" that ends a list, and refuses an item such as "mostly at night".
func listedNames(items []string, isKnown func(string) bool) ([]string, error) {
	last := len(items) - 1
	if !isKnown(items[last]) {
		items = append(items[:last], splitAtAnd(items[last])...)
	}
	for _, item := range items {
		name, _, _ := strings.Cut(strings.ToLower(item), " (")
		if grammarWords.hasAny(strings.Fields(name)) && !isKnown(item) && !isPlaceholder(item) {
			return nil, fmt.Errorf("%s is not just a name; put remarks in a column of their own", quote(item))
		}
	}
	return items, nil
}
