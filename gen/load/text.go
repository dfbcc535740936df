package load

import (
	"strings"
	"unicode"

	"github.com/p3-lang/p3/gen/diag"
)

// Text is a YAML scalar as it was written. It is never read as a boolean or a
// number unless the theory language says so. The zero Text is absent.
type Text struct {
	Value string
	Pos   diag.Pos
	// block is set for | and >, and quoted for either kind of quote.
	block, quoted bool
}

// Given reports whether the scalar is in the file.
func (t Text) Given() bool { return t.Pos.File != nil }

// Quoted reports whether YAML took quotes from around the scalar.
func (t Text) Quoted() bool { return t.quoted }

// Strings returns the values of scalars.
func Strings(texts []Text) (values []string) {
	for _, t := range texts {
		values = append(values, t.Value)
	}
	return values
}

// At finds a place within the scalar's value in the file. Every style of
// scalar keeps the visible characters in order, so they are matched one by one.
// A place past the value's end is just after its last character.
func (t Text) At(line, column int) diag.Pos {
	c := t.start()
	end := t.Pos
	for i, text := range strings.Split(t.Value, "\n") {
		for j, r := range []rune(text) {
			if unicode.IsSpace(r) {
				continue
			}
			if !c.seek(r) {
				return t.Pos // an escape has made a character that the file does not have
			}
			ownLine, ownColumn := i+1, j+1
			if ownLine > line || ownLine == line && ownColumn >= column {
				return c.at
			}
			c.at.Column++
			end = c.at
		}
	}
	return end
}

// start returns a cursor past the scalar's opening quote, or past a block's header.
func (t Text) start() cursor {
	c := cursor{at: t.Pos, line: []rune(t.Pos.Source())}
	if t.block {
		c.nextLine()
	}
	if t.quoted && c.at.Column <= len(c.line) {
		c.at.Column++
	}
	return c
}

// cursor moves forward through a file.
type cursor struct {
	at   diag.Pos
	line []rune // the one that at is on
}

func (c *cursor) nextLine() {
	c.at.Line++
	c.at.Column = 1
	c.line = []rune(c.at.Source())
}

// seek moves to the next r, which may be where the cursor is, and reports whether there is one.
func (c *cursor) seek(r rune) bool {
	for c.at.Line <= len(c.at.File.Lines) {
		switch {
		case c.at.Column > len(c.line):
			c.nextLine()
		case c.line[c.at.Column-1] == r:
			return true
		default:
			c.at.Column++
		}
	}
	return false
}
