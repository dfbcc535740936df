package why

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/likely"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	// mostFlips single changes are tried, and then mostDraws random worlds.
	mostFlips = 40
	mostDraws = 300
)

// findWorld changes as little of the likeliest world as it can, until a form has a value there.
func (s *search) findWorld(form *program.Program, answer value.Word) (likely.Outcome, bool) {
	g := goal{Trial: likely.Trial{Program: form, Wants: func(o likely.Outcome) bool { return o.Value == answer }}}
	if outcome, ok := s.Run(g.Trial); ok {
		return outcome, true
	}
	changes := s.flipToward(g, s.Read())
	if changes == nil {
		changes = s.drawToward(g)
	}
	if changes == nil {
		return likely.Outcome{}, false
	}
	// The least likely changes are the first to be undone.
	changed := slices.Sorted(maps.Keys(changes))
	slices.SortStableFunc(changed, func(a, b int) int { return cmp.Compare(s.Chance(b), s.Chance(a)) })
	for _, instance := range changed {
		v := changes[instance]
		delete(changes, instance)
		if len(changed) == 1 || !s.holds(g, changing(changes)) {
			changes[instance] = v
		}
	}
	for instance, v := range changes {
		s.Set(instance, v)
	}
	s.Left = worldSteps
	return s.Run(g.Trial)
}

func changing(changes map[int]int) likely.Change {
	return func(instance, v int) int {
		if changed, ok := changes[instance]; ok {
			return changed
		}
		return v
	}
}

// flipToward tries the likeliest changes of one instance.
func (s *search) flipToward(g goal, read []int) map[int]int {
	type flip struct {
		instance, to int
		chance       float64
	}
	var flips []flip
	for _, instance := range read {
		for v, chance := range s.stages.Grounding.Instance(instance).Chances() {
			if !s.IsFixed(instance) && v != s.Value(instance) && chance > 0 {
				flips = append(flips, flip{instance: instance, to: v, chance: chance})
			}
		}
	}
	slices.SortStableFunc(flips, func(a, b flip) int { return cmp.Compare(b.chance, a.chance) })
	for _, f := range flips[:min(len(flips), mostFlips)] {
		if s.holds(g, flipped(f.instance, f.to)) {
			return map[int]int{f.instance: f.to}
		}
	}
	return nil
}

// drawToward samples worlds, more and more evenly, since evidence may call for an unlikely one.
func (s *search) drawToward(g goal) map[int]int {
	random := rand.New(rand.NewPCG(1, 1))
	for draw := range mostDraws {
		sharpness := min(1, 1.5-1.25*float64(draw)/mostDraws)
		changes := map[int]int{}
		sample := func(instance, usual int) int {
			if s.IsFixed(instance) {
				return usual
			}
			drawn, total := usual, 0.0
			for v, chance := range s.stages.Grounding.Instance(instance).Chances() {
				weight := math.Pow(chance, sharpness)
				if total += weight; random.Float64()*total < weight {
					drawn = v
				}
			}
			if drawn != usual {
				changes[instance] = drawn
			}
			return drawn
		}
		if s.holds(g, sample) {
			return changes
		}
	}
	return nil
}
