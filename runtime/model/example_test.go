package model_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/scene"
)

// lake returns the bundled food-web model, and a small web to ask it about.
func lake() (*model.Model, *world.Env) {
	domain := foodweb.Domain()
	m, err := model.Decode(domain.Theory, domain.Model)
	if err != nil {
		log.Fatal(err)
	}
	web, err := foodweb.ReadWeb("lake.txt", "snail eats algae\nperch eats snail\nheron eats perch")
	if err != nil {
		log.Fatal(err)
	}
	return m, web
}

func ExampleTrain() {
	theory := scene.Domain().Theory
	set, err := data.Load(theory, "../../theory/testbed/testdata/release-1/scene/data")
	if err != nil {
		log.Fatal(err)
	}
	s := settings.Default()
	s.Epochs = 2
	job := model.Job{Progress: func(p model.Progress) {
		if p.Epoch != nil {
			fmt.Println(p.Stage)
		}
	}}
	m, err := model.Train(context.Background(), theory, set, s, job)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Trained())
	// Output:
	// epoch 1 of 2
	// epoch 2 of 2
	// true
}

func ExampleLoad() {
	m, web := lake()
	dir, err := os.MkdirTemp("", "models")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "foodweb.model")
	if err := m.Save(path); err != nil {
		log.Fatal(err)
	}

	loaded, err := model.Load(m.Theory, path)
	if err != nil {
		log.Fatal(err)
	}
	a, err := loaded.Ask(context.Background(), model.Query{Env: web, Text: "What does the heron eat?"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Denotation)
	// Output: {perch}
}

func ExampleModel_Ask() {
	m, web := lake()
	query := model.Query{
		Env:     web,
		Text:    "What happens to the snails if the perch die out?",
		Options: []string{"They increase", "They decrease"},
	}
	a, err := m.Ask(context.Background(), query)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(query.Options[*a.Answer])
	// Output: They increase
}

// Finding no answer is not an error. The answer says why.
func ExampleModel_Ask_noAnswer() {
	m, _ := lake()
	a, err := m.Ask(context.Background(), model.Query{Text: "What does the heron eat?"})
	if err != nil {
		log.Fatal(err)
	}
	if a.Denotation == nil {
		fmt.Println(a.Reason)
	}
	// Output: the question has no environment
}

func ExampleModel_Run() {
	m, web := lake()
	a, err := m.Run(context.Background(), web, "count(carnivore)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Denotation)
	// Output: 2
}
