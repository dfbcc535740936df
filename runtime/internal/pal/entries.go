package pal

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/logic"
)

// atomFor names the category of a complete constituent of this type. If categories has no name
// for it, it makes one from the type's spelling, such as FuncEntityBool.
func atomFor(t *logic.Type, categories map[string]string) string {
	if name, ok := categories[t.String()]; ok {
		return name
	}
	words := strings.FieldsFunc(t.String(), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	for i, word := range words {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		words[i] = string(letters)
	}
	return strings.Join(words, "")
}

// category spells the CCG category of a word with this role.
func (r role) category(categories map[string]string) string {
	category := atomFor(r.result, categories)
	for _, a := range r.spine {
		slash := "/"
		if a.kind == backward {
			slash = `\`
		}
		category += slash + atomFor(a.argument, categories)
	}
	return category
}

// factor is one half of an entry. A lexeme is a word with the constants of its form, and a
// template is a category with the rest of the form.
type factor struct {
	text string // the word or the category
	ccg.Factors
	count int
}

// factorTally counts distinct factors, and keeps them in the order that they first come.
type factorTally struct {
	byKey map[string]*factor
	all   []*factor
}

// count notes a use of the factor with this text and this spelling of its half of the form.
func (t *factorTally) count(text, half string, factors ccg.Factors) *factor {
	key := text + " " + half
	f, known := t.byKey[key]
	if !known {
		f = &factor{text: text, Factors: factors}
		t.byKey[key] = f
		t.all = append(t.all, f)
	}
	f.count++
	return f
}

// pairing is a lexeme with a template, which make an entry.
type pairing struct{ lexeme, template *factor }

// An entry starts with a weight for how often its lexeme and its template were seen, and less if never together.
const (
	lexemeGain   = 0.3
	templateGain = 0.2
	unseenCost   = 1.0
)

// entries pairs each lexeme of the best trees with every template that takes its kinds of constant.
func (l *learner) entries(categories map[string]string) (entries []Entry) {
	lexemes, templates, seen := l.factorBestTrees(categories)
	byKinds := map[string][]*factor{}
	for _, template := range templates {
		kinds := template.Kinds()
		byKinds[kinds] = append(byKinds[kinds], template)
	}
	for _, lexeme := range lexemes {
		for _, template := range byKinds[lexeme.Kinds()] {
			perExample := float64(template.count) / float64(len(l.grammars))
			weight := lexemeGain*math.Log(float64(lexeme.count)) + templateGain*math.Log(perExample)
			if !seen[pairing{lexeme: lexeme, template: template}] {
				if len(lexeme.Symbols) == 0 || hasLiteral(template.Template) {
					continue // such a template carries meaning of its own, which another word need not have
				}
				weight -= unseenCost
			}
			entries = append(entries, Entry{
				Word:     lexeme.text,
				Category: template.text,
				Form:     template.Fill(lexeme.Symbols),
				Weight:   math.Round(100*weight) / 100,
			})
		}
	}
	return slices.Clip(entries)
}

// factorBestTrees counts the lexemes and templates of each example's best tree, and notes which came together.
func (l *learner) factorBestTrees(categories map[string]string) (lexemes, templates []*factor, seen map[pairing]bool) {
	best := make([][]leaf, len(l.grammars))
	l.eachChart(func(i int, c *chart) { best[i] = c.bestLeaves() })
	lexemeTally := factorTally{byKey: map[string]*factor{}}
	templateTally := factorTally{byKey: map[string]*factor{}}
	seen = map[pairing]bool{}
	for i, g := range l.grammars {
		for _, leaf := range best[i] {
			word := l.vocabulary[g.words[leaf.position]]
			factors := ccg.Factor(leaf.term)
			lexeme := lexemeTally.count(word, factors.Constants(), factors)
			template := templateTally.count(leaf.category(categories), factors.Template.String(), factors)
			seen[pairing{lexeme: lexeme, template: template}] = true
		}
	}
	return lexemeTally.all, templateTally.all, seen
}

// hasLiteral reports whether a template has a literal, or a built-in other than exists.
func hasLiteral(template *logic.Term) (found bool) {
	eachConstant(template, func(t *logic.Term) {
		isBuiltin := t.Const != nil && t.Const.Builtin
		if isAtom(t) || isBuiltin && t.Const != logic.Exists {
			found = true
		}
	})
	return found
}
