package load

import (
	"math"
	"strings"

	"go.yaml.in/yaml/v3"
)

// library reads the sections that an imported file may have too.
func (l *loader) library(top map[string]*node) {
	for _, name := range l.texts(top["imports"]) {
		l.include(name)
	}
	for _, m := range l.members(top["types"]) {
		l.Types = append(l.Types, l.typeDecl(m))
	}
	for _, m := range l.members(top["domains"]) {
		l.Domains = append(l.Domains, l.domain(m))
	}
	for _, m := range l.members(top["predicates"]) {
		l.Predicates = append(l.Predicates, l.predicate(m))
	}
	for _, m := range l.members(top["functions"]) {
		l.Functions = append(l.Functions, l.function(m))
	}
	for _, owner := range l.members(top["answers"]) {
		for _, m := range l.members(owner.value) {
			phrases := Strings(l.texts(m.value))
			l.Answers = append(l.Answers, Wording{Owner: owner.key, Value: m.key, Phrases: phrases})
		}
	}
}

func (l *loader) typeDecl(m member) TypeDecl {
	decl := TypeDecl{Name: m.key}
	switch m.value.kind {
	case yaml.MappingNode:
		decl.Fields = l.bindings(m.value)
	case yaml.SequenceNode:
		decl.Values = l.texts(m.value)
	}
	if len(m.value.members) == 0 && len(m.value.items) == 0 {
		l.diags.Errorf(m.key.Pos, "the type %q needs a list of values or a mapping of fields", m.key.Value)
	}
	return decl
}

// domain reads an expression for a type's values. A YAML list is spelled back as the expression that it looks like.
func (l *loader) domain(m member) Binding {
	if m.value.kind == yaml.SequenceNode {
		items := Strings(l.texts(m.value))
		m.value.kind = yaml.ScalarNode
		m.value.Value = "[" + strings.Join(items, ",\n") + "]"
	}
	return Binding{Name: m.key, Value: l.neededCode(m)}
}

func (l *loader) function(m member) Function {
	errorsBefore := l.diags.Errors()
	fields := l.object(m.value, m.key, functionSchema)
	f := Function{
		Relation: Relation{Name: m.key, Doc: l.doc(fields["doc"]), Args: l.bindings(fields["args"])},
		Returns:  l.text(fields["returns"]),
		Body:     l.code(fields["body"]),
		Go:       l.flag(fields["go"], false),
		Helper:   l.flag(fields["helper"], false),
	}
	// After an error such as a misspelled key, this one would only repeat it.
	if l.diags.Errors() == errorsBefore && f.Go == f.Body.Given() {
		l.diags.Errorf(m.key.Pos, `%s needs either a "body" or "go: true"`, m.key.Value)
	}
	return f
}

func (l *loader) predicate(m member) Predicate {
	fields := l.object(m.value, m.key, predicateSchema)
	p := Predicate{
		Relation: Relation{Name: m.key, Doc: l.doc(fields["doc"]), Args: l.bindings(fields["args"])},
		Returns:  l.text(fields["returns"]),
		Family:   l.flag(fields["family"], false),
		When:     l.code(fields["when"]),
	}
	p.OneOf = l.oneOf(fields)
	p.Family = p.Family && p.OneOf == nil // to have both is an error, which would only draw more
	if given := fields["probability"]; given != nil {
		l.probability(&p, given)
	}
	for _, feature := range l.members(fields["features"]) {
		p.Features = append(p.Features, l.feature(feature))
	}
	for _, global := range l.members(fields["global_features"]) {
		p.Globals = append(p.Globals, l.templated(global, globalSchema))
	}
	return p
}

// probability reads an expression, or a mapping from values to expressions.
func (l *loader) probability(p *Predicate, n *node) {
	if n.kind != yaml.MappingNode {
		p.Probability = l.neededCode(member{key: Text{Value: "probability", Pos: n.Pos}, value: n})
		return
	}
	if len(n.members) == 0 {
		l.diags.Errorf(n.Pos, "this gives the probability of no value")
	}
	for _, m := range l.members(n) {
		p.Probabilities = append(p.Probabilities, Binding{Name: m.key, Value: l.neededCode(m)})
	}
}

// feature reads an expression, or a mapping with a value, bins or a key.
func (l *loader) feature(m member) Feature {
	if m.value.kind != yaml.MappingNode {
		return Feature{Name: m.key, Value: l.neededCode(m)}
	}
	errorsBefore := l.diags.Errors()
	fields := l.object(m.value, m.key, featureSchema)
	anyNumber := func(n *node) float64 { return l.number(n, math.Inf(-1), math.Inf(1)) }
	f := Feature{
		Name:  m.key,
		Bins:  rising(l, fields["bins"], 2, anyNumber),
		Value: l.code(fields["value"]),
		Key:   l.code(fields["key"]),
	}
	isEmpty := !f.Value.Given() && !f.Key.Given()
	hasKeyAndBins := f.Key.Given() && f.Bins != nil
	if l.diags.Errors() == errorsBefore && (isEmpty || hasKeyAndBins) {
		l.diags.Errorf(f.Name.Pos, "a feature has a value, a value with bins, or a key with or without a value")
	}
	return f
}

// doc reads a declaration's description. One that is no plain text is passed over.
func (l *loader) doc(n *node) Text {
	if absent(n) || n.kind != yaml.ScalarNode {
		return Text{}
	}
	return n.Text
}
