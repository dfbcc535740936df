// Package clevr is the CLEVR domain: questions about simple shapes on a table.
//
// The theory is all in theory.yaml. The Go here imports the data: true scenes, in which all is certain, or a detector's
// output. Each detection is then matched with a true object, which gives the labels that calibrate the predicates.
package clevr

import (
	_ "embed"

	"github.com/spf13/pflag"

	generated "github.com/p3-lang/p3/generated/clevr"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen theory.yaml --out ../../generated/clevr

var (
	//go:embed clevr.model
	model []byte
	//go:embed table.json
	table string
)

// Domain returns all that the clevr binary is made of.
func Domain() cli.Domain {
	scenes := Annotations
	return cli.Domain{
		Theory:   generated.Theory(),
		Model:    model,
		Examples: []machine.Source{{Name: "table.json", Text: table}},
		Importer: &cli.Importer{
			Help: "SOURCE is a directory with CLEVR's scenes.json and questions.json, and perhaps detections.json.",
			Flags: func(flags *pflag.FlagSet) {
				flags.StringVar(&scenes, "scenes", scenes, "the `input`: annotations or detections")
			},
			Read: func(dir string) (*data.Draft, error) { return Import(dir, scenes) },
		},
	}
}
