package check

// This file checks that a theory leaves the grammar its names, and adds the mentions that words need.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// sharedCategories has the type of each category that the grammar shares with a lexicon. An S can be of any type.
var sharedCategories = map[string]*logic.Type{"N": logic.Set(logic.Entity), "NP": logic.Entity, "S": logic.Param("T")}

// suitsGrammar reports whether the grammar's categories and functions mean what it expects.
// If they do not, that is an error only in a theory that declares words.
func (c *checker) suitsGrammar() bool {
	var clashes diag.List
	for i, category := range c.Runtime.Language.Categories {
		want := sharedCategories[category.Name]
		if want != nil && !fits(category.Type, want) {
			clashes.Errorf(c.Spec.Language.Categories[i].Value.Pos,
				"in a theory with words, the category %s has the type %s, not %s", category.Name, want, category.Type)
		}
	}
	for _, name := range grammarHelpers {
		if g := c.globals[name]; g == nil || !g.Pos.File.Standard {
			clashes.Errorf(c.placeOf(name), "a theory with words needs %q from std/core; choose another name", name)
		}
	}
	if c.Spec.Language.HasWords() {
		*c.diags = append(*c.diags, clashes...)
	}
	return len(clashes) == 0
}

// placeOf finds where a global, a type or an enum's value is declared.
func (c *checker) placeOf(name string) diag.Pos {
	if g := c.globals[name]; g != nil {
		return g.Pos
	}
	for _, t := range c.Spec.Types {
		for _, declared := range append([]load.Text{t.Name}, t.Values...) {
			if declared.Value == name {
				return declared.Pos
			}
		}
	}
	return c.Spec.Language.WordsAt
}

// addMentions lets questions name entities, unless the theory says how, and the values of string attributes.
// Like the words that they come from, these mentions are no part of the theory's meaning.
func (c *checker) addMentions() {
	at := cmp.Or(c.Spec.Language.WordsAt, c.Spec.Name.Pos)
	if !c.Spec.Language.HasMentions {
		ownName := func(x *ir.Expr) *ir.Expr { return ir.New(ir.NameOf, logic.String, at, x) }
		c.addMention(at, machine.Mention{Category: "NP", Form: "entity", Fuzzy: true}, ownName)
	}
	for _, w := range c.Runtime.Language.Words {
		g := c.globals[w.Name]
		if w.Shape != machine.ShapeAttribute || !bare(g.Result).Is(logic.KindString) || g.Effect != 0 {
			continue
		}
		value := func(x *ir.Expr) *ir.Expr { return callOf(g.Func, g.Result, g.Pos, []*ir.Expr{x}) }
		c.addMention(g.Pos, machine.Mention{Category: "ADJ", Form: hasValue(g.Name)}, value)
		c.addMention(g.Pos, machine.Mention{Category: "Text", Form: "lambda name: name"}, value)
	}
}

// hasValue is the form of a string and an entity, which is true if a function gives the one for the other.
func hasValue(function string) string {
	// A variable must not hide the function.
	vars := slices.DeleteFunc([]string{"name", "x", "y"}, func(name string) bool { return name == function })
	return fmt.Sprintf("lambda %[1]s, %[2]s: %[3]s(%[2]s) == %[1]s", vars[0], vars[1], function)
}

// addMention adds a mention whose words, for the entity x, are the string that text gives.
func (c *checker) addMention(at diag.Pos, m machine.Mention, text func(x *ir.Expr) *ir.Expr) {
	f := c.newMentionFunc(at)
	f.Body = returning(text(ir.Use(f.Params[0])))
	c.mentions = append(c.mentions, load.Mention{
		Category: load.Text{Value: m.Category, Pos: at},
		Form:     load.Text{Value: m.Form, Pos: at},
		Fuzzy:    m.Fuzzy,
		Classes:  m.Classes,
	})
}

// spokenOf lists the functions that the grammar can reach through the language section.
func (c *checker) spokenOf() (funcs []*ir.Func) {
	names := []string{c.Runtime.Language.Unlisted}
	for _, w := range c.Runtime.Language.Words {
		names = append(names, w.Name, w.Because)
	}
	for _, name := range names {
		if g := c.globals[name]; g != nil {
			funcs = append(funcs, g.Func)
		}
	}
	return funcs
}
