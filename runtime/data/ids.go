package data

import (
	"cmp"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
)

// usedIDs finds the ids that a file repeats. The zero value remembers every id.
type usedIDs struct {
	// window, if set, bounds the memory: only the last window ids are sure to be remembered.
	window int
	// recent and older give the line of each id. When recent is full it becomes older, and the rest are forgotten.
	recent, older map[string]int
}

// add records that a line has an id, and fails if an earlier line has it too.
func (u *usedIDs) add(id string, line files.Line) error {
	first := cmp.Or(u.recent[id], u.older[id])
	if first != 0 {
		return line.Errorf("repeated id %q; it is first used on line %d", id, first)
	}
	if u.recent == nil {
		u.recent = map[string]int{}
	}
	u.recent[strings.Clone(id)] = line.Number // a copy, so that the line can be freed
	if len(u.recent) == u.window {
		u.recent, u.older = u.older, u.recent
		clear(u.recent)
	}
	return nil
}

// addEnvironment is add for an environment, which needs an id only in a data set.
func (u *usedIDs) addEnvironment(id string, line files.Line) error {
	if id == "" {
		return line.Errorf(`missing field "id"`)
	}
	return u.add(id, line)
}
