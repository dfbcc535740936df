package main

import (
	"github.com/p3-lang/p3/cmd/internal/launch"
	geo "github.com/p3-lang/p3/generated/geoquery"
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

// islands is an invented country. All its questions are synthesized.
func islands(w *writer) {
	w.use(geo.Theory())
	env := launch.Must(w.country().Build())
	w.saveExample("islands.json", env)
	launch.Check(w.AddEnvironment(env))
	w.synthesize(600, env)
}

type country struct{ geo.Environment }

// add names an entity, which has its measures already, and puts it in some states.
func (c *country) add(kind geo.Kind, name string, entity geo.Entity, states ...string) {
	entity.Kind = kind
	entity.Name = name
	entity.ShortName = name
	c.Entities = append(c.Entities, entity)
	for _, state := range states {
		c.Facts.Loc = append(c.Facts.Loc, geo.LocFact{X: name, Container: state})
	}
}

// country gives the places in the tables random measures.
func (w *writer) country() *country {
	c := &country{geo.Environment{ID: "islands"}}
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
			c.Facts.NextTo = append(c.Facts.NextTo,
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
