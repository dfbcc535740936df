package webfile

import (
	"slices"
	"strings"
)

// headingKind orders headings by how surely they name an end of a link.
type headingKind int

const (
	otherHeading headingKind = iota
	arrowHeading             // source, to
	vagueHeading             // diet, eaten
	verbHeading              // eats, eaten by
	nounHeading              // prey, consumer
)

// heading is a column that holds one end of the links.
type heading struct {
	column int
	role   role
	kind   headingKind
	// word gives the role, and suffix is what else it says, such as "common name".
	word, suffix string
	// doubtful is set if a remark in brackets may give the column the other role.
	doubtful bool
}

var (
	// nameWords may stand beside a role, as in prey_name. They are listed from the best source of names to the worst.
	nameWords = strings.Fields(`name species taxonomy taxon taxa scientific latin sci common label organism animal
		sp spp item node vertex main group functional type code id key no number`)
	subjectWords = wordSet("organism animal species name who taxon common_name species_name organism_name living_thing")
	weightWords  = wordSet(`weight count value strength share proportion fraction frac percent percentage pct frequency
		freq flow flux amount n link interaction present presence observed observation eat eaten diet connection`)
	chanceWords   = wordSet("probability prob confidence certainty likelihood chance")
	weightFillers = wordSet("of in edge number mean total relative energy biomass has is")
	webHeadings   = wordSet(`web web_id web_name foodweb foodweb_id foodweb_name food_web
		network network_id network_name`)
	relationFillers = wordSet("name link")
	relationWords   = wordSet("type interaction relation relationship label predicate kind direction directed verb")
)

func isNameWord(word string) bool { return slices.Contains(nameWords, word) }

// parseHeading returns the role that a cell gives its column, if any.
func parseHeading(cell string) heading {
	const longestHeading = 60
	if len(cell) > longestHeading {
		return heading{}
	}
	cell, aside, _ := strings.Cut(strings.TrimSuffix(cell, "(s)"), " (")
	h := parseBareHeading(cell)
	if aside == "" {
		return h
	}
	inner := parseBareHeading(aside)
	saysLittle := h.kind == arrowHeading || h.word == ""
	switch {
	case inner.kind == nounHeading && saysLittle: // "source (predator)", "species (prey)"
		inner.suffix = h.suffix
		return inner
	case inner.kind == nounHeading:
		h.doubtful = inner.role != h.role
	case inner.word == "":
		h.suffix = strings.TrimSpace(h.suffix + " " + inner.suffix)
	case h.kind == arrowHeading:
		h.doubtful = inner.kind != arrowHeading || inner.role != h.role
	}
	return h
}

func parseBareHeading(cell string) heading {
	var core, suffix []string
	for _, word := range wordsOf(cell) {
		switch {
		case isNameWord(word):
			suffix = append(suffix, word)
		case !isInteger(word):
			core = append(core, word)
		}
	}
	h := heading{word: strings.Join(core, " "), suffix: strings.Join(suffix, " ")}
	h.role, h.kind = classifyHeading(h.word, core)
	return h
}

func classifyHeading(phrase string, words []string) (role, headingKind) {
	verb := verbSense(words)
	switch {
	case roleOf(phrase) != noRole:
		return roleOf(phrase), nounHeading
	case phrase == "food source" || phrase == "energy source":
		return food, nounHeading
	case phrase == "diet" || phrase == "eaten":
		return food, vagueHeading
	case verb == eats || phrase == "what it eat":
		return food, verbHeading
	case verb == eatenBy && phrase != "feed" || phrase == "who eat it" || phrase == "what eat it":
		return eater, verbHeading
	case tailNouns[phrase]:
		return food, arrowHeading
	case headNouns[phrase]:
		return eater, arrowHeading
	default:
		return noRole, otherHeading
	}
}

// rank is lower for a column that is likelier to hold names, and not codes.
func (h heading) rank() int {
	if h.suffix == "" {
		return 1 // after "name" alone
	}
	worst := 0
	for word := range strings.FieldsSeq(h.suffix) {
		worst = max(worst, 2*slices.Index(nameWords, word))
	}
	return worst
}

// side is the columns for one end of the links.
type side struct {
	heading
	columns []int
	// rival is a column that claims the same end in other words, or -1.
	rival int
	// spares hold the same organisms in another form, such as their common names.
	spares []int
}

// chooseSide picks the columns for a role: "prey name" over "prey id" or a bibliographic "source", but all of
// "prey 1" and "prey 2".
func chooseSide(headings []heading, wanted role) side {
	chosen := side{rival: -1}
	for _, h := range headings {
		better := h.kind > chosen.kind || h.kind == chosen.kind && h.rank() < chosen.rank()
		if h.role == wanted && better {
			chosen.heading = h
		}
	}
	for _, h := range headings {
		switch {
		case h.role != wanted:
		case h.word == chosen.word && h.suffix == chosen.suffix:
			chosen.columns = append(chosen.columns, h.column)
		case h.word == chosen.word:
			chosen.spares = append(chosen.spares, h.column)
		case h.kind >= min(chosen.kind, verbHeading) && h.suffix == chosen.suffix:
			chosen.rival = h.column
		}
	}
	return chosen
}

// layout says what the columns of an edge list hold.
type layout struct {
	foods, eaters side
	// subject is the column of the organism that the others are about, or -1.
	subject int
	// A weight of 0 cancels a link, and a relation such as "eats" says which way it runs.
	weights, relations []int
	// chances are the weights that say how sure a link is.
	chances []int
	// webs say which web a row belongs to.
	webs []int
}

// parseHeader returns nil unless the cells give links a direction.
func parseHeader(cells []string) *layout {
	const mostColumns = 1000
	if len(cells) > mostColumns {
		return nil
	}
	l := &layout{subject: -1}
	var headings []heading
	for column, cell := range cells {
		h := parseHeading(cell)
		h.column = column
		if h.role != noRole {
			headings = append(headings, h)
		} else if l.subject < 0 && subjectWords[strings.Join(wordsOf(cell), " ")] {
			l.subject = column
		}
	}
	// In a table with a row for each organism, "source", "origin" and "consumer type" describe that organism.
	others := slices.DeleteFunc(slices.Clone(headings), func(h heading) bool {
		return h.kind == arrowHeading || h.rank() >= heading{suffix: "group"}.rank()
	})
	if l.subject >= 0 && len(others) > 0 {
		headings = others
	} else {
		l.subject = -1
	}
	l.foods = chooseSide(headings, food)
	l.eaters = chooseSide(headings, eater)
	if l.subject < 0 && (l.foods.columns == nil || l.eaters.columns == nil) {
		return nil
	}
	l.findExtras(cells)
	return l
}

func (l *layout) nameColumns() []int {
	columns := slices.Concat(l.foods.columns, l.eaters.columns)
	if l.subject >= 0 {
		columns = append(columns, l.subject)
	}
	slices.Sort(columns)
	return columns
}

func (l *layout) findExtras(cells []string) {
	if l.subject >= 0 {
		return
	}
	names := l.nameColumns()
	for column, cell := range cells {
		cell, _, _ = strings.Cut(cell, " (")
		words := weightFillers.without(wordsOf(cell))
		if len(words) == 0 || slices.Contains(names, column) {
			continue
		}
		if webHeadings[strings.Join(words, " ")] {
			l.webs = append(l.webs, column)
		}
		if chanceWords.hasAny(words) && weightWords.hasAll(chanceWords.without(words)) {
			l.chances = append(l.chances, column)
			l.weights = append(l.weights, column)
		}
		if weightWords.hasAll(words) {
			l.weights = append(l.weights, column)
			if column == l.foods.rival {
				l.foods.rival = -1 // as in predator,prey,eats
			}
		}
		if relationWords.hasAny(words) && relationFillers.hasAll(relationWords.without(words)) {
			l.relations = append(l.relations, column)
		}
	}
}

// byArrows reports whether only a convention says which end is the food.
func (l *layout) byArrows() bool {
	return l.foods.kind == arrowHeading && l.eaters.kind == arrowHeading
}
