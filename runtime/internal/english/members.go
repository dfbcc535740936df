package english

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// sides are the nouns that make a preposition with "of".
var sides = text.WordSet("left right front back top bottom side north south east west")

// MemberWord guesses the English for a member of a family, from its spelling alone. It reports false unless the
// family tests one entity or two.
func MemberWord(theory *vm.Theory, family, member string) (vm.Lexeme, bool) {
	phrase := strings.Join(text.Tokens(strings.ReplaceAll(member, "_", " ")), " ")
	word := vm.Lexeme{Name: family, Member: member, FromName: true}
	switch arity := entitiesTested(theory, family); {
	case phrase == "" || Protected(phrase):
		return word, false
	case arity == 1:
		word.Shape = vm.ShapeTest
		word.Noun = []string{phrase}
		word.Adjective = []string{phrase}
	case arity == 2:
		word.Shape = vm.ShapeRelation
		word.Preposition, word.Verb = relationPhrases(phrase)
	default:
		return word, false
	}
	return word, true
}

// entitiesTested counts a family's arguments. It is 0 unless they are all entities, and the family is true or false.
func entitiesTested(theory *vm.Theory, family string) int {
	for _, predicate := range theory.Schema.Predicates {
		if predicate.Name != family || !predicate.Family || !predicate.Result.Is(logic.KindBool) {
			continue
		}
		for _, arg := range predicate.Args {
			if !arg.Type.Is(logic.KindEntity) {
				return 0
			}
		}
		return len(predicate.Args)
	}
	return 0
}

func relationPhrases(phrase string) (prepositions, verbs []string) {
	side := strings.TrimSuffix(phrase, " of")
	if sides[side] {
		for _, lead := range []string{"to the ", "in ", "on the ", "at the ", ""} {
			prepositions = append(prepositions, lead+side+" of")
		}
		return prepositions, nil
	}
	if _, particle := cutParticle(phrase); particle != "" {
		return []string{phrase}, nil
	}
	return []string{phrase, phrase + " to"}, []string{phrase}
}
