package cli_test

import (
	"log"
	"os"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/machine"
)

// A binary's main passes its Domain to cli.Main. Root gives the same command to a program that runs it itself.
func ExampleDomain_Root() {
	shelf := machine.Source{
		Name: "shelf.json",
		Text: `{"entities": [{"name": "cup", "features": {}}, {"name": "jar", "features": {}}]}`,
	}
	domain := cli.Domain{Theory: scene.Theory(), Examples: []machine.Source{shelf}}

	root := domain.Root()
	root.SetArgs([]string{"run", "count(entities)"})
	root.SetErr(os.Stdout)
	if err := root.Execute(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// using zero weights: this binary has no embedded model; train one, and give it with --model
	// There are two things in this scene.  (100.0%)
	//   understood as: How many things are there?
	//   logical form: count(entities)
	//   value: 2
	//   search: exact
}
