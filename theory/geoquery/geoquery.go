// Package geoquery is the GeoQuery domain: questions about a database of geography.
//
// The theory is all in theory.yaml, and has nothing uncertain, so only the parser is trained. The Go here imports
// the data in three steps. The Prolog facts of geobase become the one environment. The phrases of np-list.lex become
// its entities' aliases. Last, the questions' logical forms are put into our syntax, with the database's names.
package geoquery

import (
	_ "embed"

	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen theory.yaml --out ../../generated/geoquery

var (
	//go:embed geoquery.model
	model []byte
	//go:embed islands.json
	islands string
)

// Domain returns all that the geoquery binary is made of.
func Domain() cli.Domain {
	return cli.Domain{
		Theory:   generated.Theory(),
		Model:    model,
		Examples: []machine.Source{{Name: "islands.json", Text: islands}},
		Importer: &cli.Importer{
			Help: "SOURCE is a directory with geobase, np-list.lex, and questions in *.ccg files.",
			Read: Import,
		},
	}
}
