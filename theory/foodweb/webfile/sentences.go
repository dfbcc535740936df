package webfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/limit"
)

const forms = `write "hawk eats mouse, snake", "mouse is eaten by hawk" or "grass -> mouse -> hawk", ` +
	`or give a table a header such as "eater,food"`

var errNoRelation = errors.New(forms)

// statement is a typed line: lists of names, with a verb or an arrow between each and the next.
type statement struct {
	lists  [][]string
	senses []sense
	arrows bool
}

// sentenceReader reads typed lines.
type sentenceReader struct {
	*builder
	titles   []title
	started  bool
	reversed int // a line that says that arrows point to the food
}

func (b *builder) readSentences(content string) error {
	b.note(`Read as typed lines: an arrow points from the food to its eater, and "A eats B" means what it says.`)
	b.isSketch = isSketch(content)
	r := sentenceReader{builder: b, started: b.isSketch}
	number := 0
	for line := range strings.Lines(content) {
		number++
		if err := b.ctx.Err(); err != nil {
			return err
		}
		if err := r.readLine(number, strings.TrimSpace(line)); err != nil {
			return err
		}
	}
	if r.reversed > 0 && b.byConvention {
		return r.reversedError()
	}
	if !r.started && len(r.titles) > 0 {
		return r.refuse(r.titles[0].line, r.titles[0].text, errNoRelation)
	}
	return b.skipTitles(r.titles)
}

func (r *sentenceReader) reversedError() error {
	return r.errorf(r.reversed, `this says that arrows point to the food, but they are read as pointing to the eater; `+
		`remove this line, and write "hawk eats mouse" or "hawk <- mouse"`)
}

func (r *sentenceReader) refuse(number int, line string, cause error) error {
	return r.errorf(number, "cannot tell who eats whom in %s; %w", quote(line), cause)
}

func (r *sentenceReader) readLine(number int, line string) error {
	const bytesPerName = 50
	if len(line)/bytesPerName > limit.Entities.Max {
		return r.errorf(number, "the line is too long: it takes the room of %w", limit.Entities)
	}
	bare := bareLine(line)
	if (!r.started || bare == "") && r.reversesArrows(line) {
		r.reversed = number
	}
	line = bare
	if len(r.titles) > 0 && !r.started && strings.HasPrefix(line, "===") {
		last := &r.titles[len(r.titles)-1]
		last.underlined = last.underlined || last.line == number-1
	}
	if strings.Trim(line, "-=_*~.,;|\t ") == "" {
		return nil
	}
	if !r.started && !statesLink(line) {
		if len(r.titles) == headRows {
			return r.refuse(r.titles[0].line, r.titles[0].text, errNoRelation)
		}
		r.titles = append(r.titles, title{line: number, text: line, typed: true})
		return nil
	}
	if r.reversed == number {
		return r.reversedError()
	}
	r.started = true
	s, err := parseStatement(line)
	if err != nil {
		return r.refuse(number, line, err)
	}
	r.byConvention = r.byConvention || s.arrows
	return r.at(number, r.add(s))
}

func (b *builder) add(s statement) error {
	var before []int
	for i, names := range s.lists {
		after, err := b.organisms(names)
		if err != nil {
			return err
		}
		switch {
		case i == 0:
		case s.senses[i-1] == eats:
			err = b.linkAll(after, before)
		default:
			err = b.linkAll(before, after)
		}
		if err != nil {
			return err
		}
		before = after
	}
	return nil
}

var bullet = lazily(`^([-*+•]|\d+[.)])\s+`)

// bareLine removes a line's comment, its bullet, and the quotes that a spreadsheet puts around all of it.
func bareLine(line string) string {
	if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return ""
	}
	line = norm.NFKC.String(line)
	for _, mark := range []string{" #", "\t#", " //"} {
		line, _, _ = strings.Cut(line, mark)
	}
	line = strings.TrimRight(line, ",;\t ")
	if strings.Count(line, `"`) == 2 && line[0] == '"' && line[len(line)-1] == '"' {
		line = line[1 : len(line)-1]
	}
	return line[len(bullet().FindString(line)):]
}

func parseStatement(line string) (statement, error) {
	tokens, err := tokenize(line)
	if err != nil {
		return statement{}, err
	}
	var s statement
	var parts [][]token
	verbs := 0
	start := 0
	for i, t := range tokens {
		if !t.isRelation() {
			continue
		}
		if t.kind == verbToken {
			verbs++
		}
		parts = append(parts, tokens[start:i])
		s.senses = append(s.senses, t.sense)
		start = i + 1
	}
	parts = append(parts, tokens[start:])
	s.arrows = verbs == 0
	if len(s.senses) == 0 || slices.Contains(s.senses, unclear) {
		return statement{}, errNoRelation
	}
	if verbs > 0 && len(s.senses) > 1 {
		return statement{}, errors.New("give each verb a line of its own")
	}
	for i, part := range parts {
		inChain := i > 0 && i < len(parts)-1
		if inChain && slices.ContainsFunc(part, isComma) {
			return statement{}, errors.New(`give each chain a line of its own, and join names inside one with "and"`)
		}
		names, err := parseNames(part)
		if err != nil {
			return statement{}, err
		}
		s.lists = append(s.lists, names)
	}
	return s, nil
}

func isComma(t token) bool { return t.text == "," || t.text == ";" }

// parseNames reads a list of names. Placeholders such as "nothing" are left out.
func parseNames(tokens []token) ([]string, error) {
	var names []string
	written := 0
	numbers := 0
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.kind == separatorToken })
		if end < 0 {
			end = len(tokens)
		}
		item := tokens[:end]
		tokens = tokens[min(end+1, len(tokens)):]
		if len(item) == 0 {
			continue
		}
		name, err := parseName(item)
		if err != nil {
			return nil, err
		}
		written++
		if isInteger(name) {
			numbers++
		}
		if name != "" {
			names = append(names, name)
		}
	}
	if written == 0 {
		return nil, errMissingName
	}
	if numbers > 0 && numbers < written {
		return nil, fmt.Errorf("a number is among the names; %s", nameAdvice)
	}
	return names, nil
}
