package model_test

import (
	"context"
	"fmt"
	"log"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
)

func ExampleModel_Ask() {
	domain := foodweb.Domain()
	m, err := model.Decode(domain.Theory, domain.Model)
	if err != nil {
		log.Fatal(err)
	}
	web, err := foodweb.ReadWeb("lake.txt", "snail eats algae\nperch eats snail\nheron eats perch")
	if err != nil {
		log.Fatal(err)
	}
	options := []string{"They increase", "They decrease"}
	a, err := m.Ask(context.Background(), model.Query{Env: web, Text: "What happens to the snails if the perch die out?", Options: options})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(options[*a.Answer])
	// Output: They increase
}

func ExampleModel_Run() {
	domain := foodweb.Domain()
	m, err := model.Decode(domain.Theory, domain.Model)
	if err != nil {
		log.Fatal(err)
	}
	web, err := foodweb.ReadWeb("lake.txt", "snail eats algae\nperch eats snail\nheron eats perch")
	if err != nil {
		log.Fatal(err)
	}
	a, err := m.Run(context.Background(), web, "count(carnivore)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Denotation)
	// Output: 2
}
