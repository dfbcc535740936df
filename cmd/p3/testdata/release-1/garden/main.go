// Command garden answers questions with the theory in theory.yaml.
package main

import (
	_ "embed"

	generated "example.com/garden/generated"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
)

//go:generate go tool p3 gen theory.yaml --out generated

var (
	//go:embed garden.model
	model []byte
	//go:embed example.json
	example string
)

func main() {
	cli.Main(cli.Domain{
		Theory:   generated.Theory(),
		Model:    model,
		Examples: []machine.Source{{Name: "example.json", Text: example}},
	})
}
