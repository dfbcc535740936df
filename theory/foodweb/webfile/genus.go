package webfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// genusColumn holds the first half of the names in a column of species.
type genusColumn struct {
	column, species int
	// of is the genus of each name that was whole without it.
	of map[string]string
}

// findGenera pairs "predator genus" with "predator species", and a plain "genus" with the species beside it.
func (l *edgeList) findGenera() {
	for column, cell := range l.header.cells {
		words := wordsOf(cell)
		i := slices.IndexFunc(words, genusWords.has)
		if i < 0 || slices.Contains(l.names, column) {
			continue
		}
		owner := parseBareHeading(strings.Join(slices.Delete(words, i, i+1), " "))
		candidates := l.names
		if owner.word == "" {
			candidates = []int{column + 1, column - 1}
		}
		for _, species := range candidates {
			if l.isSpeciesOf(species, owner) {
				l.genera = append(l.genera, genusColumn{column: column, species: species, of: map[string]string{}})
				break
			}
		}
	}
}

var (
	genusWords   = wordSet("genus genera gen")
	speciesWords = wordSet("species sp spp")
)

func (l *edgeList) isSpeciesOf(column int, owner heading) bool {
	if !slices.Contains(l.names, column) {
		return false
	}
	cell := l.header.cells[column]
	return speciesWords.hasAny(wordsOf(cell)) && (owner.word == "" || owner.role == parseHeading(cell).role)
}

// joinGenera puts the genus before each name in the row that is only an epithet.
func (l *edgeList) joinGenera(r row) error {
	for _, g := range l.genera {
		genus := r.cell(g.column)
		name := r.cell(g.species)
		first, _, more := strings.Cut(strings.ReplaceAll(name, "_", " "), " ")
		switch {
		case g.species >= len(r.cells) && !isPlaceholder(genus):
			return fmt.Errorf("%s has no species; write \"sp.\" if it is not known", quote(genus))
		case genus == "" && !more && name == strings.ToLower(name) && !isPlaceholder(name):
			return fmt.Errorf("%s has no genus; fill it in, or write \"NA\" if it has none", quote(name))
		case isPlaceholder(genus), strings.EqualFold(first, genus):
		case isPlaceholder(name):
			r.cells[g.species] = genus
		case !more || speciesWords[strings.TrimSuffix(first, ".")] || abbreviations[first]:
			r.cells[g.species] = genus + " " + name
			l.b.remark("Joined to the genus", quote(r.cells[g.species]))
		case g.of[name] != "" && !strings.EqualFold(g.of[name], genus):
			return fmt.Errorf("%s is in both %s and %s; write the whole name in one column",
				quote(name), quote(g.of[name]), quote(genus))
		case len(g.of) < limit.Entities.Max:
			g.of[strings.Clone(name)] = strings.Clone(genus)
		}
	}
	return nil
}
