// Package scene is the SCENE domain: descriptions that pick out objects in a picture.
//
// The theory is all in theory.yaml. The Go here imports the data of Krishnamurthy and Kollar, which has a folder for
// each scene and one lexicon. A scene becomes an environment, with a vector of features for each object and pair.
// Each of the data's predicates becomes a word of the family category or relation, so the theory names none of them.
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
		Theory:   generated.Theory(),
		Model:    model,
		Examples: []machine.Source{{Name: "desk.json", Text: desk}},
		Importer: &cli.Importer{
			Help: "SOURCE is a directory in the layout of the SCENE data: a folder per scene, and a lexicon.",
			Flags: func(flags *pflag.FlagSet) {
				flags.BoolVar(&options.WithoutIDFeatures, "without-id-features", false,
					"leave out the relation features that are named after two entities' ids")
			},
			Read: func(dir string) (*data.Draft, error) { return Import(dir, options) },
		},
	}
}
