package main

import (
	_ "embed"

	"github.com/p3-lang/p3/cmd/internal/launch"
	geo "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/data"
)

// Each row is a state, its cities with the capital first, its highest point, and the states after it that it borders.
const islandStates = `
averna; port lyle, kestrin, old harrow; mount sable; corlay, belmark
belmark; tarn, wickfield, ostrey; mount heron; corlay, dunmere
corlay; maribel, fennick; cinder peak; dunmere, eskerland
dunmere; quill bay, aldous, renn, saltgate; mount orrin; eskerland
eskerland; northwatch, ivery; the anvil;
farholm; lantern, brae; gull rock;`

// Each row is a river, and the states that it runs through.
const islandRivers = `
silverrun; averna, corlay, eskerland
tessel; belmark, dunmere
marrow; dunmere
wend; averna, belmark`

//go:embed island-questions.txt
var islandQuestions string

// islands is an invented country, and questions about it that have their logical forms as labels.
func islands(w *writer) {
	w.use(geo.Theory())
	c := w.country()
	env := launch.Must(c.env.Build())
	w.saveExample("islands.json", env)
	launch.Check(w.AddEnvironment(env))
	for range 12 {
		for _, t := range templates(islandQuestions) {
			w.add(w.askAbout(c, t))
		}
	}
}

type country struct {
	env   geo.Environment
	names map[geo.Kind][]string
}

// add names an entity, which has its measures already, and puts it in some states.
func (c *country) add(kind geo.Kind, name string, entity geo.Entity, states ...string) {
	entity.Kind = kind
	entity.Name = name
	entity.ShortName = name
	c.env.Entities = append(c.env.Entities, entity)
	c.names[kind] = append(c.names[kind], name)
	for _, state := range states {
		c.env.Facts.Loc = append(c.env.Facts.Loc, geo.LocFact{X: name, Container: state})
	}
}

// country gives the places in the tables random measures.
func (w *writer) country() *country {
	c := &country{env: geo.Environment{ID: "islands"}, names: map[geo.Kind][]string{}}
	upTo := func(scale int) *float64 { return new(float64(scale/10 + w.IntN(scale))) }
	c.add(geo.KindNothing, "nothing", geo.Entity{})
	for _, row := range rows(islandStates) {
		state, cities, mountain, neighbours := row[0], list(row[1]), row[2], list(row[3])
		c.add(geo.KindState, state, geo.Entity{Population: upTo(5_000_000), Area: upTo(90_000), Capital: &cities[0]})
		for _, city := range cities {
			c.add(geo.KindCity, city, geo.Entity{Population: upTo(400_000)}, state)
		}
		c.add(geo.KindMountain, mountain, geo.Entity{Elevation: upTo(3000)}, state)
		for _, other := range neighbours {
			c.env.Facts.NextTo = append(c.env.Facts.NextTo,
				geo.NextToFact{X: state, Y: other},
				geo.NextToFact{X: other, Y: state},
			)
		}
	}
	for _, row := range rows(islandRivers) {
		river, states := row[0], list(row[1])
		c.add(geo.KindRiver, river, geo.Entity{Length: upTo(1200)}, states...)
	}
	return c
}

// term is a function of the theory, and a word for it.
type term struct{ function, word string }

var (
	islandKinds  = []term{{"city", "cities"}, {"river", "rivers"}, {"mountain", "mountains"}}
	superlatives = []term{{"argmax", "largest"}, {"argmax", "biggest"}, {"argmin", "smallest"}}
)

func (w *writer) askAbout(c *country, t template) data.Record {
	state := pick(w, c.names[geo.KindState])
	city := pick(w, c.names[geo.KindCity])
	river := pick(w, c.names[geo.KindRiver])
	kind := pick(w, islandKinds)
	most := pick(w, superlatives)
	form := w.say(t.form,
		"S", "the_state('"+state+"')",
		"C", "the_city('"+city+"')",
		"R", "the_river('"+river+"')",
		"<kind>", kind.function,
		"<arg>", most.function,
	)
	text := w.say(t.text, "<s>", state, "<c>", city, "<r>", river, "<kinds>", kind.word, "<most>", most.word)
	return data.Record{Environment: &c.env.ID, Text: text, Form: w.parse(form).String()}
}
