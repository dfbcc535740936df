package load

import (
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// templateKeys lists the keys that each template takes, beside "template" itself.
var templateKeys = map[machine.Template]struct{ required, optional []string }{
	machine.Cycles:   {required: []string{"lengths"}},
	machine.Reuse:    {required: []string{"of", "counts"}},
	machine.Pairs:    {required: []string{"when"}},
	machine.Size:     {optional: []string{"up_to"}},
	machine.Count:    {optional: []string{"up_to"}},
	machine.Elements: {},
	machine.Pairing:  {required: []string{"functions"}, optional: []string{"min_count"}},
}

// The values of the optional keys, if they are left out.
const (
	defaultUpTo     = 4
	defaultMinCount = 1
)

// templated reads a global or denotation feature, whose schema s says which templates it may use.
func (l *loader) templated(m member, s *schema) Templated {
	fields := l.object(m.value, m.key, s)
	name := l.text(fields["template"])
	known := s.Properties["template"].Enum
	if !slices.Contains(known, name.Value) {
		if name.Given() {
			l.diags.Errorf(name.Pos, "unknown template %q%s; the templates here are: %s",
				name.Value, toolchain.Suggest(name.Value, known), strings.Join(known, ", "))
		}
		return Templated{Name: m.key}
	}
	l.checkTemplateKeys(name, m.value, fields)
	lengths := l.wholeBins(fields["lengths"], 2)
	counts := l.wholeBins(fields["counts"], 1)
	t := Templated{
		Name:      m.key,
		Template:  machine.Template(name.Value),
		Bins:      append(lengths, counts...), // no template takes both
		UpTo:      l.whole(fields["up_to"], 1, toolchain.MaxBin, defaultUpTo),
		MinCount:  l.whole(fields["min_count"], 1, math.MaxInt32, defaultMinCount),
		Expr:      l.code(fields["of"]),
		Functions: l.texts(fields["functions"]),
	}
	if t.Template == machine.Pairs {
		t.Expr = l.code(fields["when"])
	}
	return t
}

// checkTemplateKeys reports the keys that belong to another template, and those that this one lacks.
func (l *loader) checkTemplateKeys(template Text, mapping *node, fields map[string]*node) {
	own := templateKeys[machine.Template(template.Value)]
	allowed := slices.Concat([]string{"template"}, own.required, own.optional)
	for _, given := range mapping.members {
		key := given.key.Value
		// A key that is not in fields belongs to no template, and has been reported.
		if fields[key] != nil && !slices.Contains(allowed, key) {
			l.diags.Errorf(given.key.Pos, "the template %s takes no %q", template.Value, key)
		}
	}
	for _, key := range own.required {
		if absent(fields[key]) {
			l.diags.Errorf(template.Pos, "the template %s needs the key %q", template.Value, key)
		}
	}
}

// wholeBins reads the numbers that get a feature each, of which none may be below least.
func (l *loader) wholeBins(n *node, least int) []int {
	return rising(l, n, 1, func(item *node) int { return l.whole(item, least, toolchain.MaxBin, least) })
}
