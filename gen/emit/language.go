package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/runtime/machine"
)

func (e *Emitter) language() *jen.Statement {
	l := e.Runtime.Language
	mentions := each(l.Mentions, func(own machine.Mention) *jen.Statement {
		return jen.Values(textKey("Category", own.Category), textKey("Form", own.Form),
			flagKey("Fuzzy", own.Fuzzy), textKey("Classes", own.Classes))
	})
	lexicons := each(l.Lexicon, func(s machine.Source) *jen.Statement {
		return jen.Values(textKey("Name", s.Name), key("Text", verbatim(s.Text)))
	})
	irregular := jen.Map(jen.String()).Add(rt("machine.Inflection"), sorted(l.Irregular, inflection))
	return rt("machine.Language").Add(lines(
		e.fieldsKey("Categories", l.Categories),
		textsKey("Roots", l.Roots),
		listKey("Mentions", "machine.Mention", mentions),
		flagKey("FoldPlurals", l.FoldPlurals),
		textsKey("StopWords", l.StopWords),
		flagKey("English", l.English),
		listKey("Words", "machine.Lexeme", each(l.Words, lexeme)),
		keyIf(len(l.Irregular) > 0, "Irregular", irregular),
		textsKey("Setting", l.Setting),
		textsKey("Filler", l.Filler),
		textKey("Unlisted", l.Unlisted),
		keyIf(l.ProperNames != nil, "ProperNames", jen.New(jen.Lit(l.ProperNames != nil && *l.ProperNames))),
		listKey("Lexicon", "machine.Source", lexicons),
	))
}

func lexeme(w machine.Lexeme) *jen.Statement {
	return lines(
		textKey("Name", w.Name),
		textKey("Member", w.Member),
		key("Shape", rt("machine.Shape"+Exported(string(w.Shape)))),
		textKey("Doc", w.Doc),
		flagKey("FromName", w.FromName),
		textsKey("Noun", w.Noun),
		textsKey("Adjective", w.Adjective),
		textsKey("Verb", w.Verb),
		textsKey("Preposition", w.Preposition),
		textsKey("SubjectNoun", w.SubjectNoun),
		textsKey("ObjectNoun", w.ObjectNoun),
		textsKey("ReverseVerb", w.ReverseVerb),
		textsKey("ReversePreposition", w.ReversePreposition),
		textsKey("More", w.More),
		textsKey("Less", w.Less),
		textsKey("Unit", w.Unit),
		textsKey("Change", w.Change),
		textsKey("Determiner", w.Determiner),
		textsKey("Outcome", w.Outcome),
		textsKey("Kinds", w.Kinds),
		flagKey("Symmetric", w.Symmetric),
		flagKey("Everything", w.Everything),
		textKey("Because", w.Because),
		keyIf(w.StandsFor != "", "StandsFor", rt("machine.Part"+Exported(string(w.StandsFor)))),
	)
}

func inflection(forms machine.Inflection) *jen.Statement {
	return jen.Values(
		textKey("Plural", forms.Plural),
		textKey("Past", forms.Past),
		textKey("Participle", forms.Participle),
		textKey("Comparative", forms.Comparative),
		textKey("Superlative", forms.Superlative),
	)
}
