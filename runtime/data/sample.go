package data

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Rest is what a sample leaves out of a data set, in parts that each fit in memory. It is not for concurrent use.
type Rest struct {
	// Questions and Envs count those that the sample lacks.
	Questions, Envs int

	parts []part
	fetch func(part) (*Set, error)
	// digest is that of the whole data set.
	digest []byte
}

// Parts is the number of parts. A nil Rest has none.
func (r *Rest) Parts() int {
	if r == nil {
		return 0
	}
	return len(r.parts)
}

// Part reads a part, counted from 0. Each question is in one part, or in the sample; an environment may be in several.
func (r *Rest) Part(i int) (*Set, error) { return r.fetch(r.parts[i]) }

// heldEnvBytes is the most JSON of environments that is held at once. Decoded, they take about ten times as much.
const heldEnvBytes = 32 << 20

func fits(held, questions, envs, envBytes int) bool {
	return held <= 0 || max(questions, envs) <= held && envBytes <= heldEnvBytes
}

// Sample returns the set itself, unless it has more than held questions or environments, or very large environments.
// It then returns a sample, with a Rest. With held of 0 any set fits.
//
// The sample has about half of held, drawn at random, and the first few uses of each word and each kind of label.
// It depends only on the data and on held.
func (s *Set) Sample(held int) *Set {
	envBytes := 0
	for _, env := range s.Envs {
		envBytes += len(env.JSON)
	}
	if s.Rest != nil || fits(held, len(s.Questions), len(s.Envs), envBytes) {
		return s
	}
	survey := newSurvey(held)
	places := map[*world.Env]int{}
	for i, env := range s.Envs {
		places[env] = i
		survey.addEnvironment(env)
	}
	for _, q := range s.Questions {
		place, isListed := places[q.Env]
		if !isListed {
			place = noEnvironment
		}
		survey.addQuestion(q, place)
	}
	sample, _ := survey.sample(s.fetch) // which cannot fail
	sample.Lexicons = s.Lexicons
	return sample
}

func (s *Set) fetch(p part) (*Set, error) {
	set := &Set{theory: s.theory}
	for _, place := range p.envs {
		set.Envs = append(set.Envs, s.Envs[place])
	}
	for _, place := range p.questions {
		set.Questions = append(set.Questions, s.Questions[place])
	}
	return set, nil
}

// LoadSample gives what [Load] and then [Set.Sample] would, but leaves the Rest on disk. It checks every line.
func LoadSample(theory *machine.Theory, dir string, held int) (*Set, error) {
	envLines := newLineIndex(filepath.Join(dir, EnvironmentsFile))
	questionsPath := filepath.Join(dir, QuestionsFile)
	questionLines := newLineIndex(questionsPath)
	if held <= 0 || envLines == nil || questionLines == nil && !isBlank(questionsPath) {
		return loadAndSample(theory, dir, held)
	}
	// Whichever way the files are then read reports any fault in them.
	envs, envBytes, _ := measure(envLines.path)
	questions, _, _ := measure(questionsPath)
	if fits(held, questions, envs, envBytes) {
		return Load(theory, dir)
	}

	survey := newSurvey(held)
	onShelf, err := openShelf(theory.Schema, envLines, survey.addEnvironment)
	if err != nil {
		return nil, err
	}
	disk := &onDisk{theory: theory, envs: onShelf, questions: questionLines}
	if err := disk.surveyQuestions(survey); err != nil {
		return nil, err
	}
	sample, err := survey.sample(disk.fetch)
	if err != nil {
		return nil, err
	}
	if err := sample.addOwnLexicon(dir); err != nil {
		return nil, err
	}
	if len(sample.Questions) == 0 {
		return sample, fmt.Errorf("%s: %w", questionsPath, ErrNoQuestions)
	}
	return sample, nil
}

func loadAndSample(theory *machine.Theory, dir string, held int) (*Set, error) {
	set, err := Load(theory, dir)
	if err != nil && !errors.Is(err, ErrNoQuestions) {
		return nil, err
	}
	return set.Sample(held), err
}

// isBlank reports whether a file is absent, or is a plain file with nothing in it.
func isBlank(path string) bool {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return true
	}
	if !isRegular(path) {
		return false
	}
	lines, _, err := measure(path)
	return err == nil && lines == 0
}

// onDisk is a data set whose files are indexed.
type onDisk struct {
	theory *machine.Theory
	envs   *shelf
	// questions is nil if there are none.
	questions *lineIndex
}

// surveyQuestions checks and indexes the questions. It decodes no environment, since they may come in any order.
func (d *onDisk) surveyQuestions(s *survey) error {
	if d.questions == nil {
		return nil
	}
	reader := questionReader{theory: d.theory, envs: idsOnly{d.envs}, labels: AllLabels}
	return d.questions.build(func(line files.Line) error {
		q, err := reader.uniqueQuestion(line)
		if err != nil {
			return err
		}
		place := noEnvironment
		if q.Env != nil {
			place = d.envs.places[q.Env.ID]
		}
		s.addQuestion(q, place)
		return nil
	})
}

// idsOnly finds environments that have nothing but an id.
type idsOnly struct{ *shelf }

func (o idsOnly) find(id string) (*world.Env, error) {
	if _, ok := o.places[id]; !ok {
		return nil, nil
	}
	return &world.Env{ID: id}, nil
}

func (d *onDisk) fetch(p part) (*Set, error) {
	set := &Set{theory: d.theory, byID: map[string]*world.Env{}}
	for _, place := range p.envs {
		env, err := d.envs.at(place)
		if err != nil {
			return nil, err
		}
		set.Envs = append(set.Envs, env)
		set.byID[env.ID] = env
	}
	reader := questionReader{theory: d.theory, envs: heldEnvs(set.byID), labels: AllLabels}
	return set, d.questions.read(p.questions, func(line files.Line) error {
		q, err := reader.question(line)
		set.Questions = append(set.Questions, q)
		return err
	})
}
