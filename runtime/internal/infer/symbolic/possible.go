package symbolic

import "github.com/p3-lang/p3/runtime/internal/infer/guard"

// possible is the algebra in which every path can be taken: Always stands for "perhaps". It notes what is read.
type possible struct {
	read []int
	seen []bool
}

func (p *possible) Is(instance, _ int) guard.Guard {
	for instance >= len(p.seen) {
		p.seen = append(p.seen, false)
	}
	if !p.seen[instance] {
		p.seen[instance] = true
		p.read = append(p.read, instance)
	}
	return guard.Always
}

func (*possible) And(a, b guard.Guard) guard.Guard     { return min(a, b) }
func (*possible) Or(a, b guard.Guard) guard.Guard      { return max(a, b) }
func (*possible) Without(a, _ guard.Guard) guard.Guard { return a }
func (*possible) Equal(a, b guard.Guard) bool          { return a == b }
func (*possible) Err() error                           { return nil }

func (*possible) Split(a, _ guard.Guard) (within, without guard.Guard) { return a, a }
