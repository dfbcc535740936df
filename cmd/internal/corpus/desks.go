package main

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/world"
)

var (
	deskKinds   = []string{"cup", "lamp", "book", "plant"}
	deskColours = []string{"red", "green", "blue"}

	//go:embed desk-questions.txt
	deskQuestions string
)

type thing struct{ colour, kind string }

// desks are rows of coloured things on a desk, seen through noisy features.
func desks(w *writer) {
	w.use(scene.Theory())
	w.saveExample("desk.json", w.desk("desk", []thing{
		{colour: "red", kind: "cup"},
		{colour: "blue", kind: "book"},
		{colour: "green", kind: "lamp"},
		{colour: "blue", kind: "cup"},
	}))
	var envs []*world.Env
	for i := range 40 {
		var things []thing
		for range 3 + w.IntN(2) {
			things = append(things, thing{colour: pick(w, deskColours), kind: pick(w, deskKinds)})
		}
		env := w.desk(fmt.Sprint("desk ", i), things)
		launch.Check(w.AddEnvironment(env))
		envs = append(envs, env)
		for _, t := range templates(deskQuestions) {
			w.describe(env, things, t)
		}
	}
	w.synthesize(400, envs...)
}

// describe adds a description of some of the things, unless it is true of none.
func (w *writer) describe(env *world.Env, things []thing, t template) {
	a, b := pick(w, things), pick(w, things)
	side := pick(w, []string{"left", "right"})
	slots := []string{"<colour>", a.colour, "<a>", a.kind, "<b>", b.kind, "<side>", side}
	denotation := w.denote(env, w.say(t.form, slots...))
	if len(denotation.Items) > 0 {
		w.add(data.Record{Environment: &env.ID, Text: w.say(t.text, slots...), Denotation: denotation})
	}
}

// desk has the things from left to right, and then the desk itself as one more object.
func (w *writer) desk(id string, things []thing) *world.Env {
	env := scene.Environment{ID: id}
	env.Labels.Category = map[string][]scene.CategoryLabel{}
	env.Labels.Relation = map[string][]scene.RelationLabel{}
	name := func(i int) string { return fmt.Sprint("object ", i+1) }
	deskName := name(len(things))
	for i, t := range things {
		w.addObject(&env, name(i), t)
		for j := range things {
			if i < j {
				w.relate(&env, name(i), "left", name(j))
			} else if i > j {
				w.relate(&env, name(i), "right", name(j))
			}
		}
		w.relate(&env, name(i), "on", deskName)
	}
	w.addObject(&env, deskName, thing{kind: "desk"})
	return launch.Must(env.Build())
}

// addObject gives an object a feature for every word, which is high if the word is true of it.
func (w *writer) addObject(env *scene.Environment, name string, t thing) {
	features := map[string]float64{}
	for _, word := range slices.Concat(deskKinds, deskColours, []string{"desk"}) {
		features["looks "+word] = w.between(0, 0.45)
		if word == t.kind || word == t.colour {
			features["looks "+word] = w.between(0.55, 1)
			env.Labels.Category[word] = append(env.Labels.Category[word], scene.CategoryLabel{X: name})
		}
	}
	env.Entities = append(env.Entities, scene.Entity{Name: name, Features: features})
}

func (w *writer) relate(env *scene.Environment, from, relation, to string) {
	env.Labels.Relation[relation] = append(env.Labels.Relation[relation], scene.RelationLabel{X: from, Y: to})
	features := map[string]float64{"seems " + relation: w.between(0.6, 1)}
	env.Pairs = append(env.Pairs, scene.Pair{From: from, To: to, Features: features})
}
