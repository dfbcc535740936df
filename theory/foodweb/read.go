package foodweb

import (
	"context"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
)

// ReadWeb reads who eats whom from typed lines, a table, a matrix, DOT or Mermaid.
func ReadWeb(file, content string) (*world.Env, error) {
	content, err := webfile.Decode(file, []byte(content))
	if err != nil {
		return nil, err
	}
	web, err := webfile.ReadText(context.Background(), file, content)
	if err != nil {
		return nil, err
	}
	return knownEnvironment(file, web)
}

// knownEnvironment builds an environment in which all is known.
func knownEnvironment(file string, web *webfile.Web) (*world.Env, error) {
	e := generated.Environment{
		ID:       file,
		Entities: make([]generated.Entity, len(web.Names)),
		Pairs:    make([]generated.Pair, len(web.Links)),
		Known: generated.Labels{
			Organism: make([]generated.OrganismLabel, len(web.Names)),
			Eats:     make([]generated.EatsLabel, len(web.Links)),
		},
	}
	for i, name := range web.Names {
		e.Entities[i] = generated.Entity{Name: name, Score: 1, Linked: 1}
		e.Known.Organism[i] = generated.OrganismLabel{X: name}
	}
	for i, link := range web.Links {
		eater := web.Names[link.Eater]
		food := web.Names[link.Food]
		e.Pairs[i] = generated.Pair{From: eater, To: food, Link: 1, Path: 1, Share: 1, Best: true, Expected: 1}
		e.Known.Eats[i] = generated.EatsLabel{X: eater, Y: food}
	}
	env, err := e.Build()
	if err != nil {
		return nil, err
	}
	env.Notes = web.Notes
	return env, nil
}
