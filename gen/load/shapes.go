package load

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// Each reader here takes nil or null as absent, and reports any other wrong shape.

func absent(n *node) bool { return n == nil || n.null }

var kindNames = map[yaml.Kind]string{yaml.ScalarNode: "a single value", yaml.SequenceNode: "a list", yaml.MappingNode: "a mapping"}

func (l *loader) is(n *node, kind yaml.Kind) bool {
	switch {
	case absent(n):
	case n.kind == kind:
		return true
	case kind == yaml.ScalarNode:
		l.diags.Errorf(n.Pos, "expected a single value, but YAML reads %s; quote this, or put it in a | block", kindNames[n.kind])
	default:
		l.diags.Errorf(n.Pos, "expected %s, found %s", kindNames[kind], kindNames[n.kind])
	}
	return false
}

func (l *loader) members(n *node) []member {
	if !l.is(n, yaml.MappingNode) {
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
	v := m.value.Value
	if strings.Count(v, "(") <= strings.Count(v, ")") || m.value.block || strings.ContainsAny(v, `'"`) {
		return false
	}
	line := []rune(m.value.Pos.Source())
	if end := m.value.Pos.Column - 1 + len([]rune(v)); end >= len(line) || line[end] != ',' {
		return false
	}
	l.diags.Errorf(m.value.Pos, "quote this: inside braces, YAML ends a value at a comma")
	return true
}

// object returns a mapping's values by key, after checking the keys against a schema.
func (l *loader) object(n *node, owner Text, s *schema) map[string]*node {
	values, allowed := map[string]*node{}, slices.Sorted(maps.Keys(s.Properties))
	before := len(*l.diags)
	for _, m := range l.members(n) {
		if s.Properties[m.key.Value] != nil {
			values[m.key.Value] = m.value
		} else if hint := toolchain.Suggest(m.key.Value, allowed); hint != "" {
			l.diags.Errorf(m.key.Pos, "unknown key %q%s", m.key.Value, hint)
		} else {
			l.diags.Errorf(m.key.Pos, "unknown key %q; the keys here are: %s", m.key.Value, strings.Join(allowed, ", "))
		}
	}
	for _, key := range s.Required {
		if absent(values[key]) && len(*l.diags) == before {
			l.diags.Errorf(owner.Pos, "%s needs the key %q", owner.Value, key)
		}
	}
	return values
}

func (l *loader) text(n *node) Text {
	if !l.is(n, yaml.ScalarNode) {
		return Text{}
	}
	return n.Text
}

func (l *loader) items(n *node) []*node {
	if !l.is(n, yaml.SequenceNode) {
		return nil
	}
	return n.items
}

func (l *loader) texts(n *node) (texts []Text) {
	for _, item := range l.items(n) {
		item.null = false // null is a fine name in a list of names
		if t := l.text(item); t.Given() {
			texts = append(texts, t)
		}
	}
	return texts
}

// needed is text for a key that makes no sense without a value.
func (l *loader) needed(m member) Text {
	if absent(m.value) {
		l.diags.Errorf(m.key.Pos, "%q needs a value", m.key.Value)
	}
	return l.text(m.value)
}

func (l *loader) bindings(n *node) (bindings []Binding) {
	for _, m := range l.members(n) {
		bindings = append(bindings, Binding{m.key, l.needed(m)})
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
	f, err := strconv.ParseFloat(t.Value, 64)
	if t.Given() && (err != nil || math.IsNaN(f) || math.IsInf(f, 0)) {
		l.diags.Errorf(t.Pos, "expected a number, found %q", t.Value)
	} else if t.Given() && (f < least || f > most) {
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

func rising[T int | float64](l *loader, n *node, fewest int, read func(*node) T) (numbers []T) {
	for _, item := range l.items(n) {
		numbers = append(numbers, read(item))
		if i := len(numbers) - 1; i > 0 && numbers[i] <= numbers[i-1] {
			l.diags.Errorf(item.Pos, "each number must be larger than the one before")
		}
	}
	if n != nil && (n.null || n.kind == yaml.SequenceNode) && len(numbers) < fewest {
		l.diags.Errorf(n.Pos, "expected at least %d numbers", fewest)
	}
	return numbers
}

// toJSON writes an expected denotation. Only here does a plain scalar's spelling decide its type.
func toJSON(n *node) string {
	var parts []string
	for _, item := range n.items {
		parts = append(parts, toJSON(item))
	}
	for _, m := range n.members {
		parts = append(parts, quoteJSON(m.key.Value)+":"+toJSON(m.value))
	}
	b, isBool := logic.BoolOf(n.Value)
	f, err := strconv.ParseFloat(n.Value, 64)
	switch {
	case n.kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ",") + "]"
	case n.kind == yaml.MappingNode:
		return "{" + strings.Join(parts, ",") + "}"
	case n.null:
		return "null"
	case isBool && !n.quoted:
		return strconv.FormatBool(b)
	case err == nil && !n.quoted && f-f == 0:
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
	return quoteJSON(n.Value)
}

func quoteJSON(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}
