package inflect

import (
	"cmp"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

var irregularAdjectives = map[string]vm.Inflection{
	"good": {Comparative: "better", Superlative: "best"},
	"well": {Comparative: "better", Superlative: "best"},
	"bad":  {Comparative: "worse", Superlative: "worst"},
	"far":  {Comparative: "farther", Superlative: "farthest"},
	"many": {Comparative: "more", Superlative: "most"},
	"much": {Comparative: "more", Superlative: "most"},
}

// These two sets go against the rule that only short adjectives take an ending.
var (
	takesEnding = text.WordSet("narrow shallow yellow mellow simple gentle humble noble clever quiet unhappy unhealthy")
	takesMore   = text.WordSet("real right wrong fun like worn prone apt")
)

// Comparative returns the form of an adjective phrase that goes before "than".
func (t Table) Comparative(adjective string) string { return t.degrees(adjective).Comparative }

// Superlative returns the form of an adjective phrase that follows "the".
func (t Table) Superlative(adjective string) string { return t.degrees(adjective).Superlative }

func (t Table) degrees(adjective string) vm.Inflection {
	if adjective == "" {
		return vm.Inflection{}
	}
	before, head, after := splitHead(adjective)
	forms := vm.Inflection{Comparative: "more " + adjective, Superlative: "most " + adjective}
	if before == "" {
		plain := plainDegrees(head)
		forms.Comparative = cmp.Or(t.irregular[head].Comparative, plain.Comparative) + after
		forms.Superlative = cmp.Or(t.irregular[head].Superlative, plain.Superlative) + after
	}
	forms.Comparative = cmp.Or(t.irregular[adjective].Comparative, forms.Comparative)
	forms.Superlative = cmp.Or(t.irregular[adjective].Superlative, forms.Superlative)
	return forms
}

func plainDegrees(word string) vm.Inflection {
	if forms, ok := irregularAdjectives[word]; ok {
		return forms
	}
	isShort := syllables(word) == 1 || syllables(word) == 2 && endsInVowelY(word)
	if takesEnding[word] || isShort && !takesMore[word] {
		return vm.Inflection{Comparative: addEnding(word, "er"), Superlative: addEnding(word, "est")}
	}
	return vm.Inflection{Comparative: "more " + word, Superlative: "most " + word}
}
