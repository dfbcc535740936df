package load

// This file reads the sections that only a theory's own file may have.

import (
	"encoding/json"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/settings"
)

func (l *loader) environment(n *node) {
	fields := l.object(n, Text{}, environmentSchema)
	l.Entity = l.bindings(fields["entity"])
	l.Pair = l.bindings(fields["pair"])
	l.Values = l.bindings(fields["values"])
	for _, m := range l.members(fields["kinds"]) {
		l.Kinds = append(l.Kinds, Relation{Name: m.key, Args: l.bindings(m.value)})
	}
	for _, m := range l.members(fields["facts"]) {
		l.Facts = append(l.Facts, Relation{Name: m.key, Args: l.bindings(m.value)})
	}
}

func (l *loader) language(n *node) {
	fields := l.object(n, Text{}, languageSchema)
	l.Language = Language{
		Categories:  l.bindings(fields["categories"]),
		Roots:       l.texts(fields["roots"]),
		FoldPlurals: l.flag(fields["fold_plurals"], false),
		StopWords:   Strings(l.texts(fields["stop_words"])),
		HasMentions: fields["mentions"] != nil,
		English:     l.english(fields),
	}
	for _, name := range l.oneOrMoreTexts(fields["lexicon"]) {
		file := l.open(name, limit.FileBytes)
		if file != nil {
			l.Language.Lexicons = append(l.Language.Lexicons, file)
		}
	}
	for _, item := range l.items(fields["mentions"]) {
		l.Language.Mentions = append(l.Language.Mentions, l.mention(item))
	}
}

func (l *loader) mention(n *node) Mention {
	fields := l.object(n, Text{Value: "a mention", Pos: n.Pos}, mentionSchema)
	return Mention{
		Category: l.text(fields["category"]),
		Form:     l.code(fields["form"]),
		Name:     l.code(fields["name"]),
		When:     l.code(fields["when"]),
		Fuzzy:    l.flag(fields["fuzzy"], true),
	}
}

func (l *loader) training(n *node) {
	fields := l.object(n, Text{}, trainingSchema)
	for _, preset := range l.members(fields["presets"]) {
		l.preset(preset.key.Value, l.object(preset.value, preset.key, settingsSchema))
	}
	delete(fields, "presets")
	l.preset("", fields)
}

// preset reads some settings. Each goes through the code that reads --set, so the two accept the same.
func (l *loader) preset(name string, fields map[string]*node) {
	var scratch settings.Settings
	values := map[string]json.RawMessage{}
	for key, n := range fields {
		given := n.Value
		if n.kind != yaml.ScalarNode {
			items := l.texts(n)
			given = strings.Join(Strings(items), ",")
			if key == "without" {
				l.Without = append(l.Without, items...)
			}
		}
		encoded, err := scratch.Set(key, given)
		if err != nil {
			l.diags.Errorf(n.Pos, "%v", err)
			continue
		}
		values[key] = encoded
	}
	encoded, _ := json.Marshal(values) // each value is JSON already
	l.Training[name] = string(encoded)
}

func (l *loader) hooks(n *node) {
	fields := l.object(n, Text{}, hooksSchema)
	l.HooksPackage = l.text(fields["package"])
	l.HooksType = l.text(fields["type"])
}

func (l *loader) drawing(n *node) {
	fields := l.object(n, Text{}, drawingSchema)
	l.Drawing = Drawing{
		Box:      l.text(fields["box"]),
		Panel:    l.text(fields["panel"]),
		Layout:   l.text(fields["layout"]),
		Reversed: l.texts(fields["reversed"]),
		Hidden:   l.texts(fields["hidden"]),
	}
}

func (l *loader) example(n *node) {
	errorsBefore := l.diags.Errors()
	fields := l.object(n, Text{}, exampleSchema)
	e := Example{
		Pos:         n.Pos,
		Environment: l.text(fields["environment"]),
		Form:        l.code(fields["form"]),
		Question:    l.prose(fields["question"]),
		Reading:     l.prose(fields["reading"]),
		Sentence:    l.prose(fields["sentence"]),
		Declined:    l.flag(fields["declined"], false),
		Data:        l.text(fields["data"]),
		Options:     Strings(l.texts(fields["options"])),
		Accuracy:    l.number(fields["accuracy"], 0.001, 1),
		Folds:       l.whole(fields["folds"], 2, math.MaxInt32, 0),
	}
	l.checkHashes(fields["options"])
	l.checkHashes(fields["expect"])
	if expect, ok := fields["expect"]; ok {
		e.Expect = toJSON(expect)
	}
	if l.diags.Errors() == errorsBefore {
		l.checkExample(e)
		l.Examples = append(l.Examples, e)
	}
}

// checkExample reports an example that is not one of the kinds of test, or lacks what its kind needs.
func (l *loader) checkExample(e Example) {
	hasForm, hasExpect := e.Form.Given(), e.Expect != ""
	hasReply := e.Reading.Given() || e.Sentence.Given() || e.Declined
	asks := hasForm && hasExpect || e.Question.Given() && (hasForm || hasExpect || hasReply)
	measures := e.Accuracy > 0
	canMeasure := l.Data.Given() || l.Model.Given() && e.Data.Given()
	switch {
	case hasReply && !e.Question.Given():
		l.diags.Errorf(e.Pos, `an example with "reading", "sentence" or "declined" needs a "question"`)
	case e.Declined && (hasExpect || len(e.Options) > 0):
		l.diags.Errorf(e.Pos, `a declined question has no "expect", and no "options", which let p3 guess`)
	case asks == measures:
		l.diags.Errorf(e.Pos,
			"an example has a form and expect, a question and form, a question and expect, or an accuracy")
	case asks && !e.Environment.Given():
		l.diags.Errorf(e.Pos, `this example needs an "environment" file`)
	case measures && !canMeasure:
		l.diags.Errorf(e.Pos, `an accuracy needs the theory's top-level "data" to train on`)
	}
}
