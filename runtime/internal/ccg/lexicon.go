// Package ccg parses questions to logical forms with a combinatory categorial
// grammar.
//
// The chart has a cell per span and category. A CKY pass finds each cell's best
// score without building any form. The beam's parses are then drawn from the
// root, best first, and a cell works out its next parse only when its parent
// asks. Parses with the same form and head are packed into one item, so an
// inside-outside pass sums out syntax and gives the gradient.
package ccg

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Sense is a category with a form.
type Sense struct {
	Category *Category
	Form     *logic.Term
	// Text is the sense as a lexicon has it.
	Text string

	name, predicate     *weights.Name
	template, constants *weights.Name
	slots               []slot // in the order that arguments are taken
}

// slot is an argument that a sense waits for.
type slot struct {
	dependency, distance *weights.Name
	passes               bool
}

// Entry gives some words a sense. With From, it is a unary rule instead.
type Entry struct {
	Words []string
	From  *Category
	*Sense
	// Weight adds to what training learns.
	Weight float64
	name   *weights.Name
}

// Lexicon is a grammar. Once complete it may be shared between goroutines.
type Lexicon struct {
	// Entries has the rules too, in the order that they were added.
	Entries []*Entry

	signature  *logic.Signature
	language   *vm.Language
	categories *categories
	senses     map[string]*Sense
	known      map[[2]uint64]*Entry
	byFirst    map[string][]*Entry
	vocabulary map[string]bool
	rules      []*Entry
	mentions   []*Sense
	numerals   []*Sense
	spelling   speller
}

func emptyLexicon(signature *logic.Signature, language *vm.Language, known *categories) *Lexicon {
	return &Lexicon{
		signature: signature, language: language, categories: known,
		senses: map[string]*Sense{}, known: map[[2]uint64]*Entry{}, byFirst: map[string][]*Entry{}, vocabulary: map[string]bool{},
	}
}

// NewLexicon returns a grammar with only the theory's mentions.
func NewLexicon(signature *logic.Signature, language *vm.Language) (*Lexicon, error) {
	l := emptyLexicon(signature, language, &categories{byText: map[string]*Category{}})
	for _, mention := range language.Mentions {
		form, err := signature.Parse(mention.Form)
		if err != nil {
			return nil, err
		}
		named := logic.Apply(form, logic.Text("NAME"))
		if named == nil {
			return nil, errors.New("a mention's form must be a function of the entity's name")
		}
		sense, err := l.sense(mention.Category, named)
		if err != nil {
			return nil, err
		}
		template := *sense
		template.Form = form
		l.mentions = append(l.mentions, &template)
	}
	for _, category := range language.Categories {
		if category.Type.Is(logic.KindInt, logic.KindFloat) {
			// All numbers share the features of this one.
			sense, err := l.sense(category.Name, logic.Number(0))
			if err != nil {
				return nil, err
			}
			l.numerals = append(l.numerals, sense)
		}
	}
	return l, nil
}

// ReadLexicon returns a grammar with the theory's mentions and the entries of sources.
func ReadLexicon(theory *vm.Theory, sources []vm.Source) (*Lexicon, error) {
	l, err := NewLexicon(theory.Signature, &theory.Language)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		err = errors.Join(err, l.Read(source))
	}
	return l, err
}

// Only returns a lexicon with the same mentions and some of the entries, but no rules.
func (l *Lexicon) Only(keep func(*Entry) bool) *Lexicon {
	only := emptyLexicon(l.signature, l.language, l.categories)
	only.mentions, only.numerals = l.mentions, l.numerals
	for _, e := range l.Entries {
		if e.From == nil && keep(e) {
			only.add(e)
		}
	}
	return only
}

// Fault is an error in a line of a lexicon.
type Fault struct {
	files.Line
	// Column counts characters of the trimmed line, from 1.
	Column  int
	Message string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.Place(), f.Column, f.Message) }

// newFault points into the line's form if err has a place there.
func newFault(line files.Line, err error) *Fault {
	within := (*logic.Error)(nil)
	if !errors.As(err, &within) {
		return &Fault{line, 1, err.Error()}
	}
	_, form, _ := strings.Cut(strings.Replace(line.Text, ":=", "==", 1), ":")
	before := line.Text[:len(line.Text)-len(strings.TrimSpace(form))]
	return &Fault{line, utf8.RuneCountInString(before) + within.Column, within.Message}
}

// Read adds the lines of a lexicon file. It goes on past a faulty line, and
// joins a *Fault for each.
func (l *Lexicon) Read(source vm.Source) error {
	var faults []error
	err := files.EachLine(source.Name, strings.NewReader(norm.NFC.String(source.Text)), func(line files.Line) error {
		if err := l.readLine(line.Text); err != nil {
			faults = append(faults, newFault(line, err))
		}
		return nil
	})
	return errors.Join(append(faults, err)...)
}

var weightSuffix = regexp.MustCompile(`^@\s*([^\s'"#]*)\s*(#.*)?$`)

func (l *Lexicon) readLine(line string) (err error) {
	weight := 0.0
	if at := strings.LastIndex(line, " @"); at >= 0 {
		if found := weightSuffix.FindStringSubmatch(line[at+1:]); found != nil && !strings.Contains(line[:at], " #") {
			if weight, err = strconv.ParseFloat(found[1], 64); err != nil || math.IsNaN(weight) || math.Abs(weight) > 1e9 {
				return fmt.Errorf("the weight %q is not a number", found[1])
			}
			line = line[:at]
		}
	}
	left, rest, isEntry := strings.Cut(line, ":=")
	if !isEntry {
		left, rest, _ = strings.Cut(line, "=>")
	}
	sense := l.senses[rest]
	if sense == nil {
		if sense, err = l.readSense(rest, isEntry); err != nil {
			return err
		}
	}
	if !isEntry {
		return l.addRule(left, sense, weight)
	}
	l.senses[rest] = sense
	phrases, err := expand(left)
	for _, phrase := range phrases {
		words := l.Tokens(phrase)
		if len(words) == 0 {
			return errors.New("an entry needs at least one word before :=")
		}
		l.add(&Entry{Words: words, Sense: sense, Weight: weight})
	}
	return err
}

func (l *Lexicon) readSense(written string, isEntry bool) (*Sense, error) {
	category, source, ok := strings.Cut(written, ":")
	if !ok {
		return nil, errors.New("expected WORDS := CATEGORY : FORM, or a unary rule CATEGORY => CATEGORY : FORM")
	}
	form, err := l.signature.Parse(source)
	if err != nil {
		return nil, err
	}
	if isEntry {
		return l.sense(category, form)
	}
	return l.uncheckedSense(category, form)
}

const maxPhrases = 10_000

// expand lists the phrases of a pattern such as "eat | (feed | prey) on".
func expand(pattern string) ([]string, error) {
	closing := strings.IndexByte(pattern, ')')
	if !strings.ContainsAny(pattern, "()") {
		return strings.Split(pattern, "|"), nil
	}
	opening := strings.LastIndexByte(pattern[:max(closing, 0)], '(')
	if opening < 0 {
		return nil, errors.New("the words have unbalanced parentheses")
	}
	if bar := topLevelBar(pattern); bar >= 0 {
		return expandAll(pattern[:bar], pattern[bar+1:])
	}
	var variants []string
	for choice := range strings.SplitSeq(pattern[opening+1:closing], "|") {
		variants = append(variants, pattern[:opening]+strings.TrimSpace(choice)+pattern[closing+1:])
	}
	return expandAll(variants...)
}

func topLevelBar(pattern string) int {
	depth := 0
	return strings.IndexFunc(pattern, func(c rune) bool {
		depth += strings.Count("(", string(c)) - strings.Count(")", string(c))
		return c == '|' && depth == 0
	})
}

func expandAll(patterns ...string) (phrases []string, err error) {
	for _, pattern := range patterns {
		more, err := expand(pattern)
		if err != nil {
			return nil, err
		}
		if phrases = append(phrases, more...); len(phrases) > maxPhrases {
			return nil, fmt.Errorf("the words stand for more than %d phrases; split the line", maxPhrases)
		}
	}
	return phrases, nil
}

// Tokens splits text as the lexicon's words are split.
func (l *Lexicon) Tokens(s string) []string {
	if l.language.FoldPlurals {
		return text.Singulars(text.Tokens(s))
	}
	return text.Tokens(s)
}

// Add adds an entry, unless the lexicon has it.
func (l *Lexicon) Add(words []string, category string, form *logic.Term, weight float64) error {
	sense, err := l.sense(category, form)
	if err == nil {
		l.add(&Entry{Words: words, Sense: sense, Weight: weight})
	}
	return err
}

func (l *Lexicon) add(e *Entry) bool {
	if e.From == nil {
		e.name = weights.NewName(strings.Join(e.Words, " "))
	}
	key := [2]uint64{e.name.Hash, e.Sense.name.Hash}
	if l.known[key] != nil {
		return false
	}
	l.known[key], l.Entries = e, append(l.Entries, e)
	for i, word := range e.Words {
		if l.vocabulary[word] = true; i == 0 {
			l.byFirst[word] = append(l.byFirst[word], e)
		}
	}
	return true
}

func (l *Lexicon) addRule(from string, sense *Sense, weight float64) error {
	input, err := l.categories.parse(from)
	if err != nil {
		return err
	}
	if err := l.checkType(sense.Form, l.categories.function(sense.Category, '/', input.Category)); err != nil {
		return err
	}
	rule := &Entry{From: input.Category, Sense: sense, Weight: weight, name: weights.NewName(input.text + " =>")}
	if l.add(rule) {
		l.rules = append(l.rules, rule)
		l.categories.addUnraised(input.Category)
	}
	return nil
}

func (l *Lexicon) checkType(form *logic.Term, c *Category) error {
	if _, err := logic.Fragment(form, typeOf(c, l.language.Categories)); err != nil {
		return fmt.Errorf("the form does not fit the category %s: %w", c, err)
	}
	return nil
}

func (l *Lexicon) sense(category string, form *logic.Term) (*Sense, error) {
	key := "\x00" + category + strconv.FormatUint(form.Hash, 36)
	if s := l.senses[key]; s != nil {
		return s, nil
	}
	s, err := l.uncheckedSense(category, form)
	if err == nil {
		err = l.checkType(form, s.Category)
	}
	if err != nil {
		return nil, err
	}
	l.senses[key] = s
	return s, nil
}

func (l *Lexicon) uncheckedSense(category string, form *logic.Term) (*Sense, error) {
	m, err := l.categories.parse(category)
	if err != nil {
		return nil, err
	}
	markup, written := strings.Contains(category, "{"), m.text
	if markup {
		written = strings.Join(strings.Fields(category), "")
	}
	s, factors := &Sense{Category: m.Category, Form: form, predicate: weights.NewName(form.String())}, Factor(form)
	s.Text = written + " : " + s.predicate.Text
	s.name, s.constants = weights.NewName(s.Text), weights.NewName(factors.Constants())
	s.template = weights.NewName(written + " : " + factors.Template.String())
	for ; m.Slash != 0; m = m.result {
		argument := fmt.Sprintf("%d of %s", len(s.slots)+1, s.Text)
		s.slots = append(s.slots, slot{weights.NewName("argument " + argument), weights.NewName("distance to argument " + argument), m.passes(markup)})
	}
	return s, nil
}

// Line writes an entry as Read takes it, with the given weight.
func (e *Entry) Line(weight float64) string {
	line := e.name.Text + " := " + e.Text
	if e.From != nil {
		line = e.name.Text + " " + e.Text
	}
	if weight != 0 {
		line += " @ " + strconv.FormatFloat(weight, 'g', -1, 64)
	}
	return line
}

// String writes the whole lexicon as Read takes it.
func (l *Lexicon) String() string {
	var b strings.Builder
	for _, e := range l.Entries {
		b.WriteString(e.Line(e.Weight) + "\n")
	}
	return b.String()
}

// Vocabulary lists the words of all entries.
func (l *Lexicon) Vocabulary() []string { return slices.Sorted(maps.Keys(l.vocabulary)) }

// isRoot reports whether a parse may have this category.
func (l *Lexicon) isRoot(c *Category) bool {
	if c.raised != nil || slices.Contains(l.language.Roots, c.text) {
		return c.raised == nil
	}
	declared := slices.ContainsFunc(l.language.Categories, func(atom logic.Field) bool { return atom.Name == c.text })
	return c.Slash == 0 && (len(l.language.Roots) == 0 || !declared && len(l.language.Categories) > 0)
}
