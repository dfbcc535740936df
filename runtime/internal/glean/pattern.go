package glean

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// A learned word should get just the entries that it would if the theory declared it. So a made-up word is declared in
// each role that a theory's words can have, and the entries that the grammar gives it are the pattern for a real one.

// pattern is the entries of a made-up word.
type pattern struct {
	label string
	doubt float64
	role
	blank   string
	phrases []ccg.Phrase
	table   inflect.Table
}

// inflection gives one form of a word or a phrase.
type inflection func(inflect.Table, string) string

// role is a place for a phrase in the declaration of a word.
type role struct {
	name        string
	place       func(*vm.Lexeme) *[]string
	inflections []inflection
}

var (
	ofNoun = []inflection{inflect.Table.Plural}
	ofVerb = []inflection{inflect.Table.Third, inflect.Table.Past, inflect.Table.Participle, inflect.Table.Gerund}
	ofSize = []inflection{inflect.Table.Superlative, inflect.Table.Comparative}

	noun      = role{"noun", func(w *vm.Lexeme) *[]string { return &w.Noun }, ofNoun}
	adjective = role{"adjective", func(w *vm.Lexeme) *[]string { return &w.Adjective }, nil}
	verb      = role{"verb", func(w *vm.Lexeme) *[]string { return &w.Verb }, ofVerb}

	rolesByShape = map[vm.Shape][]role{
		vm.ShapeTest:      {adjective, noun, verb},
		vm.ShapeValue:     {adjective, noun, verb},
		vm.ShapeFunction:  {noun},
		vm.ShapeAttribute: {noun},
		vm.ShapeTopic:     {noun},
		vm.ShapeRelation: {
			{"preposition", func(w *vm.Lexeme) *[]string { return &w.Preposition }, nil},
			{"reverse_preposition", func(w *vm.Lexeme) *[]string { return &w.ReversePreposition }, nil},
			verb,
			{"reverse_verb", func(w *vm.Lexeme) *[]string { return &w.ReverseVerb }, ofVerb},
			{"subject_noun", func(w *vm.Lexeme) *[]string { return &w.SubjectNoun }, ofNoun},
			{"object_noun", func(w *vm.Lexeme) *[]string { return &w.ObjectNoun }, ofNoun},
		},
		vm.ShapeMeasure: {
			noun,
			{"more", func(w *vm.Lexeme) *[]string { return &w.More }, ofSize},
			{"less", func(w *vm.Lexeme) *[]string { return &w.Less }, ofSize},
			{"unit", func(w *vm.Lexeme) *[]string { return &w.Unit }, ofNoun},
		},
		vm.ShapeChange: {{"change", func(w *vm.Lexeme) *[]string { return &w.Change }, ofVerb}, verb, noun},
		vm.ShapeEffect: {verb, {"outcome", func(w *vm.Lexeme) *[]string { return &w.Outcome }, ofVerb}},
	}
)

// blankFor makes up a word that inflects regularly, and blanks finds its number again.
func blankFor(n int) string { return fmt.Sprintf("z%dank", n) }

var blanks = regexp.MustCompile(`z(\d+)ank`)

// patternsOf has a pattern for each role of each word of a theory. What the theory gave no word, it means to hide.
func patternsOf(theory *machine.Theory) (patterns []pattern) {
	madeUp := *theory
	madeUp.Language.Words = slices.Clone(theory.Language.Words)
	table := inflect.New(theory.Language.Irregular)
	for i := range madeUp.Language.Words {
		word := &madeUp.Language.Words[i]
		roles := rolesByShape[word.Shape]
		if !slices.ContainsFunc(roles, func(r role) bool { return len(*r.place(word)) > 0 }) {
			continue
		}
		doubt := wordDoubt
		if word.Everything {
			roles, doubt = []role{noun}, thingDoubt
		}
		word.FromName = false
		for _, r := range roles {
			p := pattern{label: r.name + " for " + nameOf(word), doubt: doubt, role: r, table: table}
			p.blank = blankFor(len(patterns))
			*r.place(word) = []string{p.blank}
			patterns = append(patterns, p)
		}
	}
	for _, phrase := range english.Grammar(&madeUp, true).Phrases {
		if found := blanks.FindStringSubmatch(phrase.Words); found != nil {
			if n, err := strconv.Atoi(found[1]); err == nil && n < len(patterns) {
				patterns[n].phrases = append(patterns[n].phrases, phrase)
			}
		}
	}
	patterns = slices.DeleteFunc(patterns, func(p pattern) bool { return len(p.phrases) == 0 })
	return append(patterns, opposites(patterns)...)
}

func nameOf(word *vm.Lexeme) string {
	if word.Member != "" {
		return word.Name + "[" + logic.Quote(word.Member) + "]"
	}
	return word.Name
}

// opposites has a pattern for the negation of each adjective.
func opposites(patterns []pattern) (negated []pattern) {
	for _, p := range patterns {
		form, isAdjective := strings.CutPrefix(p.phrases[0].Sense, "ADJ : ")
		if p.name != adjective.name || !isAdjective {
			continue
		}
		p.label = strings.Replace(p.label, " for ", " for not ", 1)
		p.doubt = oppositeDoubt
		p.phrases = []ccg.Phrase{{Words: p.blank, Sense: fmt.Sprintf("ADJ : lambda x: not (%s)(x)", form)}}
		negated = append(negated, p)
	}
	return negated
}

// classPatterns has a pattern for each class of a pick-one predicate, in some sentences' environments.
func classPatterns(ctx context.Context, r *reader, sentences []*sentence) (patterns []pattern, err error) {
	theory := r.stages.Params.Theory
	seen := map[string]bool{}
	for _, s := range sentences {
		r.open(ctx, s.askings[0].Env)
		for _, class := range classesOf(r.stages.Grounding.Machine) {
			if seen[class] || len(patterns) >= mostModels {
				continue
			}
			seen[class] = true
			senses, err := r.sensesOf(ccg.ClassPhrase(class))
			if err != nil {
				return nil, err
			}
			p := pattern{label: "the class " + logic.Quote(class), doubt: wordDoubt, role: noun, blank: blankFor(0)}
			p.table = inflect.New(theory.Language.Irregular)
			for _, found := range senses {
				for _, words := range []string{p.blank, p.table.Plural(p.blank)} {
					p.phrases = append(p.phrases, ccg.Phrase{Words: words, Sense: found.text})
				}
			}
			patterns = append(patterns, p)
		}
	}
	return patterns, nil
}

func classesOf(m *vm.Machine) (classes []string) {
	for _, mention := range m.Theory.Language.Mentions {
		if mention.Classes != "" {
			classes = append(classes, m.Classes(m.Theory.Schema.Predicate(mention.Classes))...)
		}
	}
	return classes
}

// suits rules out a noun such as "has what", which could only hide a gap in the grammar.
func (p *pattern) suits(of *suspect) bool {
	words := strings.Fields(of.spellings[0])
	endsLoosely := text.IsFunctionWord(words[0]) || text.IsFunctionWord(words[len(words)-1])
	return !endsLoosely || !strings.HasSuffix(p.name, noun.name)
}

// fill puts a suspect in the made-up word's place.
func (p *pattern) fill(of *suspect, l *ccg.Lexicon) meaning {
	m := meaning{label: p.label, doubt: p.doubt}
	for _, spelling := range of.spellings {
		lemma := p.lemma(spelling)
		if lemma != spelling {
			m.doubt = p.doubt - inflectedBonus
		}
		for _, phrase := range p.phrases {
			words := l.Tokens(p.inflectLike(phrase, lemma))
			if keyOf(words) == of.key || isNewWord(words, strings.Fields(spelling), l) {
				m.add(words, sense{text: phrase.Sense, weight: phrase.Weight + lengthBonus*float64(of.length-1)})
			}
		}
	}
	return m
}

// isNewWord reports whether a form that was never seen is English, and is not a word with a meaning of its own.
func isNewWord(form, seen []string, l *ccg.Lexicon) bool {
	isMadeUp := func(word string) bool { return !text.IsWord(word) && !slices.Contains(seen, word) }
	return !slices.ContainsFunc(form, isMadeUp) && (len(form) > 1 || len(form) == 1 && !l.Knows(form[0]))
}

// inflectLike returns the words of one of the pattern's phrases, with the same form of a lemma for the made-up word.
func (p *pattern) inflectLike(phrase ccg.Phrase, lemma string) string {
	// The made-up word's participle is spelled like its past tense, so only the category tells them apart.
	category, _, _ := strings.Cut(phrase.Sense, " ")
	if participle := p.table.Participle(p.blank); isParticiple[category] && strings.Contains(phrase.Words, participle) {
		return strings.Replace(phrase.Words, participle, p.table.Participle(lemma), 1)
	}
	for _, change := range p.inflections {
		if form := change(p.table, p.blank); strings.Contains(phrase.Words, form) {
			return strings.Replace(phrase.Words, form, change(p.table, lemma), 1)
		}
	}
	return strings.Replace(phrase.Words, p.blank, lemma, 1)
}

var isParticiple = text.WordSet("PART CHA EFFP")

// longestEnding is the most letters that an inflection adds, as in "biggest".
const longestEnding = 4

// lemma returns the plain form of a phrase: one of which it is an inflection, or else the phrase itself.
func (p *pattern) lemma(phrase string) string {
	words := strings.Fields(phrase)
	for i, word := range words {
		stems := []string{text.Singular(word)}
		for cut := 1; cut <= longestEnding && cut < len(word)-1; cut++ {
			stem := word[:len(word)-cut]
			stems = append(stems, stem, stem+"e", stem+"y")
		}
		for _, stem := range stems {
			plain := strings.Join(slices.Concat(words[:i], []string{stem}, words[i+1:]), " ")
			gives := func(change inflection) bool { return change(p.table, plain) == phrase }
			if stem != word && text.IsWord(stem) && slices.ContainsFunc(p.inflections, gives) {
				return plain
			}
		}
	}
	return phrase
}
