package data

import (
	"iter"
	"maps"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/world"
)

// shelf is a file of environments, each of which is decoded when it is asked for.
type shelf struct {
	schema *world.Schema
	lines  *lineIndex
	places map[string]int

	// The environments that were last used are kept, with all that has been computed from them. When recent is full
	// it becomes older, and the rest are forgotten.
	recent, older map[int]*world.Env
	recentBytes   int
}

// The bounds on a shelf's recent environments: their number, and the bytes of their JSON.
const (
	recentEnvs     = 512
	recentEnvBytes = 16 << 20
)

// openShelf indexes a file. With a visit, it also decodes each environment, and so checks it.
func openShelf(schema *world.Schema, lines *lineIndex, visit func(*world.Env)) (*shelf, error) {
	s := &shelf{schema: schema, lines: lines, places: map[string]int{}, recent: map[int]*world.Env{}}
	var ids usedIDs
	return s, lines.build(func(line files.Line) error {
		root := jsonin.Parse(line)
		var id string
		if visit == nil {
			id = idOf(root)
		} else {
			env, err := schema.Decode(root)
			if err != nil {
				return err
			}
			id = env.ID
			s.keep(len(s.places), env)
			visit(env)
		}
		if root.Err() != nil {
			return root.Err()
		}
		s.places[strings.Clone(id)] = len(s.places) // a copy, so that the line can be freed
		return ids.addEnvironment(id, line)
	})
}

func idOf(environment jsonin.Node) string {
	id := environment.Pick("id")[0]
	if !id.Present() {
		return ""
	}
	return id.Label()
}

func (s *shelf) ids() iter.Seq[string] { return maps.Keys(s.places) }

func (s *shelf) find(id string) (*world.Env, error) {
	place, ok := s.places[id]
	if !ok {
		return nil, nil
	}
	return s.at(place)
}

// at returns an environment by its place in the file.
func (s *shelf) at(place int) (*world.Env, error) {
	if env := s.recent[place]; env != nil {
		return env, nil
	}
	env := s.older[place]
	if env == nil {
		err := s.lines.read([]int{place}, func(line files.Line) (err error) {
			env, err = s.schema.Decode(jsonin.Parse(line))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	s.keep(place, env)
	return env, nil
}

func (s *shelf) keep(place int, env *world.Env) {
	if len(s.recent) >= recentEnvs || s.recentBytes >= recentEnvBytes {
		s.older, s.recent, s.recentBytes = s.recent, map[int]*world.Env{}, 0
	}
	s.recent[place] = env
	s.recentBytes += len(env.JSON)
}
