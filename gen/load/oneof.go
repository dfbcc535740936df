package load

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/world"
)

// oneOf reads the keys of a pick-one predicate. It returns nil for any other.
func (l *loader) oneOf(fields map[string]*node) *OneOf {
	vector := fields["one_of"]
	if vector == nil {
		for _, key := range []string{"vocabulary", "scores", "as"} {
			if fields[key] != nil {
				l.diags.Errorf(fields[key].Pos, `only a predicate with "one_of" takes %q`, key)
			}
		}
		return nil
	}
	for _, key := range []string{"family", "probability", "global_features"} {
		if fields[key] != nil {
			l.diags.Errorf(fields[key].Pos, `a predicate with "one_of" takes no %q`, key)
		}
	}
	picks := &OneOf{
		Vector:     l.neededCode(member{key: Text{Value: "one_of", Pos: vector.Pos}, value: vector}),
		Scores:     world.Scale(l.choice(fields["scores"], predicateSchema.Properties["scores"].Enum)),
		Adjectives: l.choice(fields["as"], predicateSchema.Properties["as"].Enum) == "adjectives",
	}
	if listed := fields["vocabulary"]; listed != nil && listed.kind == yaml.SequenceNode {
		picks.Classes = Strings(l.texts(listed))
	} else {
		picks.Vocabulary = l.code(listed)
	}
	return picks
}

// choice reads one of some words. The first is the default.
func (l *loader) choice(n *node, allowed []string) string {
	t := l.text(n)
	if slices.Contains(allowed, t.Value) {
		return t.Value
	}
	if t.Given() {
		l.diags.Errorf(t.Pos, "expected one of %s; found %q", strings.Join(allowed, ", "), t.Value)
	}
	return allowed[0]
}
