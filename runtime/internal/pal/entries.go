package pal

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/logic"
)

// Entry is a learned lexicon entry.
type Entry struct {
	Word, Category string
	Form           *logic.Term
	// Weight is a starting point for the parser: higher for what was seen more.
	Weight float64
}

// atom names the category of a complete constituent of this type.
func atom(t *logic.Type, categories map[string]string) string {
	if name, ok := categories[t.String()]; ok {
		return name
	}
	words := strings.FieldsFunc(t.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	for i, word := range words {
		letters := []rune(word)
		words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return strings.Join(words, "")
}

func (l leaf) category(categories map[string]string) string {
	category := atom(l.result, categories)
	for _, a := range l.spine {
		category += map[int]string{forward: "/", backward: `\`}[a.kind] + atom(a.argument, categories)
	}
	return category
}

type lexeme struct {
	word string
	ccg.Factors
	count int
}

type template struct {
	category string
	ccg.Factors
	count int
}

// tally counts distinct things, in the order that they first come.
type tally[T any] struct {
	index map[string]*T
	items []*T
}

func (t *tally[T]) get(key string, first T) *T {
	if t.index == nil {
		t.index = map[string]*T{}
	}
	if t.index[key] == nil {
		t.index[key], t.items = &first, append(t.items, &first)
	}
	return t.index[key]
}

// An entry starts with a weight for how often its lexeme and its template were seen, and less if never together.
const unseenPair, seenGain, templateGain = -1.0, 0.3, 0.2

// entries pairs each lexeme of the best trees with every template that takes its kinds of constant.
func (l *learner) entries(categories map[string]string) (entries []Entry) {
	best := make([][]leaf, len(l.grammars))
	l.eachChart(func(i int, c *chart) { best[i] = c.bestLeaves() })
	var lexemes tally[lexeme]
	var templates tally[template]
	seen := map[*lexeme]map[*template]int{}
	for i, leaves := range best {
		for _, leaf := range leaves {
			word, category, factors := l.vocabulary[l.grammars[i].words[leaf.position]], leaf.category(categories), ccg.Factor(leaf.term)
			x := lexemes.get(word+" "+factors.Constants(), lexeme{word: word, Factors: factors})
			t := templates.get(category+" "+factors.Template.String(), template{category: category, Factors: factors})
			if x.count, t.count = x.count+1, t.count+1; seen[x] == nil {
				seen[x] = map[*template]int{}
			}
			seen[x][t]++
		}
	}
	byKinds := map[string][]*template{}
	for _, t := range templates.items {
		byKinds[t.Kinds()] = append(byKinds[t.Kinds()], t)
	}
	for _, x := range lexemes.items {
		for _, t := range byKinds[x.Kinds()] {
			weight := seenGain*math.Log(float64(x.count)) + templateGain*math.Log(float64(t.count)/float64(len(l.grammars)))
			if seen[x][t] == 0 {
				if weight += unseenPair; len(x.Symbols) == 0 || hasLiteral(t.Template) {
					continue // such a template carries meaning of its own, which another word need not have
				}
			}
			entries = append(entries, Entry{x.word, t.category, t.Fill(x.Symbols), math.Round(100*weight) / 100})
		}
	}
	return slices.Clip(entries)
}

// hasLiteral reports whether a template has a literal, or a built-in other than exists.
func hasLiteral(t *logic.Term) (found bool) {
	eachConstant(t, func(t *logic.Term) {
		found = found || isAtom(t) || t.Const != nil && t.Const.Builtin && t.Const != logic.Exists
	})
	return found
}
