// Package answer picks among a question's options, given a distribution over denotations.
//
// Each option is read once for what it mentions: entities, enum values and
// function names, numbers, yes or no, or other options. An option then scores
// by the share of its mentions that a denotation bears out, or else by the
// plain count that the paper describes. Each denotation votes, with its
// probability, for the options that score best. A Mixer then joins the votes
// with a prior from the options' text. Options that are whole statements can
// instead share the vote by their truth, which the caller finds.
package answer

import (
	"maps"
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Wording knows how options word a theory's symbols. It is safe for concurrent use.
type Wording struct {
	theory *machine.Theory
	// symbols is sorted, and its positions are the owners in phrases.
	symbols []string
	phrases *text.Names
	// ranks is parallel to symbols.
	ranks [][]rank
	// verbs is by the fields of a record.
	verbs func() map[string]verbs
	paper bool
}

// NewWording indexes the theory's answers. A symbol that has none goes by its name.
func NewWording(theory *machine.Theory) *Wording {
	phrases := phrasesOf(theory)
	w := &Wording{
		theory:  theory,
		symbols: slices.Sorted(maps.Keys(phrases)),
		phrases: text.NewNames(true, nil),
		verbs:   sync.OnceValue(func() map[string]verbs { return linkVerbs(theory) }),
	}
	for i, symbol := range w.symbols {
		w.ranks = append(w.ranks, ranksAmong(append([]string{symbol}, phrases[symbol]...)))
		w.phrases.Add(i, symbol)
		for _, phrase := range phrases[symbol] {
			w.phrases.Add(i, phrase)
		}
	}
	return w
}

// NewPaperWording is NewWording for options that score as in section 4.4 of the
// paper: by a fuzzy count of the denotation's elements that they mention.
func NewPaperWording(theory *machine.Theory) *Wording {
	w := NewWording(theory)
	w.paper = true
	return w
}

// phrasesOf lists the symbols that can be an answer, each with its other wordings.
func phrasesOf(theory *machine.Theory) map[string][]string {
	phrases := map[string][]string{}
	for _, c := range theory.Signature.Consts {
		isEnumValue := c.Entry == 0
		hasDomain := theory.Signature.Domains[c.Type.String()] != nil
		switch {
		case isEnumValue:
			phrases[c.Type.Values[c.Ordinal]] = nil
		case hasDomain && c.Type.Is(logic.KindFunc) && len(theory.Answers) == 0:
			phrases[c.Name] = nil
		}
	}
	maps.Copy(phrases, theory.Answers)
	return phrases
}

// entityNames indexes an environment's names and aliases, once.
func (w *Wording) entityNames(env *world.Env) *text.Names {
	return world.Derived(env, w.theory, func() *text.Names {
		names := text.NewNames(true, nil)
		for i := range env.Names {
			names.Add(i, env.Name(i))
			for _, alias := range env.Aliases[i] {
				names.Add(i, alias)
			}
		}
		return names
	})
}
