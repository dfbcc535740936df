package load

// This file reads nodes of each shape. Every reader takes nil or null as absent, and reports
// any other wrong shape and then takes it as absent too.

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

func absent(n *node) bool { return n == nil || n.null }

var kindNames = map[yaml.Kind]string{
	yaml.ScalarNode:   "a single value",
	yaml.SequenceNode: "a list",
	yaml.MappingNode:  "a mapping",
}

// expect reports whether n is there and of this kind. It is an error if it is of another.
func (l *loader) expect(n *node, kind yaml.Kind) bool {
	if absent(n) {
		return false
	}
	if n.kind == kind {
		return true
	}
	found := kindNames[n.kind]
	if kind == yaml.ScalarNode {
		l.diags.Errorf(n.Pos, "expected a single value, but YAML reads %s; quote this, or put it in a | block", found)
	} else {
		l.diags.Errorf(n.Pos, "expected %s, found %s", kindNames[kind], found)
	}
	return false
}

// members reads a mapping whose keys the theory chooses.
func (l *loader) members(n *node) []member {
	if !l.expect(n, yaml.MappingNode) {
		return nil
	}
	for _, m := range n.members {
		if l.cutShort(m) {
			return nil
		}
	}
	return n.members
}

// cutShort reports an expression that a comma split within braces, as in {value: f(x, y)}.
func (l *loader) cutShort(m member) bool {
	code := m.value.Value
	isUnclosed := strings.Count(code, "(") > strings.Count(code, ")")
	if !isUnclosed || m.value.block || strings.ContainsAny(code, `'"`) {
		return false
	}
	end := m.value.Pos
	end.Column += utf8.RuneCountInString(code)
	if !strings.HasPrefix(end.Rest(), ",") {
		return false
	}
	l.diags.Errorf(m.value.Pos, "quote this: inside braces, YAML ends a value at a comma")
	return true
}

// object returns a mapping's values by key, after checking the keys against a schema.
// A missing key is reported at owner, which only a schema with required keys needs.
func (l *loader) object(n *node, owner Text, s *schema) map[string]*node {
	values := map[string]*node{}
	before := len(*l.diags)
	for _, m := range l.members(n) {
		if s.Properties[m.key.Value] == nil {
			l.reportUnknownKey(m.key, s)
			continue
		}
		values[m.key.Value] = m.value
	}
	if len(*l.diags) > before {
		return values // a key that seems to be missing may be the one just reported
	}
	for _, key := range s.Required {
		if absent(values[key]) {
			l.diags.Errorf(owner.Pos, "%s needs the key %q", owner.Value, key)
			break
		}
	}
	return values
}

func (l *loader) reportUnknownKey(key Text, s *schema) {
	allowed := slices.Sorted(maps.Keys(s.Properties))
	hint := toolchain.Suggest(key.Value, allowed)
	if hint == "" {
		hint = "; the keys here are: " + strings.Join(allowed, ", ")
	}
	l.diags.Errorf(key.Pos, "unknown key %q%s", key.Value, hint)
}

func (l *loader) text(n *node) Text {
	if !l.expect(n, yaml.ScalarNode) {
		return Text{}
	}
	return n.Text
}

func (l *loader) items(n *node) []*node {
	if !l.expect(n, yaml.SequenceNode) {
		return nil
	}
	return n.items
}

func (l *loader) texts(n *node) (texts []Text) {
	for _, item := range l.items(n) {
		item.null = false // null is a fine name in a list of names
		t := l.text(item)
		if t.Given() {
			texts = append(texts, t)
		}
	}
	return texts
}

// oneOrMoreTexts is texts for a list that may be written as its only item.
func (l *loader) oneOrMoreTexts(n *node) []Text {
	if !absent(n) && n.kind == yaml.ScalarNode {
		return []Text{n.Text}
	}
	return l.texts(n)
}

// needed is text for a key that makes no sense without a value.
func (l *loader) needed(m member) Text {
	if absent(m.value) {
		l.diags.Errorf(m.key.Pos, "%q needs a value", m.key.Value)
	}
	return l.text(m.value)
}

// bindings reads a mapping of scalars, such as names and their types.
func (l *loader) bindings(n *node) (bindings []Binding) {
	for _, m := range l.members(n) {
		bindings = append(bindings, Binding{Name: m.key, Value: l.needed(m)})
	}
	return bindings
}

func (l *loader) flag(n *node, fallback bool) bool {
	t := l.text(n)
	if !t.Given() {
		return fallback
	}
	b, ok := logic.BoolOf(strings.ToLower(t.Value))
	if !ok {
		l.diags.Errorf(t.Pos, "expected true or false, found %q", t.Value)
	}
	return b
}

func (l *loader) number(n *node, least, most float64) float64 {
	t := l.text(n)
	if !t.Given() {
		return 0
	}
	f, ok := finiteNumber(t.Value)
	switch {
	case !ok:
		l.diags.Errorf(t.Pos, "expected a number, found %q", t.Value)
	case f < least || f > most:
		l.diags.Errorf(t.Pos, "expected a number from %g to %g, found %s", least, most, t.Value)
	}
	return f
}

func (l *loader) whole(n *node, least, most, fallback int) int {
	if absent(n) {
		return fallback
	}
	f := l.number(n, float64(least), float64(most))
	if f != math.Trunc(f) {
		l.diags.Errorf(n.Pos, "expected a whole number, found %s", n.Value)
	}
	return int(f)
}

// rising reads a list of numbers, each larger than the last. If its key is there at all, it needs fewest of them.
func rising[T int | float64](l *loader, n *node, fewest int, read func(*node) T) (numbers []T) {
	for i, item := range l.items(n) {
		numbers = append(numbers, read(item))
		if i > 0 && numbers[i] <= numbers[i-1] {
			l.diags.Errorf(item.Pos, "each number must be larger than the one before")
		}
	}
	isListOrNull := n != nil && (n.null || n.kind == yaml.SequenceNode) // any other shape has been reported
	if isListOrNull && len(numbers) < fewest {
		l.diags.Errorf(n.Pos, "expected at least %d numbers", fewest)
	}
	return numbers
}
