package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const cornerAdvice = `write "prey \ predator" in the corner cell if the rows are the food, ` +
	`or "predator \ prey" if they are the eaters`

var (
	rowsEat = lazily(
		`(?i)\b(row|col)(umn)?s?\b(?: \w+){0,2}? (eats?|consumes?|eaten by|consumed by|(?:feed|prey)s? on)` +
			`(?: \w+){0,3}? (row|col)(umn)?s?\b`)
	axisMarks = strings.NewReplacer("↓", " row ", "→", " column ", "food web", "", "water column", "")
	axes      = map[string]string{"row": "row", "down": "row", "column": "column", "col": "column", "across": "column"}
)

var linkingWords = wordSet(`is are the a an each one as in on along by to for represent correspond denote indicate
	show list hold contain give species taxa taxon name item group label header heading i j`)

// The groups of rowsEat that are read.
const (
	subjectAxis = 1
	axisVerb    = 3
	objectAxis  = 4
)

// rowsByAxis returns the role that a text such as "rows are predators" or "rows eat columns" gives the rows.
func rowsByAxis(caption string) (role, error) {
	caption = caption[:min(len(caption), longestName)]
	match := rowsEat().FindStringSubmatch(strings.ToLower(caption))
	if match != nil && match[subjectAxis] != match[objectAxis] {
		passive := strings.HasSuffix(match[axisVerb], " by")
		if passive == (match[subjectAxis] == "row") {
			return food, nil
		}
		return eater, nil
	}
	words := wordsOf(axisMarks.Replace(strings.ToLower(caption)))
	bothWays := slices.Contains(words, "down") && slices.Contains(words, "across")
	var named []string
	var roles []role
	var places []int
	for i, word := range words {
		switch {
		case (word == "down" || word == "across") && !bothWays:
		case axes[word] != "":
			named = append(named, axes[word])
			places = append(places, i)
		case roleOf(word) != noRole:
			roles = append(roles, roleOf(word))
			places = append(places, i)
		}
	}
	named = slices.Compact(named)
	roles = slices.Compact(roles)
	if len(named) == 0 || len(roles) == 0 {
		return noRole, nil
	}
	// "Columns with no prey" does not say that the columns are prey.
	equated := linkingWords.hasAll(words[places[0]+1 : places[1]])
	muddled := len(roles) > 2 || slices.Contains(words, "not")
	if len(named) != len(roles) || muddled || !equated {
		return noRole, fmt.Errorf("cannot tell what %s says of the rows; remove it, and %s",
			quote(caption), cornerAdvice)
	}
	if named[0] == "row" {
		return roles[0], nil
	}
	return roles[0].opposite(), nil
}

// cornerRoles name an end of a link in a corner cell, though they would not make a header of a list.
var cornerRoles = map[string]role{"hunter": eater, "parasite": eater, "parasitoid": eater, "host": food}

// rowsByCorner returns the role that the corner cell gives the rows. A title or citation there gives none.
func rowsByCorner(corner string) (role, error) {
	unclearCorner := fmt.Errorf("cannot tell what %s says of the rows; %s", quote(corner), cornerAdvice)
	isArrow := strings.Count(corner, "→") == 1 && !strings.Contains(corner, "↓")
	stated, err := rowsByAxis(corner)
	if !isArrow && (stated != noRole || err != nil) {
		return stated, err
	}
	words := slices.DeleteFunc(wordsOf(corner), isNameWord)
	switch verbSense(words) {
	case eats:
		return eater, nil
	case eatenBy:
		return food, nil
	}
	var roles []role
	for _, word := range words {
		h := parseHeading(word)
		if h.role == noRole {
			h.role = cornerRoles[word]
		}
		if h.role != noRole {
			roles = append(roles, h.role)
		}
	}
	divided := strings.ContainsAny(corner, `\/|`)
	switch {
	case len(roles) == 0:
		return noRole, nil
	case len(words) == 1 && words[0] != "diet":
		return roles[0], nil
	case len(roles) == 2 && roles[0] != roles[1] && (divided && len(words) == 2 || strings.Contains(corner, `\`)):
		return roles[0], nil
	case len(words) == 2 && len(roles) == 2 && roles[0] == food && roles[1] == eater:
		return food, nil
	case len(words) <= 4 && (slices.Contains(roles, eater) || hasRelation(corner)):
		return noRole, unclearCorner
	default:
		return noRole, nil
	}
}

// rowsByBanner reads a row above the header that calls all the columns "Predators" or "Prey".
func rowsByBanner(r row, nameColumn int) role {
	filled := r.filled()
	if r.comment || len(filled) > 2 || r.width()-1 <= nameColumn {
		return noRole
	}
	return parseHeading(filled[len(filled)-1]).role.opposite()
}

var errContradiction = errors.New("this contradicts another line on whether the rows are the food or the eaters")

// findDirection returns the role that the corner and the lines above give the rows, and those lines that are titles.
func (m *matrix) findDirection(b *builder) (role, []title, error) {
	rows := noRole
	var titles []title
	for _, r := range m.above {
		filled := r.filled()
		if len(filled) > 2 && allValues(filled[1:]) && !countsUp(filled[1:]) && r.width() >= m.header.width() {
			return noRole, nil, b.errorf(r.line, "this row of values is above the header; put # before a title")
		}
		stated, err := rowsByCaption(r.text())
		if err != nil {
			return noRole, nil, b.at(r.line, err)
		}
		if stated == noRole {
			stated = rowsByBanner(r, m.nameColumn)
		}
		switch {
		case stated != noRole && stated == rows.opposite():
			return noRole, nil, b.at(r.line, errContradiction)
		case stated != noRole:
			rows = stated
		case !r.comment && !countsUp(filled):
			titles = append(titles, m.title(r))
		}
	}
	stated, err := rowsByCorner(m.corner)
	if err == nil && stated != noRole && stated == rows.opposite() {
		err = errContradiction
	}
	return max(rows, stated), titles, b.at(m.header.line, err)
}

func (m *matrix) title(r row) title {
	if m.grid.spaced {
		return title{line: r.line, text: strings.Join(r.cells, " ")}
	}
	filled := r.filled()
	likeRow := r.width() >= m.header.width() && len(filled) > 2
	return title{line: r.line, text: r.text(), likeRow: likeRow || len(filled) > 2 && allValues(filled[1:])}
}

func rowsByCaption(caption string) (role, error) {
	if strings.Contains(caption, `\`) {
		return rowsByCorner(caption)
	}
	return rowsByAxis(caption)
}

// speaksOfRows reports whether a cell is about the direction, and so is no name.
func speaksOfRows(cell string) bool {
	if !mayTellOfFeeding(cell) {
		return false
	}
	stated, err := rowsByAxis(cell)
	return stated != noRole || err != nil
}

// rowsByLegends adds what the legends say to the role that the rows have so far.
func (b *builder) rowsByLegends(rows role) (role, error) {
	for _, said := range b.legends {
		stated, err := rowsByCaption(said.text)
		if err != nil {
			return noRole, said.refuse(err)
		}
		if stated != noRole && stated == rows.opposite() {
			return noRole, said.refuse(errContradiction)
		}
		rows = max(rows, stated)
	}
	return rows, nil
}
