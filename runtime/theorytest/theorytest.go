// Package theorytest runs the tests that p3 generates from a theory's examples.
//
// A generated test file holds only data: a [Suite] of examples, and the digests of the theory's sources for
// [Current]. An example that runs a logical form on a labelled environment takes the labels as facts, so it tests
// the theory's functions alone. Any other needs a model, which is loaded or trained once and shared.
// A failure quotes the example as it stands in the YAML, with its file and line.
package theorytest

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
)

// Current fails if a source of the theory in dir no longer has the digest that it was compiled with.
func Current(t *testing.T, dir string, digests map[string]string) {
	t.Helper()
	for name, digest := range digests {
		content, err := files.ReadText(filepath.Join(dir, name))
		if err != nil {
			t.Error(err)
		} else if files.Digest(content) != digest {
			t.Errorf("%s has changed since this package was generated; run go generate", name)
		}
	}
}

// Example is one of a theory's examples: either a question or a form about an environment, or a floor on accuracy.
type Example struct {
	// Place is the example's file and line, and Source is its text there.
	Place, Source string

	// Environment is the path of an environment file.
	Environment string
	// Question is asked, with Options if there are any.
	Question string
	Options  []string
	// Form is what Question must parse to. With no Question, it is run.
	Form string
	// Expect, if set, is the right denotation or option, as JSON. It is null if there must be no answer.
	Expect string
	// Reading and Sentence, if set, are how the reply must word the question and its answer.
	Reading, Sentence string
	// Declined says that the question must get no denotation.
	Declined bool

	// Accuracy, if set, is the least share of a data set's questions that must be answered rightly.
	Accuracy float64
	// Data is that data set. If there is none, the suite's own is cross-validated, in Folds folds.
	Data  string
	Folds int
}

// Suite is a theory's examples.
type Suite struct {
	Theory *machine.Theory
	// Dir is the theory's directory. All other paths are relative to it.
	Dir string
	// Examples use the model file Model if there is one, or else train on Data, or else have zero weights.
	Data, Model string
	Examples    []Example
}

// runner checks the examples of a suite.
type runner struct {
	Suite
	ctx      context.Context
	settings settings.Settings
	// sharedModel makes the suite's model when it is first called.
	sharedModel func() (*model.Model, error)
}

func newRunner(ctx context.Context, s Suite) (*runner, error) {
	defaults, err := settings.Preset(s.Theory.Training, "")
	if err != nil {
		return nil, err
	}
	r := &runner{Suite: s, ctx: ctx, settings: defaults}
	r.sharedModel = sync.OnceValues(r.makeModel)
	return r, nil
}

// Run runs each example as a subtest. A model is trained once, if any needs it.
func (s Suite) Run(t *testing.T) {
	t.Helper()
	defer reuse.CollectLess()()
	r, err := newRunner(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range s.Examples {
		t.Run(e.Place, func(t *testing.T) {
			if err := r.check(e); err != nil {
				t.Errorf("\n%s: this example fails\n%s\n%v", e.Place, e.Source, err)
			}
		})
	}
}

func (r *runner) load(dir string) (*data.Set, error) {
	return model.LoadTrainingData(r.Theory, filepath.Join(r.Dir, dir), r.settings)
}

func (r *runner) makeModel() (*model.Model, error) {
	if r.Model != "" {
		return model.Load(r.Theory, filepath.Join(r.Dir, r.Model))
	}
	if r.Data == "" {
		return model.New(r.Theory, r.settings)
	}
	set, err := r.load(r.Data)
	if err != nil {
		return nil, err
	}
	return model.Train(r.ctx, r.Theory, set, r.settings, model.Job{})
}

func readEnvironment(theory *machine.Theory, path string) (*world.Env, error) {
	raw, err := files.Read(path, limit.FileBytes)
	if err != nil {
		return nil, err
	}
	if theory.ReadPicture != nil && files.IsPicture(raw) {
		return theory.ReadPicture(context.Background(), theory.Schema, path, raw)
	}
	content, err := files.Decode(path, raw)
	if err != nil {
		return nil, err
	}
	return theory.Schema.Parse(path, content)
}

func mismatch(expected, found string) error {
	return fmt.Errorf("expected: %s\nfound:    %s", expected, found)
}

func (r *runner) check(e Example) error {
	if e.Accuracy > 0 {
		return r.checkAccuracy(e)
	}
	env, err := readEnvironment(r.Theory, filepath.Join(r.Dir, e.Environment))
	if err != nil {
		return err
	}
	form, err := r.Theory.Signature.Parse(cmp.Or(e.Form, "True"))
	if err != nil {
		return err
	}
	query := model.Query{Env: env, Text: e.Question, Options: e.Options}
	if e.Question == "" {
		query.Form = form
		query.Labelled = env.Labelled()
	}
	m, err := r.modelFor(query)
	if err != nil {
		return err
	}
	a, err := m.Ask(r.ctx, query)
	if err != nil {
		return err
	}
	if e.Question != "" && e.Form != "" {
		if err := checkForm(form.String(), a); err != nil {
			return err
		}
	}
	if err := checkReply(e, a); err != nil {
		return err
	}
	if e.Expect == "" {
		return nil
	}
	return checkAnswer(e, a)
}

// modelFor spares the training when a query's facts come from labels.
func (r *runner) modelFor(query model.Query) (*model.Model, error) {
	if query.Labelled {
		return model.New(r.Theory, r.settings)
	}
	return r.sharedModel()
}

func (r *runner) checkAccuracy(e Example) error {
	result, err := r.evaluate(e)
	if err != nil {
		return err
	}
	if result.Accuracy < e.Accuracy {
		return mismatch(fmt.Sprintf("an accuracy of at least %.1f%%", 100*e.Accuracy), result.String())
	}
	return nil
}

func (r *runner) evaluate(e Example) (*model.Evaluation, error) {
	set, err := r.load(cmp.Or(e.Data, r.Data))
	if err != nil {
		return nil, err
	}
	if e.Data == "" {
		return model.CrossValidate(r.ctx, r.Theory, set, r.settings, model.Validation{Folds: e.Folds})
	}
	m, err := r.sharedModel()
	if err != nil {
		return nil, err
	}
	return m.Evaluate(r.ctx, set.Questions, model.Scoring{})
}
