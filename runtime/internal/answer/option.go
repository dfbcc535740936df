package answer

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/world"
)

// Options are a question's options, read against an environment.
type Options struct {
	wording  *Wording
	options  []option
	question passage
	// asked holds the entities that the question itself names.
	asked []mention
	// scores and borne are working memory for Select.
	scores []float64
	borne  []float64
	// selected is working memory for Votes and Picks.
	selected []int
}

// option is what one option says.
type option struct {
	passage
	// key is equal for options that are worded alike.
	key string
	// entities and symbols are in the order that the option gives them, which arrows may reverse.
	entities, symbols sequence
	// mentions holds the entities, and then the symbols.
	mentions []mention
	// chain is the entities, taken as links.
	chain   chain
	numbers []number
	truth   *bool
	// reference is set if the option speaks of other options.
	reference *reference
}

// number is a numeral or number words, from token start up to end.
type number struct {
	start, end int
	value      float64
}

// Check refuses options that are past the limits on their number or their length.
func Check(options []string) error {
	for _, option := range options {
		if len(option) <= limit.Words.Max {
			continue // a word has at least a byte
		}
		if err := limit.Words.Check(len(text.Tokens(option))); err != nil {
			return err
		}
	}
	return limit.Options.Check(len(options))
}

// Read prepares options for Select. If ctx ends, those that are left mention nothing.
func (w *Wording) Read(ctx context.Context, env *world.Env, question string, options []string) *Options {
	names := w.entityNames(env)
	asked := readPassage(question)
	o := &Options{
		question: asked,
		wording:  w,
		options:  make([]option, len(options)),
		asked:    disjoint(asked.Find(names), true),
		scores:   make([]float64, len(options)),
	}
	for i, written := range options {
		if ctx.Err() != nil {
			written = ""
		}
		o.options[i] = w.readOption(written, names, asked)
	}
	if !w.paper {
		for i := range o.options {
			o.options[i].reference = readReference(o.options, i)
		}
	}
	return o
}

func (w *Wording) readOption(written string, names *text.Names, question passage) option {
	p := readPassage(written)
	entities, symbols := findMentions(p, names, w.phrases)
	own := option{
		passage:  p,
		key:      p.key(),
		entities: p.sequenceOf(entities),
		symbols:  p.sequenceOf(symbols),
		chain:    p.chainOf(entities),
		truth:    readTruth(p.Token(0)),
	}
	own.mentions = slices.Concat(own.entities.mentions, own.symbols.mentions)
	own.numbers = w.readNumbers(&own, question)
	return own
}

// readCardinals takes "none" for zero only if it is the whole option: "none of these" speaks of other options.
func readCardinals(tokens []string) []number {
	if len(tokens) == 1 && tokens[0] == "none" {
		return []number{{start: 0, end: 1, value: 0}}
	}
	var numbers []number
	for start := 0; start < len(tokens); {
		value, length := text.Number(tokens[start:])
		if length > 0 {
			numbers = append(numbers, number{start: start, end: start + length, value: value})
		}
		start += max(length, 1)
	}
	return numbers
}

func readTruth(firstWord string) *bool {
	switch firstWord {
	case "yes", "true":
		return new(true)
	case "no", "false":
		return new(false)
	}
	return nil
}

// Entities counts the entities that option i names, and how many of them the question names too.
func (o *Options) Entities(i int) (named, repeated int) {
	own := &o.options[i]
	return len(own.entities.mentions), o.repeated(own)
}

// repeated counts an option's entities that the question names too.
func (o *Options) repeated(own *option) int {
	count := 0
	for _, m := range own.entities.mentions {
		if bestFit(o.asked, m.meanings[0].Owner) >= holds {
			count++
		}
	}
	return count
}
