// Package data reads and writes data sets.
//
// A data set is a directory: a file of environments and a file of questions, each with a JSON object to a line,
// and a lexicon if there is one. [Load] reads it all. [Open] and [Set.Stream] keep only the environments in memory,
// for a file of questions of any length. Either way each line is checked against the theory as it is read, and an
// error names its file and line.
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

	theory *machine.Theory
	byID   map[string]*world.Env
}

// Load reads a whole data set. With [ErrNoQuestions] it also returns the set, whose environments are still of use.
func Load(theory *machine.Theory, dir string) (*Set, error) {
	set, err := Open(theory, dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, QuestionsFile)
	err = withFile(path, set.readQuestions)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w: %w", ErrNoQuestions, err)
	}
	return set, err
}

// Open reads all of a data set but its questions, which Stream then gives one at a time.
func Open(theory *machine.Theory, dir string) (*Set, error) {
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a data set: expected a directory with %s and %s",
			dir, EnvironmentsFile, QuestionsFile)
	}
	set := &Set{theory: theory}
	if err := withFile(filepath.Join(dir, EnvironmentsFile), set.readEnvironments); err != nil {
		return nil, err
	}
	err = set.AddLexicon(filepath.Join(dir, LexiconFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return set, nil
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
	var ids usedIDs
	return files.EachLine(path, r, func(line files.Line) error {
		env, err := s.theory.Schema.Decode(jsonin.Parse(line))
		if err != nil {
			return err
		}
		if env.ID == "" {
			return line.Errorf(`missing field "id"`)
		}
		if err := ids.add(env.ID, line); err != nil {
			return err
		}
		s.Envs = append(s.Envs, env)
		s.byID[env.ID] = env
		return nil
	})
}
