package cli_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/world"
)

// readShelf reads a format of our own, in which a line has a thing's name and its shape.
func readShelf(file, content string) (*world.Env, error) {
	shelf := scene.Environment{ID: strings.TrimSuffix(filepath.Base(file), ".shelf")}
	err := importer.EachLine(file, strings.NewReader(content), func(line importer.Line) error {
		name, shape, found := strings.Cut(line.Text, " ")
		if !found {
			return line.Errorf("%q has no shape", name)
		}
		shelf.Entities = append(shelf.Entities, scene.Entity{Name: name, Features: map[string]float64{shape: 1}})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return shelf.Build()
}

// importShelves makes an environment of each file in a directory.
func importShelves(dir string) (*data.Draft, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.shelf"))
	if err != nil {
		return nil, err
	}
	draft := &data.Draft{}
	for _, path := range paths {
		content, err := importer.ReadText(path)
		if err != nil {
			return nil, err
		}
		env, err := readShelf(path, content)
		if err != nil {
			return nil, err
		}
		if err := draft.AddEnvironment(env); err != nil {
			return nil, err
		}
	}
	return draft, nil
}

// ReadEnvironment serves --env and the server, and Importer serves import. The questions need no code.
func ExampleImporter() {
	domain := cli.Domain{
		Theory:          scene.Theory(),
		ReadEnvironment: readShelf,
		Importer:        &cli.Importer{Help: "SOURCE is a directory of .shelf files.", Read: importShelves},
	}
	out, err := os.MkdirTemp("", "shelves")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	for _, args := range [][]string{
		{"view", "--env", "testdata/top.shelf"},
		{"import", "testdata", "--questions", "testdata/asked.csv", "--out", out},
	} {
		root := domain.Root()
		root.SetArgs(args)
		if err := root.Execute(); err != nil {
			fmt.Println(err)
		}
	}
	written, _ := importer.ReadText(filepath.Join(out, data.QuestionsFile))
	fmt.Print(written)
	// Output:
	// Entities (2)
	//   cup
	//   book
	// {"id":"asked-1","environment":"top","text":"How many things are there?","denotation":2}
}
