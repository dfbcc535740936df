// Package theorytest runs the tests that p3 generates from a theory's examples.
package theorytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
)

// Current fails if a source of the theory in dir no longer has the digest that it was compiled with.
func Current(t *testing.T, dir string, digests map[string]string) {
	t.Helper()
	for name, digest := range digests {
		if content, err := files.ReadText(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		} else if files.Digest(content) != digest {
			t.Errorf("%s has changed since this package was generated; run go generate", name)
		}
	}
}

// Example is one of a theory's examples. Expect is JSON.
type Example struct {
	Place, Source         string
	Environment, Question string
	Options               []string
	Form, Expect          string
	Accuracy              float64
	Data                  string
	Folds                 int
}

// Suite is a theory's examples. Paths are relative to Dir.
type Suite struct {
	Theory *machine.Theory
	// Examples use the model file Model if there is one, or else train on Data.
	Dir, Data, Model string
	Examples         []Example
}

type runner struct {
	Suite
	ctx      context.Context
	settings settings.Settings
	model    func() (*model.Model, error)
}

// Run runs each example as a subtest. A model is trained once, if any needs it.
func (s Suite) Run(t *testing.T) {
	t.Helper()
	chosen, err := settings.Preset(s.Theory.Training, "")
	if err != nil {
		t.Fatal(err)
	}
	r := &runner{Suite: s, ctx: t.Context(), settings: chosen}
	r.model = sync.OnceValues(r.train)
	for _, e := range s.Examples {
		t.Run(e.Place, func(t *testing.T) {
			if err := r.check(e); err != nil {
				t.Errorf("\n%s: this example fails\n%s\n%v", e.Place, e.Source, err)
			}
		})
	}
}

func (r *runner) load(dir string) (*data.Set, error) {
	return data.Load(r.Theory, filepath.Join(r.Dir, dir))
}

func (r *runner) train() (*model.Model, error) {
	if r.Model != "" {
		return model.Load(r.Theory, filepath.Join(r.Dir, r.Model))
	} else if r.Data == "" {
		return model.New(r.Theory, r.settings)
	}
	set, err := r.load(r.Data)
	if err != nil {
		return nil, err
	}
	return model.Train(r.ctx, r.Theory, set, r.settings, model.Job{})
}

func mismatch(expected, found string) error {
	return fmt.Errorf("expected: %s\nfound:    %s", expected, found)
}

func (r *runner) check(e Example) error {
	if e.Accuracy > 0 {
		return r.checkAccuracy(e)
	}
	content, err := files.ReadText(filepath.Join(r.Dir, e.Environment))
	if err != nil {
		return err
	}
	q := model.Query{Text: e.Question, Options: e.Options}
	if q.Env, err = r.Theory.Schema.Parse(e.Environment, content); err != nil {
		return err
	}
	form, err := r.Theory.Signature.Parse(cmp.Or(e.Form, "True"))
	m, made := model.New(r.Theory, r.settings)
	if e.Question == "" {
		q.Form, q.Labelled = form, q.Env.Labelled()
	}
	if !q.Labelled {
		m, made = r.model()
	}
	if err := errors.Join(err, made); err != nil {
		return err
	}
	a, err := m.Ask(r.ctx, q)
	switch {
	case err != nil:
		return err
	case e.Question != "" && e.Form != "" && a.Form == nil:
		return mismatch(form.String(), "no logical form: "+a.Reason)
	case e.Question != "" && e.Form != "" && *a.Form != form.String():
		return mismatch(form.String(), *a.Form)
	case e.Expect == "":
		return nil
	}
	return checkAnswer(e, a)
}

func checkAnswer(e Example, a *model.Answer) error {
	expected := jsonin.Parse(files.Line{Text: e.Expect}).Datum()
	switch {
	case len(e.Options) > 0 && a.Answer != nil:
		if chosen := e.Options[*a.Answer]; !answer.Same(chosen, expected.String()) {
			return mismatch(expected.String(), chosen)
		}
	case len(e.Options) > 0 || a.Denotation == nil:
		if e.Expect != "null" {
			return mismatch(expected.String(), "no answer: "+a.Reason)
		}
	case !a.Denotation.Matches(expected):
		return mismatch(expected.String(), fmt.Sprintf("%s, from %s", a.Denotation, *a.Form))
	}
	return nil
}

func (r *runner) checkAccuracy(e Example) error {
	set, err := r.load(cmp.Or(e.Data, r.Data))
	if err != nil {
		return err
	}
	var result *model.Evaluation
	if e.Data == "" {
		result, err = model.CrossValidate(r.ctx, r.Theory, set, r.settings, model.Validation{Folds: e.Folds})
	} else if m, trained := r.model(); trained != nil {
		return trained
	} else {
		result, err = m.Evaluate(r.ctx, set.Questions, model.Scoring{})
	}
	if err == nil && result.Accuracy < e.Accuracy {
		return mismatch(fmt.Sprintf("an accuracy of at least %.1f%%", 100*e.Accuracy), result.String())
	}
	return err
}
