package vm

import (
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// texts remembers what has been worked out from strings, so that the step loop handles no text twice.
type texts struct {
	// tokens and familyWords are indexed by string, and last for one question.
	tokens, familyWords Memo[Word]
	names               map[string]*weights.Name
}

func (t *texts) resetTexts() {
	t.tokens.Reset()
	t.familyWords.Reset()
}

// Words lists a string's tokens.
func (m *Machine) Words(s Word) Word {
	tokens, known := m.tokens.Get(Word(s.Index()))
	if !known {
		tokens = ListOf(m, text.Tokens(m.Text(s)), m.String)
		m.tokens.Put(Word(s.Index()), tokens)
	}
	return tokens
}

// FamilyWord is the spelling of a string under which a family keeps its weights and labels.
func (m *Machine) FamilyWord(s Word) Word {
	spelling, known := m.familyWords.Get(Word(s.Index()))
	if !known {
		spelling = m.String(text.Key(m.Text(s)))
		m.familyWords.Put(Word(s.Index()), spelling)
	}
	return spelling
}

// maxNames keeps a long-lived machine's memory flat.
const maxNames = 1 << 14

// Name is weights.NewName, with the machine's cache.
func (m *Machine) Name(spelling string) *weights.Name {
	name := m.names[spelling]
	if name != nil {
		return name
	}
	if len(m.names) > maxNames {
		clear(m.names)
	}
	name = weights.NewName(spelling)
	m.names[spelling] = name
	return name
}
