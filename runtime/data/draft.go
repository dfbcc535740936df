package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Draft is a data set that an importer is building. It holds the text of the files, and checks nothing until Set
// or Check is called. The zero Draft is empty and ready to use.
type Draft struct {
	environments, questions bytes.Buffer
	// Lexicon has the lines of the lexicon file.
	Lexicon []string
	// Notes tell the user what could not be carried over.
	Notes []string
}

// Record is a line of the questions file. Its fields are those of a [Question], with the environment as an id and
// the logical form as text.
type Record struct {
	ID          string       `json:"id"`
	Environment *string      `json:"environment"`
	Text        string       `json:"text"`
	Options     []string     `json:"options,omitempty"`
	Answer      *int         `json:"answer,omitempty"`
	Denotation  *value.Datum `json:"denotation,omitempty"`
	Form        string       `json:"logical_form,omitempty"`
	Declined    bool         `json:"declined,omitempty"`
	Synthesized bool         `json:"synthesized,omitempty"`
}

// AddEnvironment adds an environment, such as one from a generated Environment's Build.
func (d *Draft) AddEnvironment(env *world.Env) error {
	if err := json.Compact(&d.environments, []byte(env.JSON)); err != nil {
		return err
	}
	return d.environments.WriteByte('\n')
}

// AddQuestion adds a question. Its environment may be added before or after it.
func (d *Draft) AddQuestion(r Record) error {
	encoder := json.NewEncoder(&d.questions)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// Notef adds to Notes, with the formatting of fmt.Sprintf.
func (d *Draft) Notef(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// Draft turns a set back into a draft, with its forms in canonical spelling.
func (s *Set) Draft() (*Draft, error) {
	var d Draft
	var errs []error
	for _, env := range s.Envs {
		errs = append(errs, d.AddEnvironment(env))
	}
	for _, q := range s.Questions {
		r := Record{ID: q.ID, Text: q.Text, Options: q.Options, Answer: q.Answer, Denotation: q.Denotation}
		r.Declined, r.Synthesized = q.Declined, q.Synthesized
		if q.Env != nil {
			r.Environment = &q.Env.ID
		}
		if q.Form != nil {
			r.Form = q.Form.String()
		}
		errs = append(errs, d.AddQuestion(r))
	}
	for _, source := range s.Lexicons {
		d.Lexicon = append(d.Lexicon, strings.TrimSpace(source.Text))
	}
	return &d, errors.Join(errs...)
}

func (d *Draft) lexicon() string { return strings.Join(d.Lexicon, "\n") + "\n" }

// Set reads the draft as Load would read its files.
func (d *Draft) Set(theory *machine.Theory) (*Set, error) {
	set := &Set{theory: theory}
	environments := bytes.NewReader(d.environments.Bytes())
	if err := set.readEnvironments(imported+EnvironmentsFile, environments); err != nil {
		return nil, err
	}
	var err error
	if set.Lexicons, err = d.checkedLexicons(theory); err != nil {
		return nil, err
	}
	return set, set.readQuestions(imported+QuestionsFile, bytes.NewReader(d.questions.Bytes()))
}

// imported marks the name of a file that is not written yet.
const imported = "imported "

// checkedLexicons reads what Load leaves to training: an importer's mistake is better found before it is written.
func (d *Draft) checkedLexicons(theory *machine.Theory) ([]machine.Source, error) {
	if len(d.Lexicon) == 0 {
		return nil, nil
	}
	lexicons := []machine.Source{{Name: imported + LexiconFile, Text: d.lexicon()}}
	_, err := ccg.ReadLexicon(theory, lexicons)
	return lexicons, err
}

// Contents is what a draft has.
type Contents struct {
	// Environments has their ids, in order.
	Environments []string
	Questions    int
}

// Check finds the faults that Set would, but keeps nothing that it decodes, which is many times the size of the text.
// With [ErrNoQuestions] it also returns the contents.
func (d *Draft) Check(theory *machine.Theory) (Contents, error) {
	var contents Contents
	// A question is checked against its environment's id alone, so one blank stands for them all.
	known, blank := heldEnvs{}, &world.Env{}
	environments := bytes.NewReader(d.environments.Bytes())
	err := eachEnvironment(theory.Schema, imported+EnvironmentsFile, environments, func(env *world.Env) {
		id := strings.Clone(env.ID) // a copy, so that the line can be freed
		contents.Environments = append(contents.Environments, id)
		known[id] = blank
	})
	if err != nil {
		return Contents{}, err
	}
	if _, err := d.checkedLexicons(theory); err != nil {
		return Contents{}, err
	}
	reader := questionReader{theory: theory, envs: known, labels: AllLabels}
	err = reader.each(imported+QuestionsFile, bytes.NewReader(d.questions.Bytes()), func(_ *Question, err error) error {
		contents.Questions++
		return err
	})
	return contents, err
}
