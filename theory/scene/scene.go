// Package scene is the SCENE domain: descriptions that pick out objects in a picture.
package scene

import (
	_ "embed"

	"github.com/spf13/pflag"

	generated "github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
)

//go:generate go run github.com/p3-lang/p3/cmd/p3 gen theory.yaml --out ../../generated/scene

var (
	//go:embed scene.model
	model []byte
	//go:embed desk.json
	desk string
)

// Domain returns all that the scene binary is made of.
func Domain() cli.Domain {
	var options ImportOptions
	return cli.Domain{
		Theory: generated.Theory(), Model: model, Examples: []machine.Source{{Name: "desk.json", Text: desk}},
		Importer: &cli.Importer{
			Help: "SOURCE is a directory in the layout of the SCENE data: a folder per scene, and a lexicon.",
			Flags: func(flags *pflag.FlagSet) {
				flags.BoolVar(&options.WithoutIDFeatures, "without-id-features", false, "leave out the relation features that are named after two entities' ids")
			},
			Read: func(dir string) (*data.Draft, error) { return Import(dir, options) },
		},
	}
}
