package data

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Shard is one of Count runs of consecutive questions, whose lengths differ by at most one. Index counts from 0.
// The zero Shard is all the questions.
type Shard struct{ Index, Count int }

// ParseShard reads a shard that is written I/N.
func ParseShard(written string) (Shard, error) {
	before, after, _ := strings.Cut(written, "/")
	index, badIndex := strconv.Atoi(strings.TrimSpace(before))
	count, badCount := strconv.Atoi(strings.TrimSpace(after))
	if badIndex != nil || badCount != nil {
		return Shard{}, errors.New("a shard is two whole numbers, I/N, as in 0/4 for the first of four")
	}
	shard := Shard{Index: index, Count: count}
	return shard, shard.check()
}

func (s Shard) check() error {
	switch {
	case s.Count < 1:
		return errors.New("there must be at least one shard")
	case s.Index < 0 || s.Index >= s.Count:
		return fmt.Errorf("shards count from 0, so they run from 0/%d to %d/%[1]d", s.Count, s.Count-1)
	}
	return nil
}

// wants returns the test of whether a line of a file is in the shard, or nil if all are.
func (s Shard) wants(path string) (func(place int) bool, error) {
	if s == (Shard{}) || s == (Shard{Count: 1}) {
		return nil, nil
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err == nil && !isRegular(path) {
		return nil, fmt.Errorf("%s must be a plain file to be cut into shards, since it is read twice", path)
	}
	lines, _, err := measure(path)
	start := func(index int) int {
		high, low := bits.Mul(uint(index), uint(lines))
		first, _ := bits.Div(high, low, uint(s.Count))
		return int(first)
	}
	first, end := start(s.Index), start(s.Index+1)
	return func(place int) bool { return first <= place && place < end }, err
}

// streamWindow is how far apart a stream can see two uses of an id, in bounded memory.
const streamWindow = 1 << 15

// Stream visits a shard's questions in order, and holds only the environments of the last few. A faulty line comes
// with its error and as much of its question as could be read; visit decides whether to go on.
//
// For the whole set, every environment is checked first. One of several shards decodes only those that it asks about,
// and a fault in one is then a fault in each of its questions.
func Stream(theory *machine.Theory, dir string, shard Shard, labels Labels, visit func(*Question, error) error) error {
	if err := checkDirectory(dir); err != nil {
		return err
	}
	wants, err := shard.wants(filepath.Join(dir, QuestionsFile))
	if err != nil {
		return err
	}
	envs, err := openEnvironments(theory, dir, wants == nil)
	if err != nil {
		return err
	}
	reader := questionReader{theory: theory, envs: envs, labels: labels, wants: wants}
	if labels != AllLabels { // in a score, a repeat counts twice however far away it is
		reader.ids.window = streamWindow
	}
	return reader.eachIn(dir, visit)
}

// openEnvironments leaves them on disk, if their file can be indexed.
func openEnvironments(theory *machine.Theory, dir string, checkAll bool) (environments, error) {
	lines := newLineIndex(filepath.Join(dir, EnvironmentsFile))
	switch {
	case lines == nil:
		set, err := Open(theory, dir)
		if err != nil {
			return nil, err
		}
		return heldEnvs(set.byID), nil
	case checkAll:
		return openShelf(theory.Schema, lines, func(*world.Env) {})
	}
	return openShelf(theory.Schema, lines, nil)
}

// Stream is the function [Stream] for a set from [Open], which holds all its environments.
func (s *Set) Stream(dir string, labels Labels, visit func(*Question, error) error) error {
	reader := questionReader{theory: s.theory, envs: heldEnvs(s.byID), labels: labels}
	reader.ids.window = streamWindow
	return reader.eachIn(dir, visit)
}

func (r *questionReader) eachIn(dir string, visit func(*Question, error) error) error {
	return withQuestions(dir, func(path string, file io.Reader) error { return r.each(path, file, visit) })
}
