package data

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Question is a question with whatever labels it has.
type Question struct {
	ID string
	// Env is nil for a question that only trains the answer prior.
	Env     *world.Env
	Text    string
	Options []string

	// Answer, Denotation and Form are the labels, each nil if it is not given. Answer indexes Options.
	Answer     *int
	Denotation *value.Datum
	Form       *logic.Term
	// Declined labels a question that cannot be answered, and so has none of the other labels.
	Declined bool

	// Synthesized marks a question that p3 wrote. It counts for less in training than one that a person asked.
	Synthesized bool
	// Place is the file and line that it is from.
	Place string
}

// Labels says which of a question's labels to read. One that is not read is not checked, and cannot leak into
// an answer.
type Labels uint8

// The choices of labels.
const (
	NoLabels Labels = iota
	FormOnly
	AllLabels
)

// ErrNoQuestions is wrapped by the error for a file of questions that is empty or absent.
var ErrNoQuestions = errors.New("the data set has no questions")

// streamWindow is how far apart Stream can see two uses of an id, in bounded memory.
const streamWindow = 1 << 15

// Stream visits the questions in dir in order. A faulty line comes with its
// error and as much of its question as could be read; visit decides whether to go on.
func (s *Set) Stream(dir string, labels Labels, visit func(*Question, error) error) error {
	reader := questionReader{set: s, labels: labels, ids: usedIDs{window: streamWindow}}
	return withFile(filepath.Join(dir, QuestionsFile), func(path string, r io.Reader) error {
		return reader.each(path, r, visit)
	})
}

// readQuestions adds a file's questions to the set, and stops at the first fault.
func (s *Set) readQuestions(path string, r io.Reader) error {
	reader := questionReader{set: s, labels: AllLabels}
	return reader.each(path, r, func(q *Question, err error) error {
		s.Questions = append(s.Questions, q)
		return err
	})
}

// questionReader reads one file of questions about the environments of a set.
type questionReader struct {
	set    *Set
	labels Labels
	ids    usedIDs
}

func (r *questionReader) each(path string, file io.Reader, visit func(*Question, error) error) error {
	empty := true
	err := files.EachLine(path, file, func(line files.Line) error {
		empty = false
		q, err := r.question(line)
		if err != nil {
			return visit(q, err)
		}
		return visit(q, r.ids.add(q.ID, line))
	})
	if err == nil && empty {
		return fmt.Errorf("%s: %w", path, ErrNoQuestions)
	}
	return err
}

// question reads on past a fault, since the JSON nodes keep the line's first error.
func (r *questionReader) question(line files.Line) (*Question, error) {
	root := jsonin.Parse(line)
	fields := root.Fields(
		"id", "environment", "text", "options", "answer", "denotation", "logical_form", "declined", "synthesized")
	id, environment, wording, options := fields[0], fields[1], fields[2], fields[3]
	answer, denotation, form, declined, synthesized := fields[4], fields[5], fields[6], fields[7], fields[8]
	q := &Question{
		ID:      id.Label(),
		Text:    wording.Text(),
		Options: options.Labels(),
		Env:     r.environment(environment),
		Place:   line.Place(),

		Declined:    r.labels == AllLabels && declined.Present() && declined.Truth(),
		Synthesized: synthesized.Present() && synthesized.Truth(),
	}
	if q.Declined && (answer.Present() || denotation.Present() || form.Present()) {
		declined.Fail("a question that is declined has no answer, denotation or logical_form")
	}
	if r.labels == AllLabels && answer.Present() {
		index := answer.Whole()
		if index < 0 || index >= len(q.Options) {
			answer.Fail("answer %d is out of range: there are %d options, counted from 0", index, len(q.Options))
		}
		q.Answer = &index
	}
	if r.labels == AllLabels && denotation.Present() {
		q.Denotation = new(denotation.Datum())
	}
	if r.labels != NoLabels && form.Present() && root.Err() == nil {
		q.Form = r.form(form)
	}
	return q, root.Err()
}

// environment demands the key even of a question that has none, so that it cannot be left out by mistake.
func (r *questionReader) environment(n jsonin.Node) *world.Env {
	n.Expect(n.Raw != "", "an environment's id, or null")
	if !n.Present() {
		return nil
	}
	id := n.Label()
	env := r.set.byID[id]
	if env == nil {
		known := slices.Collect(maps.Keys(r.set.byID))
		n.Fail("unknown environment %q%s", id, text.Suggest(id, known))
	}
	return env
}

func (r *questionReader) form(n jsonin.Node) *logic.Term {
	signature := r.set.theory.Signature
	form, err := signature.Parse(n.Text())
	if err != nil {
		n.Fail("logical_form: %w", err)
		return nil
	}
	if _, err := signature.Check(form); err != nil {
		n.Fail("logical_form: %w", err)
	}
	return form
}
