package ccg

import (
	"fmt"
	"slices"
	"strings"
	"sync"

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
	words []string
	// stretches lets articles come between the words.
	stretches bool
	sense     *lateSense
	weight    float64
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

// Use adds a grammar. It must come before any sentence.
func (l *Lexicon) Use(g *Grammar) error {
	l.grammar = g
	for _, word := range g.Known {
		l.vocabulary[word] = true
	}
	if len(g.Lines) == 0 {
		return nil
	}
	l.shared = map[string][]*sharedEntry{}
	for _, line := range g.Lines {
		if err := l.useLine(line); err != nil {
			return fmt.Errorf("the grammar's line %q: %w", line, err)
		}
	}
	if err := l.orderRules(); err != nil {
		return err
	}
	senses := map[string]*lateSense{}
	for _, phrase := range g.Phrases {
		if senses[phrase.Sense] == nil {
			senses[phrase.Sense] = &lateSense{written: phrase.Sense}
		}
		l.share(&sharedEntry{words: l.bare(phrase.Words), stretches: true, sense: senses[phrase.Sense], weight: phrase.Weight})
	}
	numeral, err := l.uncheckedSense(numeralCategory, logic.Number(0))
	l.numerals = append(slices.Clip(l.numerals), numeral)
	return err
}

// HasGrammar reports whether the lexicon has a grammar's entries.
func (l *Lexicon) HasGrammar() bool { return l.shared != nil }

// bare splits a phrase, and drops its articles unless it has nothing else.
func (l *Lexicon) bare(phrase string) []string {
	words := l.Tokens(phrase)
	if len(words) == 1 {
		return words
	}
	return slices.DeleteFunc(words, IsArticle)
}

// IsArticle reports whether a word is one that people put in or leave out of a phrase at will.
func IsArticle(word string) bool {
	switch word {
	case "a", "an", "the", "its", "their":
		return true
	}
	return false
}

func (l *Lexicon) useLine(line string) error {
	line, weight, err := cutWeight(line)
	if err != nil {
		return err
	}
	pattern, written, isEntry := strings.Cut(line, ":=")
	if !isEntry {
		return l.useRule(line, weight)
	}
	phrases, err := Expand(pattern)
	sense := &lateSense{written: written}
	for _, phrase := range phrases {
		l.share(&sharedEntry{words: l.Tokens(phrase), sense: sense, weight: weight})
	}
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

// share indexes an entry, unless it has no words or is there already.
func (l *Lexicon) share(e *sharedEntry) {
	if len(e.words) == 0 {
		return
	}
	first := e.words[0]
	for _, other := range l.shared[first] {
		if other.sense == e.sense && slices.Equal(other.words, e.words) {
			return
		}
	}
	l.shared[first] = append(l.shared[first], e)
	for _, word := range e.words {
		l.vocabulary[word] = true
	}
}

func (l *Lexicon) readLate(late *lateSense) (*Sense, error) {
	late.once.Do(func() {
		category, form, err := l.splitSense(late.written)
		if err == nil {
			late.sense, err = l.uncheckedSense(category, form)
		}
		if err != nil {
			late.err = fmt.Errorf("the grammar's sense %q: %w", strings.TrimSpace(late.written), err)
		}
	})
	return late.sense, late.err
}

// Shared reads all of the grammar's entries and rules, for those who list or check them.
func (l *Lexicon) Shared() ([]*Entry, error) {
	entries := slices.Clone(l.sharedRules)
	for _, first := range l.Vocabulary() {
		for _, e := range l.shared[first] {
			sense, err := l.readLate(e.sense)
			if err != nil {
				return nil, err
			}
			entries = append(entries, newEntry(e.words, sense, e.weight))
		}
	}
	return entries, nil
}

// findShared adds a match for each of the grammar's entries that begins at a token.
func (l *Lexicon) findShared(s *Sentence, start int) error {
	for _, e := range l.shared[s.Tokens[start]] {
		end := s.spell(e, start)
		if end < 0 {
			continue
		}
		sense, err := l.readLate(e.sense)
		if err != nil {
			return err
		}
		entry := newEntry(e.words, sense, e.weight)
		s.Matches = append(s.Matches, Match{Start: start, End: end, Entry: entry, Meaning: sense.Form})
	}
	return nil
}

// spell returns where an entry ends if the tokens spell it from start on, or -1. Filler may come between its words.
func (s *Sentence) spell(e *sharedEntry, start int) (end int) {
	end = start
	for _, word := range e.words {
		for end < len(s.Tokens) && s.Tokens[end] != word && (s.Filler[end] || e.stretches && IsArticle(s.Tokens[end])) {
			end++
		}
		if end == len(s.Tokens) || s.Tokens[end] != word {
			return -1
		}
		end++
	}
	return end
}
