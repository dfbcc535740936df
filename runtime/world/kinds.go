package world

// This file reads the kinds of entities, and holds relations to them.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// KindField is the string field in which an entity gives its kind, if the theory declares any.
const KindField = "kind"

// Kind is a kind of entity. Its fields are optional ones of the schema's Entity, and are None for any other kind.
type Kind struct {
	Name string
	// Fields names all its own, and Required those that it must have.
	Fields, Required []string
}

func (s *Schema) kindNames() (names []string) {
	for _, kind := range s.Kinds {
		names = append(names, kind.Name)
	}
	return names
}

// isOfKind reports whether an entity's field belongs to some kinds only.
func (s *Schema) isOfKind(field string) bool {
	return slices.ContainsFunc(s.Kinds, func(kind Kind) bool { return slices.Contains(kind.Fields, field) })
}

func (s *Schema) kindColumn() int {
	return slices.IndexFunc(s.Entity, func(f logic.Field) bool { return f.Name == KindField })
}

// KindOf returns an entity's kind, if the theory declares any.
func (e *Env) KindOf(entity value.Word) string {
	return e.Heap.Text(e.Attributes[e.Schema.kindColumn()][entity])
}

// attributes reads an entity's declared fields.
func (d *decoder) attributes(members []jsonin.Node) []value.Word {
	if len(d.Schema.Kinds) == 0 {
		return d.record("entity", members, d.Schema.Entity)
	}
	kind := d.kind(members[d.Schema.kindColumn()])
	words := make([]value.Word, len(members))
	for i, f := range d.Schema.Entity {
		switch {
		case f.Name == KindField:
			words[i] = d.Heap.String(kind.Name)
		case slices.Contains(kind.Required, f.Name):
			words[i] = d.value("entity."+f.Name, members[i], f.Type.Elem)
		case slices.Contains(kind.Fields, f.Name) || !d.Schema.isOfKind(f.Name):
			words[i] = d.value("entity."+f.Name, members[i], f.Type)
		default:
			words[i] = value.None
			if members[i].Present() {
				d.ignore(kind.Name, f.Name)
			}
		}
	}
	return words
}

func (d *decoder) kind(n jsonin.Node) Kind {
	names := d.Schema.kindNames()
	listed := strings.Join(names, ", ")
	n.Expect(n.Present(), "one of "+listed)
	i := jsonin.Choose(n.Text(), names)
	if i < 0 {
		n.Fail("%.60s is no kind of entity%s; the kinds are: %s", n.Raw, text.Suggest(n.Str, names), listed)
		return Kind{}
	}
	return d.Schema.Kinds[i]
}

// checkKinds refuses an instance that is listed with an argument of another kind than its relation takes.
func (d *decoder) checkKinds(relation Relation, args []value.Word, item jsonin.Node) {
	for i, want := range relation.Kinds {
		if want == "" || item.Err() != nil {
			continue
		}
		if have := d.KindOf(args[i]); have != want {
			item.Fail("the argument %s of %s must be of the kind %s, and %q is of the kind %s",
				relation.Args[i].Name, relation.Name, want, d.IDs[args[i]], have)
		}
	}
}
