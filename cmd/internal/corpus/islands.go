package main

import (
	"strings"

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

const islandRivers = `
silverrun; averna, corlay, eskerland
tessel; belmark, dunmere
marrow; dunmere
wend; averna, belmark`

const islandQuestions = `
{what|which} states {border|are next to|neighbor} <s>; lambda x: state(x) and next_to(x, S)
how many states {border|are next to} <s>; count(lambda x: state(x) and next_to(x, S))
{what|which} states do not border <s>; lambda x: state(x) and not next_to(x, S)
{what|which} <kinds> are in <s>; lambda x: <kind>(x) and loc(x, S)
{name|list|what are} the <kinds> {in|of} <s>; lambda x: <kind>(x) and loc(x, S)
{name|list} {all|} the {states}; state
how many <kinds> are {there|} in <s>; count(lambda x: <kind>(x) and loc(x, S))
what are the major cities in <s>; lambda x: major(x) and city(x) and loc(x, S)
{what|which} rivers {run|flow} through <s>; lambda x: river(x) and loc(x, S)
{what|which} states does the <r> {run|flow} through; lambda x: state(x) and loc(R, x)
what is the capital of <s>; capital_of(S)
what is the capital of the <most> state; capital_of(<arg>(state, size))
what is the population of <s>; population(S)
what is the population of <c>; population(C)
how many people live in <c>; population(C)
how many people live in the capital of <s>; population(capital_of(S))
what is the area of <s>; area(S)
how {big|large} is <s>; size(S)
how long is the <r>; length(R)
{where|in which place} is <c>; lambda x: loc(C, x)
what is the <most> city in <s>; <arg>(lambda x: city(x) and loc(x, S), size)
what is the <most> state; <arg>(state, size)
{what|which} state has the <most> population; <arg>(state, population)
{what|which} state has the <most> area; <arg>(state, area)
what is the longest river in <s>; argmax(lambda x: river(x) and loc(x, S), length)
what is the {longest} river; argmax(river, length)
what is the shortest river; argmin(river, length)
what is the highest point in <s>; argmax(lambda x: place(x) and loc(x, S), elevation)
how high is the highest point in <s>; elevation(argmax(lambda x: place(x) and loc(x, S), elevation))
what is the total population of the states that border <s>; sum_of(lambda x: state(x) and next_to(x, S), population)
what cities are in states that border <s>; lambda x: city(x) and exists(lambda y: state(y) and next_to(y, S) and loc(x, y))`

func list(cell string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(cell, ", ", ","), func(r rune) bool { return r == ',' })
}

// islands is an invented country.
func islands(w *writer) {
	w.use(geo.Theory())
	e, names := geo.Environment{ID: "islands"}, map[geo.Kind][]string{}
	add := func(kind geo.Kind, name string, entity geo.Entity, containers ...string) {
		entity.Kind, entity.Name, entity.ShortName, names[kind] = kind, name, name, append(names[kind], name)
		e.Entities = append(e.Entities, entity)
		for _, container := range containers {
			e.Facts.Loc = append(e.Facts.Loc, geo.LocFact{X: name, Container: container})
		}
	}
	amount := func(most int) *float64 { return new(float64(most/10 + w.IntN(most))) }
	add(geo.KindNothing, "nothing", geo.Entity{})
	for _, row := range rows(islandStates) {
		add(geo.KindState, row[0], geo.Entity{Population: amount(5_000_000), Area: amount(90_000), Capital: &list(row[1])[0]})
		for _, city := range list(row[1]) {
			add(geo.KindCity, city, geo.Entity{Population: amount(400_000)}, row[0])
		}
		add(geo.KindMountain, row[2], geo.Entity{Elevation: amount(3000)}, row[0])
		for _, other := range list(row[3]) {
			e.Facts.NextTo = append(e.Facts.NextTo, geo.NextToFact{X: row[0], Y: other}, geo.NextToFact{X: other, Y: row[0]})
		}
	}
	for _, row := range rows(islandRivers) {
		add(geo.KindRiver, row[0], geo.Entity{Length: amount(1200)}, list(row[1])...)
	}
	env := launch.Must(e.Build())
	w.saveExample("islands.json", env)
	launch.Check(w.AddEnvironment(env))
	for range 12 {
		for _, template := range rows(islandQuestions) {
			s, c, r := pick(w, names[geo.KindState]), pick(w, names[geo.KindCity]), pick(w, names[geo.KindRiver])
			kind := pick(w, [][2]string{{"city", "cities"}, {"river", "rivers"}, {"mountain", "mountains"}})
			most := pick(w, [][2]string{{"argmax", "largest"}, {"argmax", "biggest"}, {"argmin", "smallest"}})
			form, _ := w.denote(env, w.say(template[1], "S", "the_state('"+s+"')", "C", "the_city('"+c+"')", "R", "the_river('"+r+"')", "<kind>", kind[0], "<arg>", most[0]))
			w.add(data.Record{Environment: &env.ID, Form: form.String(), Text: w.say(template[0], "<s>", s, "<c>", c, "<r>", r, "<kinds>", kind[1], "<most>", most[1])})
		}
	}
}
