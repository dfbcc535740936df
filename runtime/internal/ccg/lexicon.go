package ccg

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Entry gives some words a sense. With From, it is a unary rule instead.
type Entry struct {
	// Words is nil for the grammar's entries.
	Words []string
	// From is the category that a unary rule takes.
	From *Category
	*Sense
	// Weight adds to what training learns.
	Weight float64
	// Guess marks an entry that is too loose for a strict sentence.
	Guess bool
	// chains lets a rule take the result of an earlier one.
	chains bool
	name   *weights.Name // stands for Words or From in features
}

// Lexicon is a grammar. Once complete it may be shared between goroutines.
type Lexicon struct {
	// Entries has the rules too, in the order that they were added.
	// The grammar's are not among them.
	Entries []*Entry
	// Spare has the words that right parses skipped in training. It is nil if there has been none.
	Spare map[string]bool
	// Gleaned says that words were learned from answers. Their entries work within the grammar, as declared words do.
	Gleaned bool

	grammar     *Grammar
	shared      map[string][]*sharedEntry // the grammar's entries, by their first word
	sharedWords map[string]bool
	sharedRules []*Entry
	hasGuesses  bool

	signature  *logic.Signature
	language   *vm.Language
	categories *categories

	rules    []*Entry
	mentions []*Sense // one for each of the language's; the form is a function of the name
	numerals []*Sense // one for each numeric category

	classes classIndexes

	known      map[entryKey]bool
	byFirst    map[string][]*Entry // by their first word
	vocabulary map[string]bool
	speller    func() *text.Speller // made at first use, when the vocabulary is complete

	// Many entries share a sense, which is parsed and checked only once.
	sensesByText map[string]*Sense
	sensesByForm map[senseKey]*Sense
}

// entryKey identifies an entry by the hashes of its names.
type entryKey struct{ words, sense uint64 }

func emptyLexicon(signature *logic.Signature, language *vm.Language, known *categories) *Lexicon {
	l := &Lexicon{
		signature:    signature,
		language:     language,
		categories:   known,
		known:        map[entryKey]bool{},
		byFirst:      map[string][]*Entry{},
		vocabulary:   map[string]bool{},
		sensesByText: map[string]*Sense{},
		sensesByForm: map[senseKey]*Sense{},
	}
	l.speller = sync.OnceValue(func() *text.Speller { return text.NewSpeller(l.Vocabulary()) })
	return l
}

// NewLexicon returns a grammar with only the theory's mentions and numbers.
func NewLexicon(signature *logic.Signature, language *vm.Language) (*Lexicon, error) {
	l := emptyLexicon(signature, language, &categories{byText: map[string]*Category{}})
	for _, mention := range language.Mentions {
		sense, err := l.mentionSense(mention.Category, mention.Form)
		if err != nil {
			return nil, err
		}
		l.mentions = append(l.mentions, sense)
	}
	for _, category := range language.Categories {
		if !category.Type.IsNumber() {
			continue
		}
		// All numbers share the features of this one.
		sense, err := l.sense(category.Name, logic.Number(0))
		if err != nil {
			return nil, err
		}
		l.numerals = append(l.numerals, sense)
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

// Only returns a lexicon with the same mentions and some of the entries, but no rules and no grammar.
func (l *Lexicon) Only(keep func(*Entry) bool) *Lexicon {
	only := emptyLexicon(l.signature, l.language, l.categories)
	only.mentions = l.mentions
	only.numerals = slices.DeleteFunc(slices.Clone(l.numerals), func(s *Sense) bool {
		return s.Category.text == numeralCategory
	})
	for _, e := range l.Entries {
		if e.From == nil && keep(e) {
			only.add(e)
		}
	}
	return only
}

// Tokens splits text as the lexicon's words are split.
func (l *Lexicon) Tokens(s string) []string { return l.language.Tokens(s) }

// Vocabulary lists the words of all entries, sorted.
func (l *Lexicon) Vocabulary() []string {
	words := slices.AppendSeq(slices.Collect(maps.Keys(l.vocabulary)), maps.Keys(l.sharedWords))
	slices.Sort(words)
	return slices.Compact(words)
}

// Knows reports whether a token is a word of some entry, or one that the grammar may skip.
func (l *Lexicon) Knows(token string) bool { return l.sharedWords[token] || l.vocabulary[token] }

// Add adds an entry, unless the lexicon has it.
func (l *Lexicon) Add(words []string, category string, form *logic.Term, weight float64) error {
	sense, err := l.sense(category, form)
	if err != nil {
		return err
	}
	l.add(newEntry(words, sense, weight))
	return nil
}

func newEntry(words []string, sense *Sense, weight float64) *Entry {
	return &Entry{Words: words, Sense: sense, Weight: weight, name: weights.NewName(strings.Join(words, " "))}
}

func newRule(from *Category, sense *Sense, weight float64) *Entry {
	return &Entry{From: from, Sense: sense, Weight: weight, name: weights.NewName(from.text + " =>")}
}

// add indexes an entry or a rule, and reports whether it is new.
func (l *Lexicon) add(e *Entry) bool {
	key := entryKey{words: e.name.Hash, sense: e.Sense.name.Hash}
	if l.known[key] {
		return false
	}
	l.known[key] = true
	l.hasGuesses = l.hasGuesses || e.Guess
	l.Entries = append(l.Entries, e)
	for _, word := range e.Words {
		l.vocabulary[word] = true
	}
	if len(e.Words) > 0 {
		first := e.Words[0]
		l.byFirst[first] = append(l.byFirst[first], e)
	}
	return true
}

// addRule adds a unary rule, whose form must be a function from the meaning of from.
func (l *Lexicon) addRule(from string, sense *Sense, weight float64, guess bool) error {
	input, err := l.categories.parse(from)
	if err != nil {
		return err
	}
	if err := l.checkType(sense.Form, l.categories.function(sense.Category, '/', input.Category)); err != nil {
		return err
	}
	rule := newRule(input.Category, sense, weight)
	rule.Guess = guess
	if l.add(rule) {
		l.rules = append(l.rules, rule)
		l.categories.addUnraised(input.Category)
	}
	return nil
}

// isRoot reports whether a whole parse may have this category.
func (l *Lexicon) isRoot(c *Category) bool {
	roots, atoms := l.language.Roots, l.language.Categories
	switch {
	case c.twinOf != nil:
		return false // its parses are all in its twin's cell too
	case slices.Contains(roots, c.text), l.HasGrammar() && c.text == "S":
		return true
	case c.Slash != 0, l.HasGrammar() && l.grammar.IsPart(c.text):
		return false
	case len(roots) == 0:
		return true
	}
	// A theory that declares its atoms cannot list those that lexicon learning makes up.
	declared := slices.ContainsFunc(atoms, func(atom logic.Field) bool { return atom.Name == c.text })
	return len(atoms) > 0 && !declared
}
