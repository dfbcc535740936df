package geoquery

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/importer"
)

// database builds the environment. An entity's id is its kind and its name.
type database struct {
	generated.Environment
	index   map[string]int
	country string
}

func newDatabase() *database {
	db := &database{Environment: generated.Environment{ID: "geobase"}, index: map[string]int{}}
	db.entity(generated.KindNothing, "nothing", "nothing")
	return db
}

func id(kind generated.Kind, name string) string {
	if kind == generated.KindMountain {
		kind = generated.KindPlace // a state's high point may be a listed mountain
	}
	return string(kind) + " " + name
}

// entity finds or adds an entity. The pointer is good until the next call.
func (db *database) entity(kind generated.Kind, name, short string) *generated.Entity {
	key := id(kind, name)
	if _, known := db.index[key]; !known {
		db.index[key], db.Entities = len(db.Entities), append(db.Entities, generated.Entity{ID: key, Name: name, Kind: kind, ShortName: short})
	}
	return &db.Entities[db.index[key]]
}

func (db *database) state(name string) string { return db.entity(generated.KindState, name, name).ID }

func (db *database) city(name, abbreviation, state string) *generated.Entity {
	db.locate(id(generated.KindCity, name+" "+abbreviation), state)
	return db.entity(generated.KindCity, name+" "+abbreviation, name)
}

func (db *database) locate(entity string, states ...string) {
	for _, state := range states {
		db.Facts.Loc = append(db.Facts.Loc, generated.LocFact{X: entity, Container: db.state(state)})
	}
}

func (db *database) adjoin(entity string, states ...string) {
	for _, state := range states {
		other := db.state(state)
		db.Facts.NextTo = append(db.Facts.NextTo, generated.NextToFact{X: entity, Y: other}, generated.NextToFact{X: other, Y: entity})
	}
}

// fact is a line of Prolog, with its list's items after its other arguments.
type fact struct {
	name string
	args []string
	err  error
}

var (
	factSyntax     = regexp.MustCompile(`^(\w+)\s*\((.*)\)\s*\.$`)
	argumentSyntax = regexp.MustCompile(`'(?:[^']|'')*'|[^,\[\]\s']+`)
	// How many arguments each fact has at least.
	arities = map[string]int{"state": 5, "city": 4, "river": 2, "border": 2, "highlow": 6, "mountain": 4, "road": 1, "lake": 2, "country": 3}
)

func (f *fact) number(i int) *float64 {
	n, err := strconv.ParseFloat(f.args[i], 64)
	if err != nil || n-n != 0 {
		f.err = fmt.Errorf("argument %d of %s should be a number, not %q", i+1, f.name, f.args[i])
	}
	return &n
}

func (db *database) readFact(line importer.Line) error {
	if line.Text[0] == '%' || strings.HasPrefix(line.Text, "/*") || line.Text[0] == '*' {
		return nil
	}
	parts := factSyntax.FindStringSubmatch(line.Text)
	if parts == nil {
		return line.Errorf("expected a Prolog fact, as in city('texas','tx','austin',345496).")
	}
	f := &fact{name: strings.ToLower(parts[1])}
	for _, arg := range argumentSyntax.FindAllString(parts[2], -1) {
		f.args = append(f.args, importer.Key(strings.NewReplacer("''", "'", "'", "", ".", "").Replace(arg)))
		if arg[0] != '\'' {
			f.args[len(f.args)-1] = arg
		}
	}
	if arities[f.name] == 0 || len(f.args) < arities[f.name] {
		return line.Errorf("%s with %d arguments is not a fact of geobase", f.name, len(f.args))
	}
	if db.add(f); f.err != nil {
		return line.Errorf("%w", f.err)
	}
	return nil
}

func (db *database) add(f *fact) {
	name := f.args[0]
	switch f.name {
	case "state":
		capital := db.city(f.args[2], f.args[1], name).ID
		s := db.entity(generated.KindState, name, name)
		s.Capital, s.Population, s.Area = &capital, f.number(3), f.number(4)
	case "city":
		db.city(f.args[2], f.args[1], name).Population = f.number(3)
	case "river":
		river := db.entity(generated.KindRiver, name+" river", name)
		river.Length = f.number(1)
		db.adjoin(id(generated.KindRiver, name+" river"), f.args[2:]...)
		db.locate(id(generated.KindRiver, name+" river"), f.args[2:]...)
	case "border":
		db.adjoin(db.state(name), f.args[2:]...)
	case "highlow":
		high, low := db.point(f, 2), db.point(f, 4)
		db.Facts.HighPoint = append(db.Facts.HighPoint, generated.HighPointFact{Region: db.state(name), Point: high})
		db.Facts.LowPoint = append(db.Facts.LowPoint, generated.LowPointFact{Region: db.state(name), Point: low})
	case "mountain":
		mountain := db.entity(generated.KindMountain, "mount "+f.args[2], f.args[2])
		mountain.Kind, mountain.ShortName, mountain.Elevation = generated.KindMountain, f.args[2], f.number(3)
		db.locate(mountain.ID, name)
	case "road":
		db.locate(db.entity(generated.KindRoad, "route "+name, name).ID, f.args[1:]...)
	case "lake":
		db.entity(generated.KindLake, name, name).Area = f.number(1)
		db.locate(id(generated.KindLake, name), f.args[2:]...)
	case "country":
		country := db.entity(generated.KindCountry, name, name)
		country.Population, country.Area, db.country = f.number(1), f.number(2), country.ID
	}
}

// point adds a state's high or low point. A shore or a river has another
// elevation in another state, and is then another entity with the same name.
func (db *database) point(f *fact, at int) string {
	name, elevation := f.args[at], f.number(at+1)
	point := db.entity(generated.KindPlace, name, name)
	if point.Elevation != nil && *point.Elevation != *elevation {
		point = db.entity(generated.KindPlace, name+" in "+f.args[0], name)
		point.Name = name
	}
	point.Elevation = elevation
	key := point.ID
	db.locate(key, f.args[0])
	return key
}

// finish puts everything in the country.
func (db *database) finish() {
	for _, e := range db.Entities {
		if db.country != "" && !slices.Contains([]generated.Kind{generated.KindNothing, generated.KindCountry}, e.Kind) {
			db.Facts.Loc = append(db.Facts.Loc, generated.LocFact{X: e.ID, Container: db.country})
		}
	}
}
