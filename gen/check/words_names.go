package check

// This file makes words from the names that have none declared.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/gen/naming"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// addFromNames must follow the declared words, whose phrases it leaves to them.
func (v *vocabulary) addFromNames() {
	for i := range v.lexemes {
		v.complete(&v.lexemes[i])
	}
	cause := v.guessCause()
	for _, g := range v.ordered {
		w := machine.Lexeme{Name: g.Name, Doc: g.doc, FromName: true}
		isOwn := !g.Pos.File.Standard && g.kind != recordKind
		switch {
		case g == cause:
			w.Shape = machine.ShapePart
			w.StandsFor = machine.PartCause
			v.lexemes = append(v.lexemes, w)
		case isOwn && !g.helper && !g.family && !v.hasEntry(g.Name):
			w.Shape = v.shapeOf(g)
			v.addGuessed(w, v.guess(w))
		}
	}
	for _, t := range v.Types {
		if v.isAttribute(t) {
			v.addValues(t)
		}
	}
}

func (v *vocabulary) hasEntry(name string) bool { return v.entries[[2]string{name}].Given() }

// complete gives a declared word the phrases of its name, if it has none, or is a measure with no noun.
func (v *vocabulary) complete(w *machine.Lexeme) {
	if !hasPhrases(w) || w.Shape == machine.ShapeMeasure && w.Noun == nil {
		v.copyFree(w, v.guess(*w))
	}
}

// guess returns the phrases for w's name.
func (v *vocabulary) guess(w machine.Lexeme) machine.Lexeme {
	name := cmp.Or(w.Member, w.Name[strings.LastIndex(w.Name, ".")+1:])
	if g := v.globals[w.Name]; g != nil && g.kind == kindKind {
		return machine.Lexeme{Noun: []string{load.Plain(strings.ReplaceAll(name, "_", " "))}}
	}
	if w.Shape == machine.ShapeRelation && holdsEntities(v.globals[w.Name].Result) {
		return naming.Collection(name)
	}
	return naming.Phrases(name, w.Shape)
}

// addGuessed adds w with those of the guessed phrases that are free, if there are any.
func (v *vocabulary) addGuessed(w, guessed machine.Lexeme) {
	v.copyFree(&w, guessed)
	if hasPhrases(&w) {
		v.lexemes = append(v.lexemes, w)
	}
}

// copyFree gives w each phrase of guessed that no declared word has.
func (v *vocabulary) copyFree(w *machine.Lexeme, guessed machine.Lexeme) {
	lists := phraseLists(w)
	for key, phrases := range phraseLists(&guessed) {
		for _, phrase := range *phrases {
			if !v.taken[phrase] && !slices.Contains(*lists[key], phrase) {
				*lists[key] = append(*lists[key], phrase)
			}
		}
	}
}

func hasPhrases(w *machine.Lexeme) bool {
	for _, list := range phraseLists(w) {
		if len(*list) > 0 {
			return true
		}
	}
	return false
}

// isAttribute reports whether some attribute gives values of the type t.
func (v *vocabulary) isAttribute(t *logic.Type) bool {
	return slices.ContainsFunc(v.lexemes, func(w machine.Lexeme) bool {
		return w.Shape == machine.ShapeAttribute && bare(v.globals[w.Name].Result) == t
	})
}

// addValues words each of an enum's values that has no entry, by its name and as answers do.
func (v *vocabulary) addValues(enum *logic.Type) {
	for _, value := range enum.Values {
		w := machine.Lexeme{Name: enum.Name + "." + value, Shape: machine.ShapeValue, FromName: true}
		if v.hasEntry(w.Name) {
			continue
		}
		guessed := v.guess(w)
		for _, phrase := range v.answerPhrases(enum, value) {
			guessed.Noun = append(guessed.Noun, phrase)
			guessed.Adjective = append(guessed.Adjective, phrase)
		}
		if naming.AreAdjectives(enum.Values) {
			guessed.Noun = nil
		}
		v.addGuessed(w, guessed)
	}
}

func (c *checker) answerPhrases(enum *logic.Type, value string) (phrases []string) {
	for _, wording := range c.Spec.Answers {
		if wording.Owner.Value != enum.Name || wording.Value.Value != value {
			continue
		}
		for _, phrase := range wording.Phrases {
			phrases = append(phrases, load.Plain(phrase))
		}
	}
	return slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" })
}
