package geoquery

import (
	"maps"
	"slices"
	"strings"

	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/importer"
)

// entityTypes has the kind for each type that the data writes after an entity's name, as in texas:s.
var entityTypes = map[string]generated.Kind{
	"s":  generated.KindState,
	"c":  generated.KindCity,
	"r":  generated.KindRiver,
	"l":  generated.KindLake,
	"m":  generated.KindMountain,
	"co": generated.KindCountry,
	"lo": generated.KindPlace,
	"p":  generated.KindPlace,
}

// Two more types are not entities: a name as a string, and a number.
const (
	nameType   = "n"
	numberType = "i"
)

// plain turns a name such as st._louis into words.
func plain(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, ".", ""), "_", " ")
}

// readAlias makes a phrase an alias of its entity. One that the database lacks is added with no facts.
func (db *database) readAlias(line importer.Line) error {
	phrase, meaning, _ := strings.Cut(line.Text, ":-")
	parts := strings.Split(importer.Key(meaning), ":")
	if len(parts) != 3 || strings.TrimSpace(phrase) == "" {
		return line.Errorf("expected words :- NP : name:type")
	}
	name := plain(strings.TrimSpace(parts[1]))
	typ := strings.TrimSpace(parts[2])
	if typ == nameType {
		return nil // the theory's mentions cover every entity's short name
	}
	kind, known := entityTypes[typ]
	if !known {
		types := strings.Join(slices.Sorted(maps.Keys(entityTypes)), ", ")
		return line.Errorf("unknown type %q; the types are %s, %s", typ, nameType, types)
	}
	e := db.entity(kind, db.fullName(kind, name), name)
	alias := importer.Key(phrase)
	if alias != e.Name && !slices.Contains(e.Aliases, alias) {
		e.Aliases = append(e.Aliases, alias)
	}
	return nil
}

// fullName finds the database's name for one that lacks its state, as "new york city" does.
// A name that fits no entity, or several, stays as it is.
func (db *database) fullName(kind generated.Kind, name string) string {
	if db.find(kind, name) != nil {
		return name
	}
	var found []string
	for _, e := range db.env.Entities {
		if e.Kind == kind && (e.ShortName == name || e.ShortName+" "+string(kind) == name) {
			found = append(found, e.Name)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return name
}
