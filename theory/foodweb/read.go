package foodweb

import (
	"context"
	"strings"

	"github.com/tidwall/gjson"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
)

// ReadFile reads a picture, an AI2D diagram, an environment in the theory's own form, or a web in any format of
// package webfile. The content decides which, and file only names it in messages. A picture that was read too
// doubtfully can be viewed, but a model refuses questions about it: see [world.Env.CheckDoubt].
func ReadFile(ctx context.Context, theory *machine.Theory, file string, raw []byte) (*world.Env, error) {
	if diagram.IsPicture(raw) && theory.ReadPicture != nil {
		return theory.ReadPicture(ctx, theory.Schema, file, raw)
	}
	if diagram.IsPicture(raw) {
		return readPicture(ctx, diagram.Read, file, raw)
	}
	if webfile.IsWorkbook(raw) {
		web, err := webfile.ReadWorkbook(ctx, file, raw)
		if err != nil {
			return nil, err
		}
		return knownEnvironment(ctx, file, web)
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
	return knownEnvironment(ctx, file, web)
}

// ReadWeb is ReadFile for a text that a program has in hand, such as "owl eats vole".
func ReadWeb(file, content string) (*world.Env, error) {
	return ReadFile(context.Background(), generated.Theory(), file, []byte(content))
}

// readJSON tells an AI2D diagram from the theory's own form by its keys.
func readJSON(theory *machine.Theory, file, content string) (*world.Env, error) {
	isDiagram := gjson.Get(content, "relationships").Exists() || gjson.Get(content, "text").Exists()
	if !isDiagram {
		env, err := theory.Schema.Parse(file, content)
		if err != nil {
			return nil, err
		}
		const how = `Read as an environment in JSON: in a pair, "from" is the eater and "to" its food.`
		env.Notes = append([]string{how}, env.Notes...)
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

// manyLinks take some tens of milliseconds to build. A few short lines can list that many.
const manyLinks = 3000

// knownEnvironment builds an environment in which all is known.
func knownEnvironment(ctx context.Context, file string, web *webfile.Web) (*world.Env, error) {
	if len(web.Links) > manyLinks {
		if err := server.ExpectLong(ctx); err != nil {
			return nil, err
		}
	}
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
