package params

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Member is one word of a family of predicates.
type Member struct {
	Family string `json:"family"`
	Word   string `json:"word"`
}

// WithMembers returns a theory whose language has words for some more members. It shares all else with the original.
func WithMembers(theory *machine.Theory, members []Member) *machine.Theory {
	if len(members) == 0 {
		return theory
	}
	wider := *theory
	wider.Language.Words = slices.Clone(theory.Language.Words)
	for _, member := range members {
		word, ok := english.MemberWord(theory, member.Family, member.Word)
		// The theory may have declared it since training.
		isDeclared := func(own machine.Lexeme) bool { return own.Name == word.Name && own.Member == word.Member }
		if ok && !slices.ContainsFunc(theory.Language.Words, isDeclared) {
			wider.Language.Words = append(wider.Language.Words, word)
		}
	}
	return &wider
}

// Members lists those whose words came from WithMembers. The compiler makes none from a family's name.
func (p *Params) Members() (members []Member) {
	for _, word := range p.Theory.Language.Words {
		if word.FromName && word.Member != "" {
			members = append(members, Member{Family: word.Name, Word: word.Member})
		}
	}
	return members
}

// FamilyWords lists, for each family, the members that the theory's words or the lexicon's entries speak of.
func (p *Params) FamilyWords() map[string][]string {
	words := map[string][]string{}
	add := func(family, member string) {
		if key := text.Key(member); key != "" && !slices.Contains(words[family], key) {
			words[family] = append(words[family], key)
		}
	}
	for _, word := range p.Theory.Language.Words {
		add(word.Name, word.Member)
	}
	for _, entry := range p.Lexicon.Entries {
		entry.Form.Walk(func(t *logic.Term) bool {
			if t.Shape == logic.ShapeCall && t.Const.Family {
				add(t.Const.Name, t.Text)
			}
			return true
		})
	}
	return words
}
