package glean

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// meaning is what a suspect may mean, as the entries that it would then have. Filler has none.
type meaning struct {
	// label is for a person to read.
	label   string
	doubt   float64
	entries []entry
}

func (m *meaning) isFiller() bool { return m.label == Filler }

// sense is a category and a form as a lexicon file has them, with the weight that it starts with.
type sense struct {
	text   string
	weight float64
}

type entry struct {
	words []string
	sense
}

func (e entry) line() string {
	return fmt.Sprintf("%s := %s @ %g", strings.Join(e.words, " "), e.text, e.weight)
}

// lengthBonus, for each word after the first, prefers a whole phrase to its parts, as it does for a declared one.
const lengthBonus = 1.5

// add gives the meaning an entry, unless it has it.
func (m *meaning) add(words []string, s sense) {
	isRepeat := func(e entry) bool { return e.text == s.text && slices.Equal(e.words, words) }
	if !slices.ContainsFunc(m.entries, isRepeat) {
		m.entries = append(m.entries, entry{words: words, sense: s})
	}
}

// standIns finds the meaning's entries among some tokens.
func (m *meaning) standIns(tokens []string) (found []ccg.StandIn) {
	for start := range tokens {
		for _, e := range m.entries {
			if hasPrefix(tokens[start:], e.words) {
				span := ccg.Span{Start: start, End: start + len(e.words)}
				found = append(found, ccg.StandIn{Span: span, Sense: e.text, Weight: e.weight})
			}
		}
	}
	return found
}

// stock has the meanings that the lexicon can lend to a new phrase.
type stock struct {
	patterns []pattern
	// models are phrases whose senses a suspect may share as they are.
	models []model
	// slips has, for each unknown word, the known ones that it may be a slip for.
	slips map[string][]model
}

// model is a known phrase, with its senses.
type model struct {
	phrase string
	doubt  float64
	senses []sense
}

// grammarPhrases has one phrase for each of the common meanings of the grammar.
const grammarPhrases = `is|has|does|with|of|that|the|a|what|how many|number of|list|there|thing|something|nothing|
	everything|and|or|not|is not|does not|no|without|except|other|every|only|exactly|at least|at most|more than|
	fewer than|more|fewer|as many|than|most|fewest|same|the same|total|average|each other|if|why|where|
	single|two|three|twelve|several`

// mostModels bounds those that are taken from a list that a user may make long.
const mostModels = 200

func newStock(ctx context.Context, r *reader, sentences []*sentence) (*stock, error) {
	p := r.stages.Params
	s := &stock{patterns: patternsOf(p.Theory), slips: map[string][]model{}}
	classes, err := classPatterns(ctx, r, spread(sentences, mostSampled))
	if err != nil {
		return nil, err
	}
	s.patterns = append(s.patterns, classes...)
	r.open(ctx, sentences[0].askings[0].Env)
	if s.models, err = r.borrow(writtenPhrases(p.Lexicon), grammarDoubt); err != nil {
		return nil, err
	}
	common, err := r.borrow(strings.Split(grammarPhrases, "|"), grammarDoubt)
	if err != nil {
		return nil, err
	}
	s.models = append(s.models, common...)
	return s, s.findSlips(r, sentences)
}

// writtenPhrases lists a phrase for each sense of a lexicon's own entries.
func writtenPhrases(l *ccg.Lexicon) (phrases []string) {
	seen := map[*ccg.Sense]bool{}
	for _, e := range l.Entries {
		if e.From == nil && !e.Guess && !seen[e.Sense] && len(phrases) < mostModels {
			phrases = append(phrases, strings.Join(e.Words, " "))
			seen[e.Sense] = true
		}
	}
	return slices.Compact(phrases)
}

// findSlips looks for words that have lost their first letter. The speller leaves those alone if they are short, or
// are words themselves.
func (s *stock) findSlips(r *reader, sentences []*sentence) (err error) {
	whole := map[string][]string{}
	for _, word := range append(r.stages.Params.Lexicon.Vocabulary(), "one", "two", "three", "four", "five") {
		if len(word) > 1 && !slices.Contains(whole[word[1:]], word) {
			whole[word[1:]] = append(whole[word[1:]], word)
		}
	}
	for _, sentence := range sentences {
		if len(sentence.tokens) == 0 || sentence.kinds[0] != unknown || s.slips[sentence.tokens[0]] != nil {
			continue
		}
		first := sentence.tokens[0]
		if s.slips[first], err = r.borrow(whole[first], slipDoubt); err != nil {
			return err
		}
	}
	return nil
}

// borrow looks phrases up, and leaves out those that have no sense as a whole.
func (r *reader) borrow(phrases []string, doubt float64) (models []model, err error) {
	for _, phrase := range phrases {
		m := model{phrase: strings.TrimSpace(phrase), doubt: doubt}
		if m.senses, err = r.sensesOf(m.phrase); err != nil {
			return nil, err
		}
		if len(m.senses) > 0 {
			models = append(models, m)
		}
	}
	return models, nil
}

// sensesOf lists those of a whole phrase in the open environment, but for the names of its entities.
func (r *reader) sensesOf(phrase string) (senses []sense, err error) {
	found, err := r.stages.Sentence(phrase, true)
	if err != nil || len(found.Repairs) > 0 {
		return nil, err
	}
	for _, m := range found.Matches {
		if m.Start > 0 || m.End < len(found.Tokens) || m.IsName() {
			continue
		}
		s := sense{text: m.Text, weight: m.Weight}
		if m.Mention {
			s.text = m.Category.String() + " : " + m.Meaning.String()
		}
		senses = append(senses, s)
	}
	return senses, nil
}

// meanings lists all that a suspect is to be tried with. Of two that do equally well, the first is taken.
func (s *stock) meanings(of *suspect, l *ccg.Lexicon) (meanings []meaning) {
	if of.length == 1 && !of.isPartlyKnown && !of.isProtected() && !isLogical[of.key] {
		meanings = append(meanings, meaning{label: Filler, doubt: fillerDoubt})
	}
	for _, p := range s.patterns {
		if p.suits(of) {
			meanings = append(meanings, p.fill(of, l))
		}
	}
	for _, like := range slices.Concat(s.slips[of.spellings[0]], s.models) {
		m := meaning{label: fmt.Sprintf("the same as %q", like.phrase), doubt: like.doubt}
		for _, spelling := range of.spellings {
			for _, borrowed := range like.senses {
				borrowed.weight += lengthBonus * float64(of.length-1)
				m.add(strings.Fields(spelling), borrowed)
			}
		}
		meanings = append(meanings, m)
	}
	return meanings
}

// isLogical has negations and quantities that the grammar may not know. Leaving one out is often harmless, but never
// safe.
var isLogical = text.WordSet(`hardly barely scarcely rarely seldom almost nearly lack lacking unlike instead opposite
	half twice double dozen couple pair few many much all each both some any first last`)
