package check

// This file checks what a theory says about questions: its categories, mentions and lexicon.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
)

// declareMentions makes a function for each mention, which gives the words that mention an entity, or None.
func (c *checker) declareMentions() {
	for _, m := range c.Spec.Language.Mentions {
		f := c.newMentionFunc(cmp.Or(m.Form, m.Category, c.Spec.Name).Pos)
		c.mentions = append(c.mentions, m)
		c.recordMeaning("language", load.Text{Value: f.Name},
			m.Category.Value, outline(m.Form), outline(m.Name), outline(m.When), fmt.Sprint(m.Fuzzy))
		c.later(func() { c.checkMentionBody(f, m) })
	}
}

// newMentionFunc adds the next mention's function, with no body yet.
func (c *checker) newMentionFunc(at diag.Pos) *ir.Func {
	name := fmt.Sprintf("mention %d", len(c.Mentions)+1)
	params := []logic.Field{{Name: "x", Type: logic.Entity}}
	f := c.newPureFunc(name, name, at, params, logic.Optional(logic.String))
	c.Mentions = append(c.Mentions, f)
	return f
}

// checkMentionBody gives f the body `name if when else None`. By default every entity is mentioned by its own name.
func (c *checker) checkMentionBody(f *ir.Func, m load.Mention) {
	words := ir.New(ir.NameOf, logic.String, f.Pos, ir.Use(f.Params[0]))
	if m.Name.Given() {
		words = c.checkExpr(f, m.Name, f.Result)
	}
	if m.When.Given() {
		when := c.checkExpr(f, m.When, logic.Bool)
		words = ir.New(ir.If, f.Result, f.Pos, when, words, ir.Constant(value.None, f.Result))
	}
	f.Body = returning(words)
}

// checkLanguageSettings starts the language with its categories, and how it reads words.
func (c *checker) checkLanguageSettings() {
	spec := c.Spec.Language
	language := machine.Language{
		Categories:  c.parseFields(spec.Categories, generic),
		Roots:       load.Strings(spec.Roots),
		FoldPlurals: spec.FoldPlurals,
		StopWords:   spec.StopWords,
	}
	c.Runtime.Language = language
	c.recordMeaning("language", load.Text{Value: "settings"},
		spellFields(language.Categories), fmt.Sprint(language.Roots, spec.FoldPlurals))

	categories := fieldNames(language.Categories)
	for _, root := range spec.Roots {
		if !slices.Contains(categories, root.Value) {
			c.diags.Errorf(root.Pos, "the root %q is not among the categories%s",
				root.Value, toolchain.Suggest(root.Value, categories))
		}
	}
}

// checkMentionForms adds the sound mentions to the language, and returns their forms.
func (c *checker) checkMentionForms() []*logic.Term {
	var forms []*logic.Term
	for _, m := range c.mentions {
		if !m.Form.Given() || !m.Category.Given() {
			continue // the loader has reported it
		}
		mention := machine.Mention{Category: m.Category.Value, Form: m.Form.Value, Fuzzy: m.Fuzzy, Classes: m.Classes}
		form, err := c.tryMention(mention)
		if err != nil {
			c.reportIn(m.Form, err)
			continue
		}
		c.Runtime.Language.Mentions = append(c.Runtime.Language.Mentions, mention)
		forms = append(forms, form)
	}
	return forms
}

// tryMention builds a lexicon with no other mention, so that any error is known to be this one's.
func (c *checker) tryMention(mention machine.Mention) (*logic.Term, error) {
	form, err := c.Runtime.Signature.Parse(mention.Form)
	if err != nil {
		return nil, err
	}
	alone := c.Runtime.Language
	alone.Mentions = []machine.Mention{mention}
	_, err = toolchain.NewLexicon(c.Runtime.Signature, &alone)
	return form, err
}

// checkLexicon adds the lexicon's files to the language, and returns the forms of their entries.
func (c *checker) checkLexicon() []*logic.Term {
	language := &c.Runtime.Language
	lexicon, _ := toolchain.NewLexicon(c.Runtime.Signature, language) // each mention has passed alone
	for _, file := range c.Spec.Language.Lexicons {
		source := machine.Source{Name: file.Name, Text: file.Text}
		language.Lexicon = append(language.Lexicon, source)
		if err := lexicon.Read(source); err != nil {
			c.reportLexiconErrors(file, err)
		}
	}
	var forms []*logic.Term
	for _, entry := range lexicon.Entries {
		forms = append(forms, entry.Form)
	}
	return forms
}

// reportLexiconErrors reports each of the errors that are joined in err, at its place in file.
func (c *checker) reportLexiconErrors(file *diag.File, err error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return
	}
	for _, err := range joined.Unwrap() {
		pos := diag.Pos{File: file, Line: 1, Column: 1}
		message := err.Error()
		var fault *toolchain.Fault
		if errors.As(err, &fault) {
			message = fault.Message
			pos.Line = fault.Number
			// A fault's column counts from the start of its text, which has lost its indentation.
			indent := strings.Index(pos.Source(), fault.Text)
			pos.Column = max(indent, 0) + fault.Column
		}
		c.diags.Errorf(pos, "%s", message)
	}
}
