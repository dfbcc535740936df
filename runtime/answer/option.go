// Package answer picks among a question's options, given a denotation.
//
// Each option is read once for what it mentions: entities, enum values and
// function names, a number, yes or no, or other options. An option then scores
// by the share of its mentions that a denotation bears out.
package answer

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/text"
	"github.com/p3-lang/p3/runtime/world"
)

// Wording knows how options word a theory's symbols. It is safe for concurrent use.
type Wording struct {
	theory  *machine.Theory
	symbols []string
	phrases *text.Names
}

// NewWording indexes the theory's answers. A symbol that has none goes by its name.
func NewWording(theory *machine.Theory) *Wording {
	phrases := map[string][]string{}
	for _, c := range theory.Signature.Consts {
		if c.Entry == 0 {
			phrases[c.Type.Values[c.Ordinal]] = nil
		} else if theory.Signature.Domains[c.Type.String()] != nil && c.Type.Is(logic.KindFunc) && len(theory.Answers) == 0 {
			phrases[c.Name] = nil
		}
	}
	maps.Copy(phrases, theory.Answers)
	w := &Wording{theory, slices.Sorted(maps.Keys(phrases)), text.NewNames(true, nil)}
	for i, symbol := range w.symbols {
		for _, phrase := range append([]string{symbol}, phrases[symbol]...) {
			w.phrases.Add(i, phrase)
		}
	}
	return w
}

// mention is a span of an option with what it may name.
type mention struct {
	text     string
	isEntity bool
	meanings []text.Match
}

type option struct {
	tokens []string
	// mentions holds the entities in order, and then the symbols.
	mentions []mention
	entities int
	number   *float64
	truth    *bool
	// An option that speaks of others holds if just those in refers do. For "none", that is no option.
	meta   bool
	refers []int
}

// Options are a question's options, read against an environment.
type Options struct {
	wording *Wording
	options []option
	// asked holds the entities that the question itself names.
	asked  []mention
	scores []float64
	borne  []float64
}

func (w *Wording) entities(env *world.Env) *text.Names {
	return world.Derived(env, w.theory, func() *text.Names {
		names := text.NewNames(true, nil)
		for i := range env.Names {
			for _, name := range append([]string{env.Name(i)}, env.Aliases[i]...) {
				names.Add(i, name)
			}
		}
		return names
	})
}

// Read prepares options for Select.
func (w *Wording) Read(env *world.Env, question string, options []string) *Options {
	names := w.entities(env)
	o := &Options{wording: w, options: make([]option, len(options)), scores: make([]float64, len(options))}
	words := text.Tokens(question)
	o.asked = disjoint(words, names.Find(words), true)
	for i, written := range options {
		own := &o.options[i]
		own.tokens = text.Tokens(written)
		symbols := slices.DeleteFunc(w.phrases.Find(own.tokens), func(m text.Match) bool { return m.Partial || m.Score < 0.75 })
		entities := slices.DeleteFunc(names.Find(own.tokens), func(m text.Match) bool {
			// "Primary consumer" is a symbol, although it is also part of some label.
			return m.Score < 1 && slices.ContainsFunc(symbols, func(s text.Match) bool { return s.Start <= m.Start && s.End >= m.End && s.Score >= m.Score })
		})
		own.mentions = disjoint(own.tokens, entities, true)
		own.entities = len(own.mentions)
		own.mentions = append(own.mentions, disjoint(own.tokens, symbols, false)...)
		own.readValue()
	}
	for i := range o.options {
		o.readReference(i)
	}
	return o
}

// disjoint keeps the longest and best matches that do not overlap.
func disjoint(tokens []string, matches []text.Match, isEntity bool) (mentions []mention) {
	slices.SortStableFunc(matches, func(a, b text.Match) int {
		return cmp.Compare(b.Score*float64(b.End-b.Start), a.Score*float64(a.End-a.Start))
	})
	for _, m := range matches {
		i := slices.IndexFunc(mentions, func(kept mention) bool { return kept.meanings[0].Start < m.End && m.Start < kept.meanings[0].End })
		if i < 0 {
			mentions = append(mentions, mention{strings.Join(tokens[m.Start:m.End], " "), isEntity, []text.Match{m}})
		} else if first := mentions[i].meanings[0]; first.Start == m.Start && first.End == m.End {
			mentions[i].meanings = append(mentions[i].meanings, m)
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return a.meanings[0].Start - b.meanings[0].Start })
	return mentions
}

func (o *option) readValue() {
	for i := range o.tokens {
		if n, length := text.Number(o.tokens[i:]); length > 0 {
			o.number = &n
			break
		}
	}
	if len(o.tokens) == 0 {
		return
	}
	switch o.tokens[0] {
	case "yes", "true":
		o.truth = new(true)
	case "no", "false":
		o.truth = new(false)
	case "none":
		if len(o.tokens) == 1 {
			o.number = new(0.0)
		}
	}
}

var (
	noneOfThem = regexp.MustCompile(`^(none|neither|nothing|no one)(( of)?( the)? (above|these|this|them|those|options?|answers?)( \w+)?)?$`)
	allOfThem  = regexp.MustCompile(`^(all|both)(( of)?( the)? (above|these|them|those|options?|answers?)( \w+){0,2})?$`)
	lettered   = regexp.MustCompile(`^(both |only |options? )*[a-h]( [a-h])*( and [a-h]| only)?$`)
)

func (o *Options) readReference(i int) {
	own := &o.options[i]
	switch joined := strings.Join(own.tokens, " "); {
	case own.entities > 0 && own.mentions[0].meanings[0].Score == 1:
	case noneOfThem.MatchString(joined):
		own.meta = true
	case allOfThem.MatchString(joined):
		own.meta = true
		for j, other := range o.options {
			if j != i && (j < i || i < 2) && !noneOfThem.MatchString(strings.Join(other.tokens, " ")) {
				own.refers = append(own.refers, j)
			}
		}
	case len(own.tokens) > 1 && lettered.MatchString(joined):
		own.meta = true
		for _, token := range own.tokens {
			if j := int(token[0] - 'a'); len(token) == 1 && j < len(o.options) && j != i {
				own.refers = append(own.refers, j)
			}
		}
	}
}

var listed = regexp.MustCompile(`\(([A-Ha-h])\)`)

// Spell handles a question that lists its own choices, as "(A) this (B) that".
// It takes them out of the question, and puts each in place of an option that is only its letter.
func Spell(question string, options []string) (string, []string) {
	marks := listed.FindAllStringSubmatchIndex(question, -1)
	if len(marks) < 2 || len(options) == 0 {
		return question, options
	}
	options = slices.Clone(options)
	for i, mark := range marks {
		end := len(question)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		for j, written := range options {
			if strings.EqualFold(strings.Trim(written, " ()."), question[mark[2]:mark[3]]) {
				options[j] = strings.TrimSpace(question[mark[1]:end])
			}
		}
	}
	return question[:marks[0][0]], options
}

// Same reports whether two options say the same.
func Same(a, b string) bool {
	return slices.Equal(text.Tokens(a), text.Tokens(b)) && (a == b || len(text.Tokens(a)) > 0)
}
