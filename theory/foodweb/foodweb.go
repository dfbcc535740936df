// Package foodweb is the food-web domain: exam questions about diagrams of who eats whom.
//
// The theory is all in theory.yaml. The Go here makes its environments, from two kinds of source.
//
// A [Diagram] is uncertain. It has texts, pictures and arrows with scores, as people annotated them or a vision
// system found them. Texts are matched with the pictures that they label, and each arrow becomes evidence that one
// entity eats another, which the theory's features weigh. An annotated diagram also gives the labels for training.
// A picture's pixels become one by way of package diagram and [FromReading].
//
// A web that someone typed, or saved from another program, is certain. Package webfile reads it, and all its links
// go into the environment as known.
package foodweb

import (
	"context"
	_ "embed"

	"github.com/spf13/pflag"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen theory.yaml --out ../../generated/foodweb

var (
	//go:embed foodweb.model
	model []byte
	//go:embed meadow.json
	meadow string
	//go:embed pond.txt
	pond string
)

// Domain returns all that the foodweb binary is made of.
func Domain() cli.Domain { return DomainWith(diagram.Read) }

// DomainWith is Domain with another way to find the labels and arrows of a picture.
func DomainWith(read diagram.Reader) cli.Domain {
	theory := generated.Theory()
	theory.ReadPicture = func(ctx context.Context, _ *world.Schema, file string, raw []byte) (*world.Env, error) {
		return readPicture(ctx, read, file, raw)
	}
	var diagrams string
	return cli.Domain{
		Theory:   theory,
		Model:    model,
		Examples: []machine.Source{{Name: "meadow.json", Text: meadow}, {Name: "pond.txt", Text: pond}},
		ReadEnvironmentBytes: func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
			return ReadFile(ctx, theory, file, raw)
		},
		WriteEnvironment: Typed,
		Importer: &cli.Importer{
			Help: "SOURCE is a directory in AI2D's layout: annotations/, questions/ and perhaps detections/.",
			Flags: func(flags *pflag.FlagSet) {
				flags.StringVar(&diagrams, "diagrams", "annotations",
					"the `folder` that gives the input: annotations or detections")
			},
			Read:         func(dir string) (*data.Draft, error) { return Import(dir, diagrams) },
			LabelPicture: labelPicture,
		},
	}
}
