package geoquery

import (
	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/importer"
)

// database builds the environment from geobase. An entity is added when a fact first names it.
type database struct {
	env generated.Environment
	// index finds an entity in env by its id.
	index map[string]int
	// country is the country's id, once a fact has named it.
	country string
}

func newDatabase() *database {
	db := &database{env: generated.Environment{ID: "geobase"}, index: map[string]int{}}
	db.entity(generated.KindNothing, "nothing", "nothing")
	return db
}

// isPlace reports whether a kind is one of the two that share their ids: a state's high point may be a listed mountain.
func isPlace(kind generated.Kind) bool {
	return kind == generated.KindPlace || kind == generated.KindMountain
}

// id has the kind as well as the name, since a state, a lake and a place may all have one name.
func id(kind generated.Kind, name string) string {
	if isPlace(kind) {
		kind = generated.KindPlace
	}
	return string(kind) + " " + name
}

// find returns nil if there is no such entity. The pointer is good until an entity is added.
func (db *database) find(kind generated.Kind, name string) *generated.Entity {
	if i, ok := db.index[id(kind, name)]; ok {
		return &db.env.Entities[i]
	}
	return nil
}

// entity is find, but adds the entity if it is new.
func (db *database) entity(kind generated.Kind, name, shortName string) *generated.Entity {
	if db.find(kind, name) == nil {
		e := generated.Entity{ID: id(kind, name), Name: name, Kind: kind, ShortName: shortName}
		db.index[e.ID] = len(db.env.Entities)
		db.env.Entities = append(db.env.Entities, e)
	}
	return db.find(kind, name)
}

// state returns a state's id.
func (db *database) state(name string) string { return db.entity(generated.KindState, name, name).ID }

// city is named with its state's abbreviation, as the logical forms name it.
func (db *database) city(shortName, abbreviation, state string) *generated.Entity {
	name := shortName + " " + abbreviation
	db.locate(id(generated.KindCity, name), state)
	return db.entity(generated.KindCity, name, shortName)
}

// locate puts the entity with an id in the named states.
func (db *database) locate(entity string, states ...string) {
	for _, state := range states {
		db.env.Facts.Loc = append(db.env.Facts.Loc, generated.LocFact{X: entity, Container: db.state(state)})
	}
}

// adjoin puts the entity with an id next to the named states, and them next to it.
func (db *database) adjoin(entity string, states ...string) {
	for _, state := range states {
		other := db.state(state)
		db.env.Facts.NextTo = append(db.env.Facts.NextTo,
			generated.NextToFact{X: entity, Y: other},
			generated.NextToFact{X: other, Y: entity},
		)
	}
}

// factKinds has, for each kind of fact in geobase, the fewest arguments that it has and the method that reads it.
var factKinds = map[string]struct {
	arguments int
	add       func(*database, *fact)
}{
	"state":    {arguments: 5, add: (*database).addState},
	"city":     {arguments: 4, add: (*database).addCity},
	"river":    {arguments: 2, add: (*database).addRiver},
	"border":   {arguments: 2, add: (*database).addBorder},
	"highlow":  {arguments: 6, add: (*database).addHighLow},
	"mountain": {arguments: 4, add: (*database).addMountain},
	"road":     {arguments: 1, add: (*database).addRoad},
	"lake":     {arguments: 2, add: (*database).addLake},
	"country":  {arguments: 3, add: (*database).addCountry},
}

func (db *database) readFact(line importer.Line) error {
	if isComment(line.Text) {
		return nil
	}
	f, err := parseFact(line)
	if err != nil {
		return err
	}
	kind, known := factKinds[f.name]
	if !known || len(f.args) < kind.arguments {
		return line.Errorf("%s with %d arguments is not a fact of geobase", f.name, len(f.args))
	}
	kind.add(db, f)
	if f.err != nil {
		return line.Errorf("%w", f.err)
	}
	return nil
}

// addState reads state(name, abbreviation, capital, population, area, ...).
func (db *database) addState(f *fact) {
	name, abbreviation, capital := f.args[0], f.args[1], f.args[2]
	capitalID := db.city(capital, abbreviation, name).ID
	state := db.entity(generated.KindState, name, name)
	state.Capital = &capitalID
	state.Population = f.number(3)
	state.Area = f.number(4)
}

// addCity reads city(state, abbreviation, name, population).
func (db *database) addCity(f *fact) {
	state, abbreviation, name := f.args[0], f.args[1], f.args[2]
	db.city(name, abbreviation, state).Population = f.number(3)
}

// addRiver reads river(name, length, [states]).
func (db *database) addRiver(f *fact) {
	name, states := f.args[0], f.args[2:]
	river := db.entity(generated.KindRiver, name+" river", name)
	river.Length = f.number(1)
	riverID := river.ID
	db.adjoin(riverID, states...)
	db.locate(riverID, states...)
}

// addBorder reads border(state, abbreviation, [states]).
func (db *database) addBorder(f *fact) {
	state, neighbours := f.args[0], f.args[2:]
	db.adjoin(db.state(state), neighbours...)
}

// addHighLow reads highlow(state, abbreviation, high point, its elevation, low point, its elevation).
func (db *database) addHighLow(f *fact) {
	state, highName, lowName := f.args[0], f.args[2], f.args[4]
	high := db.point(highName, state, f.number(3))
	low := db.point(lowName, state, f.number(5))
	facts := &db.env.Facts
	facts.HighPoint = append(facts.HighPoint, generated.HighPointFact{Region: db.state(state), Point: high})
	facts.LowPoint = append(facts.LowPoint, generated.LowPointFact{Region: db.state(state), Point: low})
}

// point adds a state's high or low point, and returns its id. A shore or a river has another
// elevation in another state, and is then another entity with the same name.
func (db *database) point(name, state string, elevation *float64) string {
	point := db.entity(generated.KindPlace, name, name)
	if point.Elevation != nil && *point.Elevation != *elevation {
		point = db.entity(generated.KindPlace, name+" in "+state, name)
		point.Name = name
	}
	point.Elevation = elevation
	pointID := point.ID
	db.locate(pointID, state)
	return pointID
}

// addMountain reads mountain(state, abbreviation, name, elevation).
func (db *database) addMountain(f *fact) {
	state, name := f.args[0], f.args[2]
	mountain := db.entity(generated.KindMountain, "mount "+name, name)
	// It may be there already, as a state's high point.
	mountain.Kind = generated.KindMountain
	mountain.ShortName = name
	mountain.Elevation = f.number(3)
	db.locate(mountain.ID, state)
}

// addRoad reads road(number, [states]).
func (db *database) addRoad(f *fact) {
	number, states := f.args[0], f.args[1:]
	road := db.entity(generated.KindRoad, "route "+number, number)
	db.locate(road.ID, states...)
}

// addLake reads lake(name, area, [states]).
func (db *database) addLake(f *fact) {
	name, states := f.args[0], f.args[2:]
	lake := db.entity(generated.KindLake, name, name)
	lake.Area = f.number(1)
	db.locate(lake.ID, states...)
}

// addCountry reads country(name, population, area).
func (db *database) addCountry(f *fact) {
	name := f.args[0]
	country := db.entity(generated.KindCountry, name, name)
	country.Population = f.number(1)
	country.Area = f.number(2)
	db.country = country.ID
}

// locateAllInCountry adds what geobase leaves unsaid.
func (db *database) locateAllInCountry() {
	if db.country == "" {
		return
	}
	for _, e := range db.env.Entities {
		if e.Kind != generated.KindNothing && e.Kind != generated.KindCountry {
			db.env.Facts.Loc = append(db.env.Facts.Loc, generated.LocFact{X: e.ID, Container: db.country})
		}
	}
}
