// Package foodweb is the food-web domain: exam questions about diagrams of who eats whom.
package foodweb

import (
	"context"
	_ "embed"
	"strings"

	"github.com/spf13/pflag"
	"github.com/tidwall/gjson"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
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
		Theory:   theory,
		Model:    model,
		Examples: []machine.Source{{Name: "meadow.json", Text: meadow}, {Name: "pond.txt", Text: pond}},
		ReadEnvironmentBytes: func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
			return ReadFile(ctx, theory, file, raw)
		},
		Importer: &cli.Importer{
			Help: "SOURCE is a directory in AI2D's layout: annotations/, questions/ and perhaps detections/.",
			Flags: func(flags *pflag.FlagSet) {
				flags.StringVar(&diagrams, "diagrams", "annotations",
					"the `folder` that gives the input: annotations or detections")
			},
			Read: func(dir string) (*data.Draft, error) { return Import(dir, diagrams) },
		},
	}
}

// ReadFile reads an AI2D diagram, an environment in the theory's own form, or a web in any format of package webfile.
// The content decides which, and file only names it in messages.
func ReadFile(ctx context.Context, theory *machine.Theory, file string, raw []byte) (*world.Env, error) {
	if webfile.IsWorkbook(raw) {
		web, err := webfile.ReadWorkbook(ctx, file, raw)
		if err != nil {
			return nil, err
		}
		return knownEnvironment(file, web)
	}
	content, err := webfile.Decode(file, raw)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(content), "{") {
		return readJSON(theory, file, content)
	}
	web, err := webfile.ReadText(ctx, file, content)
	if err != nil {
		return nil, err
	}
	return knownEnvironment(file, web)
}

// ReadEnvironment is ReadFile for a text, with no deadline.
func ReadEnvironment(theory *machine.Theory, file, content string) (*world.Env, error) {
	return ReadFile(context.Background(), theory, file, []byte(content))
}

func readJSON(theory *machine.Theory, file, content string) (*world.Env, error) {
	if !gjson.Get(content, "relationships").Exists() && !gjson.Get(content, "text").Exists() {
		env, err := theory.Schema.Parse(file, content)
		if err != nil {
			return nil, err
		}
		env.Notes = []string{`Read as an environment in JSON: in a pair, "from" is the eater and "to" its food.`}
		return env, nil
	}
	d, err := ReadDiagram(file, content)
	if err != nil {
		return nil, err
	}
	env, err := d.Environment(file).Build()
	if err != nil {
		return nil, err
	}
	env.Notes = []string{"Read as an AI2D diagram: each arrow points from a food to its eater."}
	return env, nil
}
