package decline

import (
	"sync"
	"sync/atomic"

	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// readings keeps what questions were understood as. That depends on nothing in an environment but its names.
// It is safe for concurrent use.
type readings struct {
	mutex sync.Mutex
	known map[readingKey]reading
}

type readingKey struct {
	question string
	names    nameSource
}

// reading has a question's form, or nil. words is its length, or 0 if it has unknown words and so was not parsed.
type reading struct {
	words int
	form  *logic.Term
}

// mostReadings keeps a long-lived model's memory flat.
const mostReadings = 4096

func (r *readings) find(key readingKey) (reading, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, ok := r.known[key]
	return found, ok
}

func (r *readings) keep(key readingKey, found reading) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.known == nil || len(r.known) >= mostReadings {
		r.known = map[readingKey]reading{}
	}
	r.known[key] = found
}

func (r *readings) forget() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.known = nil
}

// nameSource numbers an environment, among those whose names a question may use.
type nameSource int64

var nameSources atomic.Int64

// nameSourceOf is for the environment that is open. It is 0 for all, if the theory takes no words from them.
func nameSourceOf(stages *pipeline.Pipeline) nameSource {
	type key struct{}
	if len(stages.Params.Theory.Language.Mentions) == 0 {
		return 0
	}
	next := func() nameSource { return nameSource(nameSources.Add(1)) }
	return world.Derived(stages.Grounding.Machine.Env, key{}, next)
}
