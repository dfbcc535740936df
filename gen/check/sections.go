package check

// This file checks the sections that declare nothing and only refer to what others do:
// answers, drawing, what training goes without, and examples.

import (
	"os"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// checkAnswers gathers the phrases that word each enum's value or function in an answer, by its name.
func (c *checker) checkAnswers() {
	answers := map[string][]string{}
	for _, w := range c.Spec.Answers {
		owner := w.Owner.Value
		known, ok := c.answerNames(owner)
		if !ok {
			c.diags.Errorf(w.Owner.Pos, `answers are listed under an enum's name or under "functions", not %q`, owner)
			continue
		}
		name := w.Value.Value
		if !slices.Contains(known, name) {
			plural := strings.TrimSuffix(owner, "s") + "s"
			c.diags.Errorf(w.Value.Pos, "%q is not among the %s%s", name, plural, toolchain.Suggest(name, known))
		}
		answers[name] = append(answers[name], w.Phrases...)
	}
	c.Runtime.Answers = answers
}

// answerNames lists what may be worded under a key of the answers section, and reports whether the key is allowed.
func (c *checker) answerNames(owner string) (names []string, ok bool) {
	t := c.types[owner]
	if t != nil && t.Kind == logic.KindEnum {
		return t.Values, true
	}
	if owner == "functions" {
		return c.globalNames(), true
	}
	return nil, false
}

// checkDrawing checks the hints for pictures of an environment.
func (c *checker) checkDrawing() {
	hints := c.Spec.Drawing
	if hints.Box.Given() {
		c.checkBoxField(hints.Box)
	}
	if hints.Panel.Given() {
		c.usedInputs[input{entityOwner, hints.Panel.Value}] = true
		if fieldIndex(c.schema.Entity, hints.Panel.Value) < 0 {
			c.diags.Errorf(hints.Panel.Pos, "entities have no field %q", hints.Panel.Value)
		}
	}
	if hints.Layout.Given() && !slices.Contains([]string{"boxes", "levels"}, hints.Layout.Value) {
		c.diags.Errorf(hints.Layout.Pos, "unknown layout %q; the layouts are boxes and levels", hints.Layout.Value)
	}
	for _, name := range slices.Concat(hints.Reversed, hints.Hidden) {
		g := c.globals[name.Value]
		if g == nil || g.kind != predicateKind && g.kind != factKind {
			c.diags.Errorf(name.Pos, "%q is not a predicate or a fact%s",
				name.Value, toolchain.Suggest(name.Value, c.globalNames()))
		}
	}
	c.Runtime.Drawing = machine.Drawing{
		Box:      hints.Box.Value,
		Panel:    hints.Panel.Value,
		Layout:   hints.Layout.Value,
		Reversed: load.Strings(hints.Reversed),
		Hidden:   load.Strings(hints.Hidden),
	}
}

// checkBoxField checks the name of the field that says where an entity is drawn.
func (c *checker) checkBoxField(name load.Text) {
	c.usedInputs[input{entityOwner, name.Value}] = true
	i := fieldIndex(c.schema.Entity, name.Value)
	if i < 0 || bare(c.schema.Entity[i].Type) != logic.Box {
		c.diags.Errorf(name.Pos, "entities have no field %q of type box", name.Value)
	}
}

// checkWithout checks the names of the features and switches that the training settings turn off.
func (c *checker) checkWithout() {
	for _, name := range c.Spec.Without {
		if err := c.Runtime.CheckSwitch(name.Value); err != nil {
			c.diags.Errorf(name.Pos, "%v", err)
		}
	}
}

// checkExamples returns the examples' forms.
func (c *checker) checkExamples() []*logic.Term {
	c.Runtime.Questions = sampleQuestions(c.Spec.Examples)
	var forms []*logic.Term
	for _, e := range c.Spec.Examples {
		if !e.Form.Given() {
			continue
		}
		form, err := c.tryForm(e.Form.Value)
		if err != nil {
			c.reportIn(e.Form, err)
			continue
		}
		forms = append(forms, form)
	}
	c.checkFileExists(c.Spec.Data)
	for _, e := range c.Spec.Examples {
		c.checkFileExists(e.Environment)
		c.checkFileExists(e.Data)
	}
	return forms
}

// sampleQuestions lists the questions that get an answer without options, about the first example's environment.
func sampleQuestions(examples []load.Example) []string {
	var questions []string
	for _, e := range examples {
		isOpen := e.Question.Given() && len(e.Options) == 0 && !e.Declined
		if isOpen && e.Environment.Value == examples[0].Environment.Value {
			questions = append(questions, e.Question.Value)
		}
	}
	return questions
}

// tryForm parses a logical form. It checks the types too, unless an earlier error may have spoiled the signature.
func (c *checker) tryForm(source string) (*logic.Term, error) {
	form, err := c.Runtime.Signature.Parse(source)
	if err != nil || c.diags.Failed() {
		return form, err
	}
	_, err = c.Runtime.Signature.Check(form)
	return form, err
}

// checkFileExists gives an error if a path is given and leads nowhere.
func (c *checker) checkFileExists(path load.Text) {
	if !path.Given() {
		return
	}
	if _, err := os.Stat(load.Locate(path)); err != nil {
		c.diags.Errorf(path.Pos, "cannot find %q beside the theory", path.Value)
	}
}
