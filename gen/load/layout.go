package load

// This file includes the standard libraries that depend on what a theory declares.

import (
	"regexp"
	"slices"
)

// layoutLibrary relates entities by their places. Its basic relations come from one of two other files.
const layoutLibrary = "std/layout"

// entityFields lists those of all entities, and of each kind.
func (l *loader) entityFields() []Binding {
	fields := slices.Clone(l.Entity)
	for _, kind := range l.Kinds {
		fields = append(fields, kind.Args...)
	}
	return fields
}

// placeTypes matches the types that each field which places an entity may have.
var placeTypes = map[string]*regexp.Regexp{
	"box":      regexp.MustCompile(`^(optional\W+)?box\W*$`),
	"position": regexp.MustCompile(`^(optional\W+)?point\W*$`),
}

// includeLayout completes std/layout, for whichever field places the entities.
func (l *loader) includeLayout() {
	if !l.layout.Given() {
		return
	}
	for _, name := range []string{"box", "position"} {
		places := func(f Binding) bool { return f.Name.Value == name && placeTypes[name].MatchString(f.Value.Value) }
		if slices.ContainsFunc(l.entityFields(), places) {
			l.include(Text{Value: layoutLibrary + "_" + name, Pos: l.layout.Pos})
			return
		}
	}
	l.diags.Errorf(l.layout.Pos, "%s needs entities to have the field `box: box` or `position: point`", layoutLibrary)
	// All that it declares would only draw more errors.
	isLayout := func(name Text) bool { return name.Pos.File.Name == layoutLibrary }
	l.Functions = slices.DeleteFunc(l.Functions, func(f Function) bool { return isLayout(f.Name) })
	l.importedWords = slices.DeleteFunc(l.importedWords, func(e English) bool {
		return len(e.Words) > 0 && isLayout(e.Words[0].Name)
	})
}

var pointType = regexp.MustCompile(`\bpoint\b`)

// includePoints brings in the type point where a declaration uses it, unless the theory has its own.
func (l *loader) includePoints() {
	if slices.ContainsFunc(l.Types, func(t TypeDecl) bool { return t.Name.Value == "point" }) ||
		slices.ContainsFunc(l.Kinds, func(kind Relation) bool { return kind.Name.Value == "point" }) {
		return
	}
	typed := slices.Concat(l.entityFields(), l.Pair, l.Values)
	for _, t := range l.Types {
		typed = append(typed, t.Fields...)
	}
	for _, f := range l.Functions {
		typed = append(append(typed, f.Args...), Binding{Value: f.Returns})
	}
	if i := slices.IndexFunc(typed, func(b Binding) bool { return pointType.MatchString(b.Value.Value) }); i >= 0 {
		l.include(Text{Value: "std/points", Pos: typed[i].Value.Pos})
	}
}
