package jsonin

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// Entries visits the members of an object, if n is present.
func (n Node) Entries(visit func(member Node)) {
	if n.Present() && n.Expect(n.IsObject(), "an object") {
		n.ForEach(func(key, member gjson.Result) bool {
			visit(n.child(member, key.Str))
			return n.doc.err == nil
		})
	}
}

// Fields returns an object's members in the order of names, whatever their
// letter case. Any other key, or a repeated one, is an error.
func (n Node) Fields(names ...string) []Node {
	return n.PickInto(nil, names, func(member Node) { member.unknown(names) })
}

// ExactFields is Fields for keys that must be spelled just as names are, as a JSON Schema demands.
func (n Node) ExactFields(names ...string) []Node {
	n.Entries(func(member Node) {
		if !slices.Contains(names, member.Name) {
			member.unknown(names)
		}
	})
	return n.Fields(names...)
}

// unknown records that the member n has none of the keys in names.
func (n Node) unknown(names []string) {
	suggestion := text.Suggest(n.Name, names)
	n.Fail("unknown field %.100q%s; the fields here are: %s", n.Name, suggestion, strings.Join(names, ", "))
}

// Pick is Fields for a foreign format, whose other keys are not ours to check.
func (n Node) Pick(names ...string) []Node {
	return n.PickInto(nil, names, func(Node) {})
}

// PickInto sorts an object's members by names, in the memory of fields, and hands the others to unknown. A member
// that is absent has the object's place, for errors.
func (n Node) PickInto(fields []Node, names []string, unknown func(Node)) []Node {
	n.Expect(n.IsObject(), "an object")
	fields = reuse.Resized(fields[:0], len(names))
	for i, name := range names {
		fields[i] = Node{Result: gjson.Result{Index: n.Index}, Name: name, doc: n.doc}
	}
	n.Entries(func(member Node) {
		i := Choose(member.Name, names)
		switch {
		case i < 0:
			unknown(member)
		case fields[i].Raw != "":
			member.Fail("repeated field %q", member.Name)
		default:
			fields[i] = member
		}
	})
	return fields
}

// Choose finds name among names, exactly or else in other case or with spaces around it.
// It returns the index, or -1.
func Choose(name string, names []string) int {
	exact := slices.Index(names, name)
	if exact >= 0 {
		return exact
	}
	name = strings.TrimSpace(name)
	return slices.IndexFunc(names, func(candidate string) bool { return strings.EqualFold(candidate, name) })
}
