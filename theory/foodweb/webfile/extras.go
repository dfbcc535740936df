package webfile

import (
	"fmt"
	"slices"
)

// weighsNothing reports whether a row has a weight of 0, and none that is more.
func (l *edgeList) weighsNothing(r row) bool {
	zero := false
	for _, column := range l.weights {
		cell := r.cell(column)
		weight := valueOf(cell)
		if weight == present {
			return false
		}
		zero = zero || weight == absent && !isPlaceholder(cell)
	}
	return zero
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
