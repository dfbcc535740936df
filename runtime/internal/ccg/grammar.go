package ccg

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Grammar is the part of a lexicon that no model stores, since it follows from the theory.
type Grammar struct {
	// Lines are entries and rules, as in a lexicon file. A rule may take another's result, but never its own.
	Lines []string
	// Phrases are entries for a theory's own words. Articles may come between their words.
	Phrases []Phrase
	// IsPart reports whether an atomic category is the grammar's own, and so never a whole question.
	IsPart func(category string) bool
	// Known has words that are spelled right, although no entry has them.
	Known []string
	// Annotate marks what a sentence may skip. It sees the names and numbers, but no entry yet.
	Annotate func(*Lexicon, *Sentence)
	// Sift drops the matches of entries that the rest of a sentence rules out.
	Sift func(*Sentence)
	// Finish tidies the form of a whole parse, or returns nil if it asks nothing.
	Finish func(*logic.Term) *logic.Term
}

// Phrase is an entry whose sense is still text.
type Phrase struct {
	Words, Sense string
	Weight       float64
}

// sharedEntry is an entry of the grammar. A question uses few of them, so each is read only when it is first met.
type sharedEntry struct {
	wording Wording
	// pattern is the wording as a line has it.
	pattern string
	// phrase is empty for a line of the closed classes, whose phrases all share their weights.
	phrase string
	sense  *lateSense
	weight float64
	entry  atomic.Pointer[Entry]
}

// lateSense is a sense that is read at its first use, by whichever goroutine gets there.
type lateSense struct {
	written string
	once    sync.Once
	sense   *Sense
	err     error
}

// numeralCategory is what the grammar calls a number as it is written.
const numeralCategory = "NUMERAL"

// Index is a grammar with its entries ready to look up. Making one needs no lexicon, so it can be done while that is
// being read.
type Index struct {
	*Grammar
	language *vm.Language
	byFirst  map[string][]*sharedEntry
	words    map[string]bool
	rules    []sharedRule
}

// sharedRule is a rule of the grammar, as it is written.
type sharedRule struct {
	line   string
	weight float64
}

// Index readies the grammar for one lexicon of a language.
func (g *Grammar) Index(language *vm.Language) (*Index, error) {
	x := &Index{Grammar: g, language: language, words: make(map[string]bool, len(g.Known)+len(g.Lines))}
	for _, word := range g.Known {
		x.words[word] = true
	}
	if len(g.Lines) == 0 {
		return x, nil
	}
	x.byFirst = map[string][]*sharedEntry{}
	for _, line := range g.Lines {
		if err := x.addLine(line); err != nil {
			return nil, fmt.Errorf("the grammar's line %q: %w", line, err)
		}
	}
	senses := map[string]*lateSense{}
	for _, phrase := range g.Phrases {
		if senses[phrase.Sense] == nil {
			senses[phrase.Sense] = &lateSense{written: phrase.Sense}
		}
		x.addPhrase(phrase, senses[phrase.Sense])
	}
	return x, nil
}

// Use adds a grammar. It must come before any sentence.
func (l *Lexicon) Use(x *Index) error {
	l.grammar, l.shared, l.sharedWords = x.Grammar, x.byFirst, x.words
	if !l.HasGrammar() {
		return nil
	}
	for _, rule := range x.rules {
		if err := l.useRule(rule.line, rule.weight); err != nil {
			return fmt.Errorf("the grammar's line %q: %w", rule.line, err)
		}
	}
	if err := l.orderRules(); err != nil {
		return err
	}
	numeral, err := l.uncheckedSense(numeralCategory, logic.Number(0))
	l.numerals = append(slices.Clip(l.numerals), numeral)
	return err
}

// HasGrammar reports whether the lexicon has a grammar's entries.
func (l *Lexicon) HasGrammar() bool { return l.shared != nil }

// addPhrase drops a phrase's articles, unless it has nothing else. Two forms of a word may then be one entry.
func (x *Index) addPhrase(phrase Phrase, sense *lateSense) {
	words := x.language.Tokens(phrase.Words)
	if len(words) > 1 {
		words = slices.DeleteFunc(words, IsArticle)
	}
	if len(words) == 0 {
		return
	}
	joined := strings.Join(words, " ")
	isRepeat := func(other *sharedEntry) bool { return other.sense == sense && other.phrase == joined }
	if slices.ContainsFunc(x.byFirst[words[0]], isRepeat) {
		return
	}
	steps := make([]step, len(words))
	for i, word := range words {
		steps[i].token = word
	}
	x.add(&sharedEntry{wording: Wording{{steps: steps}}, phrase: joined, sense: sense, weight: phrase.Weight})
}

// IsArticle reports whether a word is one that people put in or leave out of a phrase at will.
func IsArticle(word string) bool {
	switch word {
	case "a", "an", "the", "its", "their":
		return true
	}
	return false
}

func (x *Index) addLine(line string) error {
	line, weight, err := cutWeight(line)
	if err != nil {
		return err
	}
	pattern, written, isEntry := strings.Cut(line, ":=")
	if !isEntry {
		x.rules = append(x.rules, sharedRule{line: line, weight: weight})
		return nil
	}
	wording, err := ReadWording(pattern, x.language.FoldPlurals)
	x.add(&sharedEntry{wording: wording, pattern: pattern, sense: &lateSense{written: written}, weight: weight})
	return err
}

func (l *Lexicon) useRule(line string, weight float64) error {
	from, written, _ := strings.Cut(line, "=>")
	input, err := l.categories.parse(from)
	if err != nil {
		return err
	}
	sense, err := l.readLate(&lateSense{written: written})
	if err != nil {
		return err
	}
	rule := newRule(input.Category, sense, weight)
	rule.chains = true
	l.sharedRules = append(l.sharedRules, rule)
	return nil
}

// orderRules puts each of the grammar's rules after all that make its input.
func (l *Lexicon) orderRules() error {
	left := l.sharedRules
	l.sharedRules = nil
	for len(left) > 0 {
		made := map[*Category]bool{}
		for _, rule := range left {
			made[rule.Category] = true
		}
		var waiting []*Entry
		for _, rule := range left {
			if made[rule.From] {
				waiting = append(waiting, rule)
			} else {
				l.sharedRules = append(l.sharedRules, rule)
			}
		}
		if len(waiting) == len(left) {
			return fmt.Errorf("the grammar's rules lead in a circle, from %s", left[0].From)
		}
		left = waiting
	}
	return nil
}

// add indexes an entry by the words that it can begin with.
func (x *Index) add(e *sharedEntry) {
	e.wording.EachFirst(func(first string) {
		entries := x.byFirst[first]
		if len(entries) == 0 || entries[len(entries)-1] != e {
			x.byFirst[first] = append(entries, e)
		}
	})
	e.wording.EachWord(func(word string) { x.words[word] = true })
}

// readLate reads a sense's category. Its form waits longer still, until some parse is built of it.
func (l *Lexicon) readLate(late *lateSense) (*Sense, error) {
	late.once.Do(func() {
		category, source, _ := strings.Cut(late.written, ":")
		source = strings.TrimSpace(source)
		late.sense, late.err = l.newSense(category, source)
		if late.err != nil {
			late.err = fmt.Errorf("the grammar's sense %q: %w", late.written, late.err)
			return
		}
		late.sense.lateForm = sync.OnceValues(func() (*logic.Term, error) { return l.signature.Parse(source) })
	})
	return late.sense, late.err
}

// CheckGrammar reads all of the grammar's forms, and types them against their categories.
func (l *Lexicon) CheckGrammar() error {
	var faults []error
	check := func(s *Sense, category *Category) {
		form, err := s.lateForm()
		if err == nil {
			_, err = logic.Fragment(form, typeOf(category, l.language.Categories))
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", s.Text, err))
		}
	}
	for _, rule := range l.sharedRules {
		check(rule.Sense, l.categories.function(rule.Category, '/', rule.From))
	}
	checked := map[*lateSense]bool{}
	for _, first := range l.Vocabulary() {
		for _, e := range l.shared[first] {
			sense, err := l.readLate(e.sense)
			if err != nil {
				return err
			}
			if !checked[e.sense] {
				check(sense, sense.Category)
			}
			checked[e.sense] = true
		}
	}
	return errors.Join(faults...)
}

// closedClass stands for the words of a closed-class line in features.
var closedClass = weights.NewName("a word of the grammar")

// sharedFinder matches the grammar's entries in one sentence.
type sharedFinder struct {
	matcher
	// loose marks the tokens that are filler or articles.
	loose []bool
}

func newSharedFinder(s *Sentence) *sharedFinder {
	f := &sharedFinder{matcher: matcher{tokens: s.Tokens}, loose: slices.Clone(s.Filler)}
	for i, token := range s.Tokens {
		f.loose[i] = f.loose[i] || IsArticle(token)
	}
	return f
}

// findShared adds a match for each of the grammar's entries that begins at a token.
// Filler may come between an entry's words, and so may articles in a theory's own phrases.
func (l *Lexicon) findShared(s *Sentence, start int, f *sharedFinder) error {
	f.start = start
	var last *sharedEntry
	var ends []int
	for _, e := range l.shared[s.Tokens[start]] {
		// A word's senses come together.
		if last == nil || e.pattern != last.pattern || e.phrase != last.phrase {
			f.passes = s.Filler
			if e.phrase != "" {
				f.passes = f.loose
			}
			ends = f.ends(e.wording)
		}
		last = e
		for _, end := range ends {
			entry, err := l.readShared(e)
			if err != nil {
				return err
			}
			s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: entry})
		}
	}
	return nil
}

// readShared returns the entry that all of e's matches have. It has no Words, since those differ among them.
func (l *Lexicon) readShared(e *sharedEntry) (*Entry, error) {
	if entry := e.entry.Load(); entry != nil {
		return entry, nil
	}
	sense, err := l.readLate(e.sense)
	if err != nil {
		return nil, err
	}
	entry := &Entry{Sense: sense, Weight: e.weight, name: closedClass}
	if e.phrase != "" {
		entry.name = weights.NewName(e.phrase)
	}
	e.entry.Store(entry)
	return entry, nil
}
