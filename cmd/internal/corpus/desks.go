package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
)

var (
	deskThings  = []string{"cup", "lamp", "book", "plant"}
	deskColours = []string{"red", "green", "blue"}
)

const deskLexicon = `the | a | there is | there are := N/N : lambda f: f
thing | things | object | objects := N : lambda x: True
left | to the left of := (N\N)/N : lambda f, g, x: g(x) and exists(lambda y: f(y) and relation['left'](x, y))
right | to the right of := (N\N)/N : lambda f, g, x: g(x) and exists(lambda y: f(y) and relation['right'](x, y))
on | on top of := (N\N)/N : lambda f, g, x: g(x) and exists(lambda y: f(y) and relation['on'](x, y))
desk | table := N : category['desk']`

const deskQuestions = `
{the|a|there is a|} <a>; category['<a>']
{the|} <a>s; category['<a>']
{the|a|} <colour> <a>; lambda x: category['<colour>'](x) and category['<a>'](x)
the <colour> {things|objects}; category['<colour>']
the {things|objects} on the {desk|table}; lambda x: exists(lambda y: category['desk'](y) and relation['on'](x, y))
the <a> to the <side> of the <b>; lambda x: category['<a>'](x) and exists(lambda y: category['<b>'](y) and relation['<side>'](x, y))
{things|objects} <side> of the <b>; lambda x: exists(lambda y: category['<b>'](y) and relation['<side>'](x, y))`

// desks are rows of coloured things on a desk, seen through noisy features.
func desks(w *writer) {
	w.use(scene.Theory())
	w.Lexicon = strings.Split(deskLexicon, "\n")
	for _, thing := range deskThings {
		w.Lexicon = append(w.Lexicon, fmt.Sprintf("%s | %[1]ss := N : category['%[1]s']", thing))
	}
	for _, colour := range deskColours {
		w.Lexicon = append(w.Lexicon, fmt.Sprintf("%s := N/N : lambda f, x: f(x) and category['%[1]s'](x)", colour))
	}
	w.saveExample("desk.json", launch.Must(w.desk("desk", []string{"red cup", "blue book", "green lamp", "blue cup"}).Build()))
	for i := range 40 {
		var things []string
		for range 3 + w.IntN(2) {
			things = append(things, pick(w, deskColours)+" "+pick(w, deskThings))
		}
		env := launch.Must(w.desk(fmt.Sprint("desk ", i), things).Build())
		launch.Check(w.AddEnvironment(env))
		for _, template := range rows(deskQuestions) {
			a, b := strings.Fields(pick(w, things)), strings.Fields(pick(w, things))
			slots := []string{"<colour>", a[0], "<a>", a[1], "<b>", b[1], "<side>", pick(w, []string{"left", "right"})}
			if _, denotation := w.denote(env, w.say(template[1], slots...)); len(denotation.Items) > 0 {
				w.add(data.Record{Environment: &env.ID, Text: w.say(template[0], slots...), Denotation: denotation})
			}
		}
	}
}

func (w *writer) desk(id string, things []string) scene.Environment {
	env := scene.Environment{ID: id, Labels: scene.Labels{Category: map[string][]scene.CategoryLabel{}, Relation: map[string][]scene.RelationLabel{}}}
	things = append(things, "desk")
	name := func(i int) string { return fmt.Sprint("object ", i+1) }
	for i, thing := range things {
		e := scene.Entity{Name: name(i), Features: map[string]float64{}}
		for _, word := range slices.Concat(deskThings, deskColours, []string{"desk"}) {
			if e.Features["looks "+word] = w.between(0, 0.45); strings.Contains(thing, word) {
				e.Features["looks "+word] = w.between(0.55, 1)
				env.Labels.Category[word] = append(env.Labels.Category[word], scene.CategoryLabel{X: e.Name})
			}
		}
		env.Entities = append(env.Entities, e)
		for j := range things {
			relation := map[bool]string{true: "left", false: "right"}[i < j]
			if j == len(things)-1 {
				relation = "on"
			}
			if i != j && thing != "desk" {
				env.Labels.Relation[relation] = append(env.Labels.Relation[relation], scene.RelationLabel{X: name(i), Y: name(j)})
				env.Pairs = append(env.Pairs, scene.Pair{From: name(i), To: name(j), Features: map[string]float64{"seems " + relation: w.between(0.6, 1)}})
			}
		}
	}
	return env
}
