// Package foodweb is the food-web domain: exam questions about diagrams of who eats whom.
package foodweb

import (
	_ "embed"
	"strings"

	"github.com/spf13/pflag"
	"github.com/tidwall/gjson"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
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
func Domain() cli.Domain {
	theory := generated.Theory()
	var diagrams string
	return cli.Domain{
		Theory: theory, Model: model, Examples: []machine.Source{{Name: "meadow.json", Text: meadow}, {Name: "pond.txt", Text: pond}},
		ReadEnvironment: func(file, content string) (*world.Env, error) { return ReadEnvironment(theory, file, content) },
		Importer: &cli.Importer{
			Help: "SOURCE is a directory in AI2D's layout: annotations/, questions/ and perhaps detections/.",
			Flags: func(flags *pflag.FlagSet) {
				flags.StringVar(&diagrams, "diagrams", "annotations", "the `folder` that gives the input: annotations or detections")
			},
			Read: func(dir string) (*data.Draft, error) { return Import(dir, diagrams) },
		},
	}
}

// ReadEnvironment reads an AI2D diagram, a typed list of who eats whom, or an environment in the theory's own form.
func ReadEnvironment(theory *machine.Theory, file, content string) (*world.Env, error) {
	if !strings.HasPrefix(strings.TrimSpace(content), "{") && !strings.HasSuffix(strings.ToLower(file), ".json") {
		return ReadWeb(file, content)
	}
	if !gjson.Get(content, "relationships").Exists() && !gjson.Get(content, "text").Exists() {
		return theory.Schema.Parse(file, content)
	}
	d, err := ReadDiagram(file, content)
	if err != nil {
		return nil, err
	}
	return d.Environment(file).Build()
}
