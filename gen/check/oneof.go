package check

// This file checks pick-one predicates, and makes words of their classes.

import (
	"fmt"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// classResult is the type of a pick-one predicate, whatever it declares.
func (c *checker) classResult(p load.Predicate) *logic.Type {
	if declared := c.parseType(p.Returns, concrete); !bare(declared).Is(logic.KindString, logic.KindUnknown) {
		c.diags.Errorf(p.Returns.Pos, `a predicate with "one_of" returns a class's name or None, not %s`, declared)
	}
	return logic.Optional(logic.String)
}

// describeOneOf gives the runtime's view of a predicate's classes, which checkOneOf completes.
func describeOneOf(picks *load.OneOf) *world.OneOf {
	if picks == nil {
		return nil
	}
	return &world.OneOf{Scores: picks.Scores, Classes: picks.Classes, Adjectives: picks.Adjectives}
}

// checkOneOf returns the function that gives an instance's vector. That must be a field, so that the scores can be
// checked, and the classes listed, as an environment is read.
func (c *checker) checkOneOf(p load.Predicate, relation world.Relation) *ir.Func {
	code := p.OneOf.Vector
	origin := fmt.Sprintf("the class scores of %q", relation.Name)
	f := c.newPureFunc(relation.Name+"_scores", origin, p.Name.Pos, relation.Args, logic.Optional(logic.Vector))
	f.Body = returning(ir.Constant(value.None, f.Result))
	if !code.Given() {
		return f // the loader has reported it
	}
	before := c.diags.Errors()
	vector := c.checkExpr(f, code, logic.Unknown())
	relation.OneOf.Field = c.fieldPath(vector)
	if c.diags.Errors() == before && (relation.OneOf.Field == "" || !bare(vector.Type).Is(logic.KindVector)) {
		c.diags.Errorf(code.At(1, 1), "one_of takes a field of type vector, such as x.classes")
	}
	f.Body = returning(ir.New(ir.Same, f.Result, vector.Pos, vector))
	c.checkVocabulary(f, p.OneOf.Vocabulary, relation.OneOf)
	for _, feature := range p.Features {
		if feature.Name.Value == machine.Calibration {
			c.diags.Errorf(feature.Name.Pos, "%s has a feature %q already", relation.Name, machine.Calibration)
		}
	}
	c.recordMeaning("classes of", p.Name, outline(code), string(p.OneOf.Scores))
	return f
}

// fieldPath names the field of the environment that e reads, such as "entity.size". It is empty if e does more.
func (c *checker) fieldPath(e *ir.Expr) string {
	switch e.Op {
	case ir.Attribute:
		return "entity." + c.schema.Entity[e.Index].Name
	case ir.PairField:
		return "pair." + c.schema.Pair[e.Index].Name
	case ir.EnvValue:
		return "values." + c.schema.Values[e.Index].Name
	}
	return ""
}

func (c *checker) checkVocabulary(f *ir.Func, code load.Text, oneOf *world.OneOf) {
	if !code.Given() {
		return
	}
	before := c.diags.Errors()
	e := c.checkExpr(f, code, logic.Unknown())
	switch {
	case c.diags.Errors() > before:
	case e.Op == ir.EnvValue && elemOf(bare(e.Type)).Is(logic.KindString):
		oneOf.Vocabulary = c.schema.Values[e.Index].Name
	default:
		c.diags.Errorf(code.At(1, 1),
			"a vocabulary is a list of classes, or a field of type list(string), such as values.vocabulary")
	}
}

// spellClass gives a literal that is compared with a class the spelling that classes have.
func (c *checker) spellClass(read, other *ir.Expr) {
	if read.Op == ir.Read && c.schema.Predicates[read.Index].OneOf != nil && other.Op == ir.String {
		other.Text = world.Class(other.Text)
	}
}

// classifiers lists the pick-one predicates of one entity, whose classes English can say of it.
func (c *checker) classifiers() (found []world.Relation) {
	for _, relation := range c.schema.Predicates {
		if relation.OneOf != nil && len(relation.Args) == 1 && allOfKind(relation.Args, logic.KindEntity) {
			found = append(found, relation)
		}
	}
	return found
}

// declareIsReal adds the test with which the grammar keeps false alarms out of answers. It goes by the first class
// that is a noun.
func (c *checker) declareIsReal() {
	relation, ok := c.nounClassifier()
	if !ok {
		return
	}
	at := c.placeOf(relation.Name)
	g := c.declare(load.Text{Value: machine.IsReal, Pos: at}, functionKind, relation.Args, logic.Bool)
	g.helper = true
	code := load.Text{Value: fmt.Sprintf("%s(%s) != None", relation.Name, relation.Args[0].Name), Pos: at}
	c.pending = append(c.pending, func() { g.Body = returning(c.checkExpr(g.Func, code, logic.Bool)) })
}

// nounClassifier returns the first predicate whose classes are nouns.
func (c *checker) nounClassifier() (world.Relation, bool) {
	for _, relation := range c.classifiers() {
		if !relation.OneOf.Adjectives {
			return relation, true
		}
	}
	return world.Relation{}, false
}

// addClassNouns lets "what kind" and its like ask for the first class that is a noun, unless its words are declared.
func (v *vocabulary) addClassNouns() {
	relation, ok := v.nounClassifier()
	if !ok {
		return
	}
	for i := range v.lexemes {
		if w := &v.lexemes[i]; w.Name == relation.Name && w.FromName {
			v.copyFree(w, machine.Lexeme{Noun: []string{"kind", "type", "class", "category"}})
		}
	}
}

// addClassMentions makes the classes in each question's environment its nouns or adjectives.
func (c *checker) addClassMentions() {
	for _, relation := range c.classifiers() {
		mention := machine.Mention{Category: "N", Form: hasValue(relation.Name), Classes: relation.Name}
		if relation.OneOf.Adjectives {
			mention.Category = "ADJ"
		}
		noName := func(*ir.Expr) *ir.Expr { return ir.Constant(value.None, logic.Optional(logic.String)) }
		c.addMention(c.placeOf(relation.Name), mention, noName)
		// This one is for a choice between classes.
		mention.Category, mention.Form = "VAL_"+relation.Name, "lambda name: True"
		c.addMention(c.placeOf(relation.Name), mention, noName)
	}
}
