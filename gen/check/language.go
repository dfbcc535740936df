package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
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

func (c *checker) declareMentions() {
	for i, m := range c.Spec.Language.Mentions {
		name := fmt.Sprintf("mention %d", i+1)
		f := c.pureFunc(name, name, cmp.Or(m.Form, m.Category, c.Spec.Name), []logic.Field{{Name: "x", Type: logic.Entity}}, logic.Optional(logic.String))
		c.Mentions = append(c.Mentions, f)
		c.mean("language", load.Text{Value: name}, m.Category.Value, outline(m.Form), outline(m.Name), outline(m.When), fmt.Sprint(m.Fuzzy))
		c.later(func() {
			result := ir.New(ir.NameOf, logic.String, f.Pos, ir.Use(f.Params[0]))
			if m.Name.Given() {
				result = c.checkExpr(f, m.Name, f.Result)
			}
			if m.When.Given() {
				result = ir.New(ir.If, f.Result, f.Pos, c.checkExpr(f, m.When, logic.Bool), result, ir.Constant(value.None, f.Result))
			}
			f.Body = []*ir.Stmt{{Kind: ir.Return, Expr: result}}
		})
	}
}

// checkLanguage reads the lexicon as the runtime will, and returns the forms in it.
func (c *checker) checkLanguage() (forms []*logic.Term) {
	spec, language := c.Spec.Language, &c.Runtime.Language
	*language = machine.Language{
		Categories: c.fields(spec.Categories, true), Roots: load.Strings(spec.Roots), FoldPlurals: spec.FoldPlurals, StopWords: spec.StopWords,
	}
	c.mean("language", load.Text{Value: "settings"}, spell(language.Categories), fmt.Sprint(language.Roots, spec.FoldPlurals))
	for _, root := range spec.Roots {
		known := make([]string, len(language.Categories))
		for i, category := range language.Categories {
			known[i] = category.Name
		}
		if !slices.Contains(known, root.Value) {
			c.diags.Errorf(root.Pos, "the root %q is not among the categories%s", root.Value, toolchain.Suggest(root.Value, known))
		}
	}
	for _, m := range spec.Mentions {
		if !m.Form.Given() || !m.Category.Given() {
			continue
		}
		form, err := c.Runtime.Signature.Parse(m.Form.Value)
		alone := *language
		alone.Mentions = []machine.Mention{{Category: m.Category.Value, Form: m.Form.Value, Fuzzy: m.Fuzzy}}
		if err == nil {
			_, err = toolchain.NewLexicon(c.Runtime.Signature, &alone)
		}
		if !c.syntaxError(m.Form, err) {
			language.Mentions, forms = append(language.Mentions, alone.Mentions[0]), append(forms, form)
		}
	}
	lexicon, _ := toolchain.NewLexicon(c.Runtime.Signature, language) // each mention has passed alone
	for _, file := range spec.Lexicons {
		source := machine.Source{Name: file.Name, Text: file.Text}
		language.Lexicon = append(language.Lexicon, source)
		c.lexiconErrors(file, lexicon.Read(source))
	}
	for _, e := range lexicon.Entries {
		forms = append(forms, e.Form)
	}
	return forms
}

func (c *checker) lexiconErrors(file *diag.File, err error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return
	}
	for _, err := range joined.Unwrap() {
		pos, message := diag.Pos{File: file, Line: 1, Column: 1}, err.Error()
		if fault := (*toolchain.Fault)(nil); errors.As(err, &fault) {
			pos.Line, message = fault.Number, fault.Message
			indent := strings.Index(pos.Source(), fault.Text)
			pos.Column = max(indent, 0) + fault.Column
		}
		c.diags.Errorf(pos, "%s", message)
	}
}

func (c *checker) checkAnswers() {
	c.Runtime.Answers = map[string][]string{}
	for _, w := range c.Spec.Answers {
		known := c.globalNames()
		if t := c.types[w.Owner.Value]; t != nil && t.Kind == logic.KindEnum {
			known = t.Values
		} else if w.Owner.Value != "functions" {
			c.diags.Errorf(w.Owner.Pos, "answers are listed under an enum's name or under \"functions\", not %q", w.Owner.Value)
			continue
		}
		if !slices.Contains(known, w.Value.Value) {
			c.diags.Errorf(w.Value.Pos, "%q is not among the %s%s", w.Value.Value, strings.TrimSuffix(w.Owner.Value, "s")+"s", toolchain.Suggest(w.Value.Value, known))
		}
		c.Runtime.Answers[w.Value.Value] = append(c.Runtime.Answers[w.Value.Value], w.Phrases...)
	}
}

func (c *checker) checkDrawing() {
	hints := c.Spec.Drawing
	if i := fieldIndex(c.schema.Entity, hints.Box.Value); hints.Box.Given() && (i < 0 || bare(c.schema.Entity[i].Type) != logic.Box) {
		c.diags.Errorf(hints.Box.Pos, "entities have no field %q of type box", hints.Box.Value)
	}
	c.used["entity "+hints.Box.Value] = true
	for _, name := range slices.Concat(hints.Reversed, hints.Hidden) {
		if g := c.globals[name.Value]; g == nil || g.Inline == nil || g.Inline.Op == ir.Tuple || g.Inline.Op == ir.Switch {
			c.diags.Errorf(name.Pos, "%q is not a predicate or a fact%s", name.Value, toolchain.Suggest(name.Value, c.globalNames()))
		}
	}
	c.Runtime.Drawing = machine.Drawing{Box: hints.Box.Value, Reversed: load.Strings(hints.Reversed), Hidden: load.Strings(hints.Hidden)}
}

// checkExamples returns the examples' forms.
func (c *checker) checkExamples() (forms []*logic.Term) {
	paths := []load.Text{c.Spec.Data}
	for _, e := range c.Spec.Examples {
		if e.Question.Given() && len(e.Options) == 0 && e.Environment.Value == c.Spec.Examples[0].Environment.Value {
			c.Runtime.Questions = append(c.Runtime.Questions, e.Question.Value)
		}
		if paths = append(paths, e.Environment, e.Data); !e.Form.Given() {
			continue
		}
		form, err := c.Runtime.Signature.Parse(e.Form.Value)
		if err == nil && !c.diags.Failed() {
			_, err = c.Runtime.Signature.Check(form)
		}
		if !c.syntaxError(e.Form, err) {
			forms = append(forms, form)
		}
	}
	for _, path := range paths {
		if !path.Given() {
			continue
		}
		if _, err := os.Stat(load.Locate(path)); err != nil {
			c.diags.Errorf(path.Pos, "cannot find %q beside the theory", path.Value)
		}
	}
	return forms
}
