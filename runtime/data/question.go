package data

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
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

// readQuestions adds a file's questions to the set, and stops at the first fault.
func (s *Set) readQuestions(path string, r io.Reader) error {
	reader := questionReader{theory: s.theory, envs: heldEnvs(s.byID), labels: AllLabels}
	return reader.each(path, r, func(q *Question, err error) error {
		s.Questions = append(s.Questions, q)
		return err
	})
}

// environments finds what questions are about, in memory or on disk.
type environments interface {
	// find returns nil if no environment has the id.
	find(id string) (*world.Env, error)
	ids() iter.Seq[string]
}

// heldEnvs are environments in memory, by their ids.
type heldEnvs map[string]*world.Env

func (h heldEnvs) find(id string) (*world.Env, error) { return h[id], nil }
func (h heldEnvs) ids() iter.Seq[string]              { return maps.Keys(h) }

// questionReader reads one file of questions about some environments.
type questionReader struct {
	theory *machine.Theory
	envs   environments
	labels Labels
	ids    usedIDs
	// wants, if set, says which lines to read, by their places among those that hold a question.
	wants func(place int) bool
}

func (r *questionReader) each(path string, file io.Reader, visit func(*Question, error) error) error {
	lines := 0
	err := files.EachLine(path, file, func(line files.Line) error {
		lines++
		if r.wants != nil && !r.wants(lines-1) {
			return nil
		}
		return visit(r.uniqueQuestion(line))
	})
	if err == nil && lines == 0 {
		return fmt.Errorf("%s: %w", path, ErrNoQuestions)
	}
	return err
}

// uniqueQuestion is question, but an id that an earlier line has is a fault too.
func (r *questionReader) uniqueQuestion(line files.Line) (*Question, error) {
	q, err := r.question(line)
	if err != nil {
		return q, err
	}
	return q, r.ids.add(q.ID, line)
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
	env, err := r.envs.find(id)
	switch {
	case err != nil:
		n.Fail("environment %q: %w", id, err)
	case env == nil:
		n.Fail("unknown environment %q%s", id, r.suggest(id))
	}
	return env
}

// mostCompared is the number of environments past which a near id is chance, and slow to find for line after line.
const mostCompared = 2000

func (r *questionReader) suggest(id string) string {
	var known []string
	for other := range r.envs.ids() {
		if known = append(known, other); len(known) > mostCompared {
			return ""
		}
	}
	return text.Suggest(id, known)
}

func (r *questionReader) form(n jsonin.Node) *logic.Term {
	signature := r.theory.Signature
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
