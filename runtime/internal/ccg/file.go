package ccg

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// Fault is an error in a line of a lexicon.
type Fault struct {
	files.Line
	// Column counts characters of the trimmed line, from 1.
	Column  int
	Message string
}

// Error gives the file, line and column before the message.
func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.Place(), f.Column, f.Message) }

// newFault points into the line's form if err has a place there.
func newFault(line files.Line, err error) *Fault {
	within, ok := errors.AsType[*logic.Error](err)
	if !ok {
		return &Fault{Line: line, Column: 1, Message: err.Error()}
	}
	// The form follows the first colon that is not part of ":=".
	_, form, _ := strings.Cut(strings.Replace(line.Text, ":=", "==", 1), ":")
	before := line.Text[:len(line.Text)-len(strings.TrimSpace(form))]
	column := utf8.RuneCountInString(norm.NFC.String(before)) + within.Column
	return &Fault{Line: line, Column: column, Message: within.Message}
}

// Read adds the lines of a lexicon file. It goes on past a faulty line, and
// joins a *Fault for each.
//
// The words, the category and the form each have their accents composed by their own reader.
// Composing the whole line would join a mark to the last letter of an escape such as \n.
func (l *Lexicon) Read(source vm.Source) error {
	if len(l.Entries) == 0 {
		// Growing it would take longer than filling it.
		l.known = make(map[entryKey]bool, strings.Count(source.Text, "\n"))
	}
	var faults []error
	err := files.EachLine(source.Name, strings.NewReader(source.Text), func(line files.Line) error {
		if err := l.readLine(line.Text); err != nil {
			faults = append(faults, newFault(line, err))
		}
		return nil
	})
	return errors.Join(append(faults, err)...)
}

func (l *Lexicon) readLine(line string) error {
	line, weight, err := cutWeight(line)
	if err != nil {
		return err
	}
	before, mark, sense := cutAtMark(line)
	if mark == "" {
		return errLine
	}
	guess := mark[0] == '~'
	if mark[1] == '=' {
		return l.readEntries(before, sense, weight, guess)
	}
	return l.readRule(before, sense, weight, guess)
}

// cutAtMark finds what follows an entry's words or a rule's category. Marks with a tilde are only for guessing.
func cutAtMark(line string) (before, mark, after string) {
	for i := 0; i+2 <= len(line); i++ {
		switch mark := line[i : i+2]; mark {
		case ":=", "=>", "~=", "~>":
			return line[:i], mark, line[i+2:]
		}
	}
	return line, "", ""
}

var errLine = errors.New("expected WORDS := CATEGORY : FORM, or a unary rule CATEGORY => CATEGORY : FORM")

const maxWeight = 1e9

// cutWeight takes "@ WEIGHT" and any comment off the end of a line. It is 0 if there is none.
func cutWeight(line string) (rest string, weight float64, err error) {
	at := strings.LastIndex(line, " @")
	if at < 0 {
		return line, 0, nil
	}
	written, _, _ := strings.Cut(line[at+len(" @"):], "#")
	written = strings.TrimSpace(written)
	inComment := strings.Contains(line[:at], " #")
	mayEndString := strings.ContainsAny(written, `'" `+"\t")
	if inComment || mayEndString {
		return line, 0, nil
	}
	weight, err = strconv.ParseFloat(written, 64)
	if err != nil || math.IsNaN(weight) || math.Abs(weight) > maxWeight {
		return "", 0, fmt.Errorf("the weight %q is not a number", written)
	}
	return line[:at], weight, nil
}

// readEntries adds an entry for each phrase of a pattern.
func (l *Lexicon) readEntries(pattern, written string, weight float64, guess bool) error {
	sense, err := l.readSense(written)
	if err != nil {
		return err
	}
	phrases, err := Expand(pattern)
	if err != nil {
		return err
	}
	for _, phrase := range phrases {
		words := l.Tokens(phrase)
		if len(words) == 0 {
			return errors.New("an entry needs at least one word before :=")
		}
		e := newEntry(words, sense, weight)
		e.Guess = guess
		l.add(e)
	}
	return nil
}

// readSense reads and checks the sense of an entry.
func (l *Lexicon) readSense(written string) (*Sense, error) {
	if known, ok := l.sensesByText[written]; ok {
		return known, nil
	}
	category, form, err := l.splitSense(written)
	if err != nil {
		return nil, err
	}
	sense, err := l.sense(category, form)
	if err != nil {
		return nil, err
	}
	l.sensesByText[written] = sense
	return sense, nil
}

func (l *Lexicon) readRule(from, written string, weight float64, guess bool) error {
	category, form, err := l.splitSense(written)
	if err != nil {
		return err
	}
	// A rule's form takes one more argument than its category shows, so addRule checks it.
	sense, err := l.uncheckedSense(category, form)
	if err != nil {
		return err
	}
	return l.addRule(from, sense, weight, guess)
}

// splitSense reads "CATEGORY : FORM".
func (l *Lexicon) splitSense(written string) (category string, form *logic.Term, err error) {
	category, source, ok := strings.Cut(written, ":")
	if !ok {
		return "", nil, errLine
	}
	form, err = l.signature.Parse(source)
	return category, form, err
}

// Line writes an entry as Read takes it, with the given weight.
func (e *Entry) Line(weight float64) string {
	var line string
	switch {
	case e.From != nil && e.Guess:
		line = e.From.text + " ~> " + e.Text
	case e.From != nil:
		line = e.From.text + " => " + e.Text
	case e.Guess:
		line = e.name.Text + " ~= " + e.Text
	default:
		line = e.name.Text + " := " + e.Text
	}
	if weight != 0 {
		line += " @ " + strconv.FormatFloat(weight, 'g', -1, 64)
	}
	return line
}

// String writes the whole lexicon as Read takes it.
func (l *Lexicon) String() string {
	var b strings.Builder
	for _, e := range l.Entries {
		b.WriteString(e.Line(e.Weight) + "\n")
	}
	return b.String()
}
