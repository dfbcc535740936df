package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/p3-lang/p3/runtime/jsonin"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// environment reads an inline environment, or finds an example. With neither it returns fallback.
func (s *server) environment(inline, example jsonin.Node, fallback *world.Env) (*world.Env, error) {
	switch {
	case inline.Present() && example.Present():
		return nil, errors.New("give an environment or an example, not both")
	case inline.IsObject():
		return s.Read("environment", inline.Raw)
	case inline.Present():
		content := inline.Text()
		if inline.Err() != nil {
			return nil, inline.Err()
		}
		return s.Read("environment", content)
	case example.Present() && s.examples[example.Text()] == nil:
		return nil, fmt.Errorf("unknown example %s; the examples are %q", example.Raw, slices.Sorted(maps.Keys(s.examples)))
	case example.Present():
		return s.examples[example.Text()], nil
	case fallback == nil && len(s.Examples) > 0:
		return s.examples[s.Examples[0].Name], nil
	}
	return fallback, nil
}

var errNoEnvironment = errors.New("this server has no example, so the request needs an environment")

func (s *server) query(request jsonin.Node, fallback *world.Env) (q model.Query, err error) {
	fields := request.Fields("text", "options", "environment", "example", "logical_form", "force", "explain", "exact")
	text, form := fields[0], fields[4]
	if text.Present() || !form.Present() {
		q.Text = text.Text()
		text.Expect(q.Text != "", "a question")
	}
	q.Options, q.Explain, q.Exact = fields[1].Labels(), fields[6].Present() && fields[6].Truth(), fields[7].Present() && fields[7].Truth()
	for _, item := range fields[5].Items() {
		parts := item.Fields("predicate", "word", "args", "value")
		fact := machine.Fact{Predicate: parts[0].Text(), Word: parts[1].Str, Args: parts[2].Labels(), Value: parts[3].String()}
		q.Force = append(q.Force, fact)
	}
	if form.Present() {
		if q.Form, err = s.Model.Theory.Signature.Parse(form.Text()); err != nil {
			form.Fail("logical_form: %w", err)
		}
	}
	if request.Err() != nil {
		return q, request.Err()
	}
	if q.Env, err = s.environment(fields[2], fields[3], fallback); err == nil && q.Env == nil {
		err = errNoEnvironment
	}
	return q, err
}

func (s *server) ask(ctx context.Context, request jsonin.Node) (*model.Answer, error) {
	return s.answer(ctx, request, nil)
}

func (s *server) answer(ctx context.Context, request jsonin.Node, fallback *world.Env) (*model.Answer, error) {
	q, err := s.query(request, fallback)
	if err != nil {
		return nil, err
	}
	return s.Model.Ask(ctx, q)
}

type batchItem struct {
	*model.Answer
	Error string `json:"error,omitempty"`
}

type batchReply struct {
	Answers []batchItem `json:"answers"`
}

// batch gives a faulty question an error of its own, and answers the rest.
func (s *server) batch(ctx context.Context, request jsonin.Node) (reply batchReply, err error) {
	fields := request.Fields("questions", "environment", "example")
	questions := fields[0].Items()
	if fields[0].Expect(len(questions) > 0, "a list of questions"); len(questions) > s.Limits.Batch {
		fields[0].Fail("more than %d questions; --max-batch raises the limit", s.Limits.Batch)
	}
	if request.Err() != nil {
		return reply, request.Err()
	}
	shared, err := s.environment(fields[1], fields[2], nil)
	for i := 0; i < len(questions) && err == nil; i++ {
		answer, wrong := s.answer(ctx, questions[i].Apart(), shared)
		if reply.Answers, err = append(reply.Answers, batchItem{Answer: answer}), ctx.Err(); wrong != nil {
			reply.Answers[i].Error = wrong.Error()
		}
	}
	return reply, err
}

func (s *server) view(ctx context.Context, request jsonin.Node) (*model.View, error) {
	fields := request.Fields("environment", "example")
	env, err := s.environment(fields[0], fields[1], nil)
	if err = cmp.Or(request.Err(), err); err != nil {
		return nil, err
	} else if env == nil {
		return nil, errNoEnvironment
	}
	return s.Model.View(ctx, env)
}

type example struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type description struct {
	Name      string          `json:"name"`
	Doc       string          `json:"doc"`
	Examples  []example       `json:"examples"`
	Questions []string        `json:"questions"`
	Drawing   machine.Drawing `json:"drawing"`
	// Values lists what each predicate can be.
	Values map[string][]string `json:"values"`
	Schema *world.JSONSchema   `json:"environment_schema"`
}

func (s *server) describe() description {
	t := s.Model.Theory
	d := description{t.Name, t.Doc, []example{}, append([]string{}, t.Questions...), t.Drawing, map[string][]string{}, t.Schema.JSONSchema()}
	for _, source := range s.Examples {
		d.Examples = append(d.Examples, example(source))
	}
	for _, predicate := range t.Schema.Predicates {
		d.Values[predicate.Name] = machine.ValuesOf(predicate.Result)
	}
	return d
}
