// Package data reads and writes data sets.
//
// A data set is a directory: a file of environments and a file of questions, each with a JSON object to a line,
// and a lexicon if there is one. [Load] reads it all. For files of any length, [Stream] gives one question at a time,
// and [LoadSample] gives a sample and then the rest in parts. Both note where each line is in its file, and read it
// again when it is needed. Each line is checked against the theory, and an error names its file and line.
//
// An importer builds a [Draft], which is checked by the same reader before it is written. [Set.Folds] divides
// a set for cross-validation.
package data

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// The files of a data set.
const (
	EnvironmentsFile = "environments.jsonl"
	QuestionsFile    = "questions.jsonl"
	LexiconFile      = "lexicon.txt"
)

// Set is a data set. Its environments and questions are in the order of their files.
type Set struct {
	Envs      []*world.Env
	Questions []*Question
	// Lexicons are added to the theory's own in training.
	Lexicons []machine.Source
	// Rest is nil, unless the set is a sample of a larger one. It then has all that the sample leaves out.
	Rest *Rest

	theory *machine.Theory
	byID   map[string]*world.Env
}

// Load reads a whole data set. With [ErrNoQuestions] it also returns the set, whose environments are still of use.
func Load(theory *machine.Theory, dir string) (*Set, error) {
	set, err := Open(theory, dir)
	if err != nil {
		return nil, err
	}
	return set, withQuestions(dir, set.readQuestions)
}

// withQuestions opens a data set's questions. With no such file, it has none.
func withQuestions(dir string, read func(path string, r io.Reader) error) error {
	err := withFile(filepath.Join(dir, QuestionsFile), read)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: %w", ErrNoQuestions, err)
	}
	return err
}

// Open reads all of a data set but its questions, which Stream then gives one at a time.
func Open(theory *machine.Theory, dir string) (*Set, error) {
	if err := checkDirectory(dir); err != nil {
		return nil, err
	}
	set := &Set{theory: theory}
	if err := withFile(filepath.Join(dir, EnvironmentsFile), set.readEnvironments); err != nil {
		return nil, err
	}
	if err := set.addOwnLexicon(dir); err != nil {
		return nil, err
	}
	return set, nil
}

func checkDirectory(dir string) error {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a data set: expected a directory with %s and %s",
			dir, EnvironmentsFile, QuestionsFile)
	}
	return nil
}

// addOwnLexicon adds the lexicon in dir, if there is one.
func (s *Set) addOwnLexicon(dir string) error {
	err := s.AddLexicon(filepath.Join(dir, LexiconFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// AddLexicon adds a lexicon file to the set's own.
func (s *Set) AddLexicon(path string) error {
	lexicon, err := files.ReadText(path)
	if err != nil {
		return err
	}
	s.Lexicons = append(s.Lexicons, machine.Source{Name: path, Text: lexicon})
	return nil
}

func withFile(path string, read func(path string, r io.Reader) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return read(path, f)
}

func (s *Set) readEnvironments(path string, r io.Reader) error {
	s.byID = map[string]*world.Env{}
	return eachEnvironment(s.theory.Schema, path, r, func(env *world.Env) {
		s.Envs = append(s.Envs, env)
		s.byID[env.ID] = env
	})
}

// eachEnvironment decodes a file's environments, and stops at the first fault.
func eachEnvironment(schema *world.Schema, path string, r io.Reader, visit func(*world.Env)) error {
	var ids usedIDs
	return files.EachLine(path, r, func(line files.Line) error {
		env, err := schema.Decode(jsonin.Parse(line))
		if err != nil {
			return err
		}
		if err := ids.addEnvironment(env.ID, line); err != nil {
			return err
		}
		visit(env)
		return nil
	})
}
