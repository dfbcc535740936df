package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// deriver makes the entries for a theory's words. The files in grammar/ say what each category is.
type deriver struct {
	*vocabulary
	entries []ccg.Phrase
	// lines are the closed-class entries that only some theories need.
	lines []string
	// particles lists the prepositions that can be parted from a word, as in "from what does it come".
	particles []string
	// places says in each way that x is at y. "Where is x?" asks for all of them.
	places []string
	// weight is added to the entries of the word at hand.
	weight float64
}

// The weights that entries start with.
const (
	// lengthBonus, for each word after the first, prefers a whole phrase to its parts.
	lengthBonus = 1.5
	// fromNameCost lets a declared word win where a name happens to spell the same.
	fromNameCost = 1
)

func derive(v *vocabulary) *deriver {
	d := &deriver{vocabulary: v}
	for i := range v.Words {
		word := &v.Words[i]
		d.weight = 0
		if word.FromName {
			d.weight = -fromNameCost
		}
		d.word(word)
	}
	d.weight = 0
	for _, noun := range settingNouns(v) {
		for _, determiner := range []string{"", "this ", "my ", "our "} {
			d.entries = append(d.entries, ccg.Phrase{Words: determiner + noun, Sense: "HERE : True"})
		}
	}
	d.lines = append(d.lines, "the := HERE/HERE : lambda h: h")
	for _, particle := range d.particles {
		d.frontedLines(particle)
	}
	return d
}

func (d *deriver) word(word *vm.Lexeme) {
	f := symbol(word)
	switch word.Shape {
	case vm.ShapeTest:
		d.test(word, f)
		d.nouns(word.Noun, "KIND", f)
		isPhrase := func(adjective string) bool { return strings.Contains(adjective, " ") }
		d.each(slices.DeleteFunc(slices.Clone(word.Adjective), isPhrase), "KIND", f)
	case vm.ShapeRelation:
		d.relation(word)
	case vm.ShapeFunction:
		d.nouns(word.Noun, "FN", f)
	case vm.ShapeMeasure:
		d.measure(word)
	case vm.ShapeAttribute:
		d.attribute(word)
	case vm.ShapeChange:
		d.change(word)
	case vm.ShapeEffect:
		d.effect(word)
	case vm.ShapeTopic:
		d.topic(word)
	}
}

// add makes one entry, which starts with a bonus to its weight.
func (d *deriver) add(phrase, category, form string, bonus float64) {
	weight := d.weight + bonus + lengthBonus*float64(contentWords(phrase)-1)
	d.entries = append(d.entries, ccg.Phrase{Words: phrase, Sense: category + " : " + form, Weight: weight})
}

func contentWords(phrase string) (n int) {
	for word := range strings.FieldsSeq(phrase) {
		if !ccg.IsArticle(word) {
			n++
		}
	}
	return max(n, 1)
}

func (d *deriver) each(phrases []string, category, form string) {
	for _, phrase := range phrases {
		d.add(phrase, category, form, 0)
	}
}

func (d *deriver) nouns(nouns []string, category, form string) {
	for _, noun := range nouns {
		d.each([]string{noun, d.Plural(noun)}, category, form)
	}
}

// finite lists the forms of a verb that can head a clause. People's agreement is loose, so it is not checked.
func (d *deriver) finite(verb string) []string { return []string{verb, d.Third(verb), d.Past(verb)} }

// test gives words to a form that tests one entity.
func (d *deriver) test(word *vm.Lexeme, form string) {
	category := "N"
	if word.Everything {
		category = "THING"
	}
	d.nouns(word.Noun, category, form)
	for _, adjective := range word.Adjective {
		d.add(adjective, "ADJ", form, 0)
		if text.IsWord("un" + adjective) {
			d.add("un"+adjective, "ADJ", fmt.Sprintf("lambda x: not (%s)(x)", form), -2)
		}
	}
	for _, verb := range word.Verb {
		if rest, isCopular := strings.CutPrefix(verb, "be "); isCopular {
			d.add(rest, "AP", form, 0)
			continue
		}
		d.each(d.finite(verb), "VP", form)
		d.add(d.Gerund(verb), "ADJ", form, 0)
	}
}

func (d *deriver) measure(word *vm.Lexeme) {
	f := symbol(word)
	d.nouns(word.Noun, "MEAS", f)
	d.nouns(word.Unit, "UNIT", f)
	for _, adjective := range word.More {
		d.degrees(adjective, f, ">", "<", d.most(), d.least())
	}
	for _, adjective := range word.Less {
		d.degrees(adjective, f, "<", ">", d.least(), d.most())
	}
}

// degrees makes a measure's adjective compare. More is the operator for having more of its quality, and most the
// function for having most.
func (d *deriver) degrees(adjective, f, more, less, most, least string) {
	compare := func(operator string) string { return fmt.Sprintf("lambda y, x: %s(x) %s %[1]s(y)", f, operator) }
	bound := func(operator string) string { return fmt.Sprintf("lambda n, x: %s(x) %s n", f, operator) }
	pick := func(function string) string { return fmt.Sprintf("lambda s: %s(s, %s)", function, f) }
	for _, comparative := range []string{d.Comparative(adjective), "more " + adjective} {
		d.add(comparative, "CADJ", compare(more), 0)
		d.add(comparative+" than", "AP/NUM", bound(more), 0)
		d.add(comparative, "SADJ", pick(most), -2)
	}
	d.add("less "+adjective, "CADJ", compare(less), 0)
	d.each([]string{d.Superlative(adjective), "most " + adjective}, "SADJ", pick(most))
	d.add("least "+adjective, "SADJ", pick(least), 0)
	d.each([]string{"as " + adjective + " as", "at least as " + adjective + " as"}, "TP", compare(more+"="))
	d.add("how "+adjective, "HOW", f, 0)
	d.add(adjective, `AP\BOUND`, fmt.Sprintf("lambda b, x: b(%s(x))", f), 0)
}

// attribute also gives words to its values, which are true of what has them.
func (d *deriver) attribute(word *vm.Lexeme) {
	f := symbol(word)
	d.nouns(word.Noun, "ATTR", f)
	d.nouns(word.Noun, "VATTR", "True")
	if slices.Contains(word.Noun, "material") {
		d.each([]string{"made of", "made from", "made out of"}, "MATERIAL", f)
	}
	result := d.result(word)
	if !result.Is(logic.KindEnum) {
		return
	}
	choice := "VAL_" + word.Name
	for i := range d.Words {
		value := &d.Words[i]
		if value.Shape != vm.ShapeValue || !strings.HasPrefix(value.Name, result.Name+".") {
			continue
		}
		d.test(value, fmt.Sprintf("lambda x: %s(x) == %s", f, value.Name))
		if len(result.Values) == 2 { // the two ends of a scale, as in "how big"
			for _, adjective := range value.Adjective {
				d.add("how "+adjective, "HOW", f, 0)
			}
		}
		for _, phrase := range slices.Concat(value.Noun, value.Adjective) {
			d.add(phrase, choice, "True", 0)
			d.add(phrase, "SAMEAS", value.Name, 0)
		}
	}
	d.lines = append(d.lines,
		fmt.Sprintf(`a | an := %s/%[1]s : lambda v: v`, choice),
		fmt.Sprintf(`or := (EITHER\%s)/%[1]s : lambda a, b: %s`, choice, f),
		fmt.Sprintf(`or := ((EITHER\%s)\%[1]s)/%[1]s : lambda a, b, c: %s`, choice, f),
	)
}

func (d *deriver) change(word *vm.Lexeme) {
	f := symbol(word)
	for _, verb := range word.Change {
		d.each(d.finite(verb), "CH", f)
		d.each([]string{d.Gerund(verb), d.Participle(verb)}, "CHA", f)
	}
	for _, verb := range word.Verb {
		d.each(append(d.finite(verb), d.Gerund(verb)), "CHV", f)
		d.add(d.Participle(verb), "CHA", f, 0)
	}
	d.nouns(word.Noun, "CHN", f)
	for _, adjective := range word.Adjective {
		d.each([]string{adjective, d.Comparative(adjective)}, "CHA", f)
	}
	d.each(word.Determiner, "CHD", f)
}

func (d *deriver) effect(word *vm.Lexeme) {
	f := symbol(word)
	for _, verb := range word.Verb {
		d.each(d.finite(verb), "EFFV", f)
		d.add(d.Participle(verb), "EFFP", f, 0)
	}
	for _, verb := range word.Outcome {
		d.each(d.finite(verb), "EFF", f)
	}
}

func (d *deriver) topic(word *vm.Lexeme) {
	f := symbol(word)
	result := d.result(word)
	switch arity := d.signature.Lookup(word.Name).Arity; {
	case arity == 2:
		d.nouns(word.Noun, "FN2", fmt.Sprintf("lambda y, x: %s(x, y)", f))
	case arity == 1:
		d.nouns(word.Noun, "ATTR", f)
	case result.Is(logic.KindEntity):
		d.nouns(word.Noun, "NP", f)
	case result.IsCollection() && result.Elem.Is(logic.KindEntity):
		d.nouns(word.Noun, "N", "lambda x: x in "+f)
	case result.IsNumber():
		d.nouns(word.Noun, "NUM", f)
	case result.IsCollection():
		d.nouns(word.Noun, "VALUE", f)
		d.nouns(word.Noun, "UNITS", "count("+f+")")
	default:
		d.nouns(word.Noun, "VALUE", f)
	}
}
