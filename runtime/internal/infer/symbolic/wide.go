package symbolic

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// Once a goal is in nearly as many states as there are worlds, to share them no longer pays. It becomes wide, and is
// walked: executed in each world in which it is called. If it then ends in very many ways, it is diverse. Its callers
// would have a state for each, so they become wide too, and run it in line.

// walked is what walks have found of a goal.
type walked struct {
	// covered holds the worlds in which a wide goal has been walked.
	covered guard.Guard
	diverse bool
	// visits counts the walks' calls of an unsolved goal.
	visits int32
	// walkedWork is what it has cost to execute an unsolved goal in the worlds that called it.
	walkedWork int
	// followers are the goals that were last called after it, by the lowest bit of its value. Most worlds make the same
	// calls in the same order, so these guesses spare most searches of the table.
	followers [2]int32
	// endingIn has, for each world, one more than the index of a settled goal's ending. It is made when it is needed.
	endingIn []int32
}

// walker holds what the walks of one evaluation share.
type walker struct {
	// listed is the algebra, if its worlds can be walked.
	listed guard.Listed
	// words is the length of a guard's bits, and width the most states that a goal may be in at once.
	words, width int
	scratch      []uint64
}

const (
	// worldsPerState is about how many worlds can be walked past a stop in the time that one state takes there.
	worldsPerState = 16
	// edgesPerState allows for those that lead nowhere, or to a state that is known.
	edgesPerState = 16
	leastWidth    = 64
	// mostEndings is where a wide goal becomes diverse.
	mostEndings = 128
)

func (e *Evaluator) beginWalking() {
	e.width = e.MaxWidth
	e.listed, _ = e.algebra.(guard.Listed)
	if e.listed != nil {
		e.words = len(e.listed.Bits(guard.Always))
		e.width = min(e.MaxWidth, max(leastWidth, 64*e.words/worldsPerState))
	}
}

// ErrMustWalk says that a goal is wide, although Evaluator.MayWalk is not set.
var ErrMustWalk = errors.New("the form has to be executed in each world")

// widen gives up the graph of a goal that is being evaluated. The members of a circle cannot do without theirs.
func (e *Evaluator) widen(id int32) {
	g := &e.goals[id]
	alone := g.low == g.index && int(g.index) == len(e.open)-1 && len(g.endings) == 0
	if e.listed == nil || !alone || e.kind(e.calls.At(int(id))[0]) == recursive {
		e.fail(limit.States)
		return
	}
	g.wasWide = true
	if !e.MayWalk {
		e.fail(ErrMustWalk)
		return
	}
	g.stage = wide
	if id == e.form {
		e.accepted = e.accepted[:0]
		e.items.Reset()
	}
}

// walk makes a wide goal's endings cover some worlds, unless it turns out to be diverse.
func (e *Evaluator) walk(id int32, worlds guard.Guard) {
	worlds = e.algebra.Without(worlds, e.goals[id].covered)
	if worlds == guard.Never || e.goals[id].diverse {
		return
	}
	w := walk{Evaluator: e, goal: id}
	for i, word := range e.listed.Bits(worlds) {
		for ; word != 0 && e.err == nil; word &= word - 1 {
			w.execute(64*i + bits.TrailingZeros64(word))
			if id != e.form && w.stops.Len() > mostEndings {
				e.goals[id].diverse = true
				return
			}
		}
	}
	g := &e.goals[id]
	g.covered = e.kept(e.algebra.Or(g.covered, worlds))
	earlier := len(g.endings)
	for i := range w.stops.Len() {
		stop := w.stops.At(i)
		end := ending{vm.Status(stop[0]), stop[1], e.kept(e.guardOf(&w.sightings, i))}
		same := slices.IndexFunc(g.endings[:earlier], func(old ending) bool {
			return old.status == end.status && old.word == end.word
		})
		switch {
		case end.status == vm.Accepted:
			e.accept(end.word, end.guard)
		case same >= 0:
			g.endings[same].guard = e.kept(e.algebra.Or(g.endings[same].guard, end.guard))
		default:
			g.endings = append(g.endings, end)
		}
	}
}

// sightings lists the worlds in which a walk has come to each ending, or accepted each item.
type sightings struct {
	stops value.Table // a status and its arg
	// latest has each stop's last place in seen.
	latest []int32
	seen   []sighting
}

// A sighting has the place of the one before it, or -1.
type sighting struct{ world, before int32 }

func (s *sightings) add(status vm.Status, arg word, world int) {
	i, added := s.stops.Intern([]word{word(status), arg})
	if added {
		s.latest = append(s.latest, -1)
	}
	s.seen = append(s.seen, sighting{int32(world), s.latest[i]})
	s.latest[i] = int32(len(s.seen) - 1)
}

// guardOf holds in the worlds that have a stop.
func (e *Evaluator) guardOf(s *sightings, stop int) guard.Guard {
	e.scratch = reuse.Zeroed(e.scratch, e.words)
	for i := s.latest[stop]; i >= 0; i = s.seen[i].before {
		world := s.seen[i].world
		e.scratch[world/64] |= 1 << (world % 64)
	}
	return e.listed.FromBits(e.scratch)
}
