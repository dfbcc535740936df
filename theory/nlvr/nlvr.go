// Package nlvr is the NLVR domain: statements, true or false, about three boxes of shapes.
//
// The theory is all in theory.yaml, and has nothing uncertain, so only the parser is trained. The Go here imports the
// data. Each box becomes an entity, as do its items, its four walls and its four corners.
package nlvr

import (
	_ "embed"

	generated "github.com/p3-lang/p3/generated/nlvr"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen theory.yaml --out ../../generated/nlvr

var (
	//go:embed nlvr.model
	model []byte
	//go:embed towers.json
	towers string
)

// Domain returns all that the nlvr binary is made of.
func Domain() cli.Domain {
	return cli.Domain{
		Theory:   generated.Theory(),
		Model:    model,
		Examples: []machine.Source{{Name: "towers.json", Text: towers}},
		Importer: &cli.Importer{Help: "SOURCE is a directory of NLVR's *.json files.", Read: Import},
	}
}
