package data

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/world"
)

// Notices picks out what to tell a user about how a data set's environments were read, such as which fields were
// ignored. Most have the same notes, so each is told once. The zero value is ready to use.
type Notices struct{ told []string }

// mostNotices keeps a data set whose environments all differ from filling the screen.
const mostNotices = 3

// Of returns the notes of an environment that are yet to be told. The environment may be nil.
func (n *Notices) Of(env *world.Env) (untold []string) {
	if env == nil {
		return nil
	}
	for _, note := range env.Notes {
		if len(n.told) < mostNotices && !slices.Contains(n.told, note) {
			n.told = append(n.told, note)
			untold = append(untold, fmt.Sprintf("%s, first in %q: %s", EnvironmentsFile, env.ID, note))
		}
	}
	return untold
}
