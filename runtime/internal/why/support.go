package why

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	// mostPivots is how many facts are flipped one at a time, and mostRivals how many other values each is given.
	mostPivots = 48
	mostRivals = 6
	// mostRepairs bounds the times that a minimal set is sought again.
	mostRepairs = 6
)

// isSayable reports whether an instance can be a ground: it has words, and does not go without saying.
func (s *search) isSayable(instance int) bool {
	group := s.machine.Instances[instance].Group
	if group == nil || group.Predicate == s.presumed {
		return false
	}
	sayable, known := s.sayable[group]
	if !known {
		sayable = s.machine.Theory.Schema.Predicates[group.Predicate].OfEntities() && s.hasWords(s.claimOf(instance))
		s.sayable[group] = sayable
	}
	return sayable
}

func (s *search) isBool(instance int) bool {
	return s.machine.Theory.Schema.Predicates[s.machine.Instances[instance].Group.Predicate].Result.Is(logic.KindBool)
}

// isHeld reports whether an instance is a fact that can be stated: it is true, or has a class or an enum's value.
func (s *search) isHeld(instance int) bool {
	in := &s.machine.Instances[instance]
	if in.Group == nil || s.Value(instance) == vm.Open {
		return false
	}
	meaning := s.machine.Meaning(in, s.Value(instance))
	return meaning != value.None && (meaning != value.False || !s.isBool(instance)) && s.isSayable(instance)
}

// rivals lists the other values of an instance. The first stands for its being taken away: false or none if it can.
func (s *search) rivals(instance int) (others []int) {
	in := &s.machine.Instances[instance]
	for v := range int(in.Values) {
		switch {
		case v == s.Value(instance):
		case s.machine.Meaning(in, v) == value.None:
			others = slices.Insert(others, 0, v)
		default:
			others = append(others, v)
		}
	}
	return others[:min(len(others), mostRivals)]
}

// holdsWith reports whether a goal is met when only some facts hold. It lists the others that the run missed.
func (s *search) holdsWith(g goal, facts ...[]int) (ok bool, missed []int) {
	ok = s.holds(g, func(instance, v int) int {
		has := func(some []int) bool { return slices.Contains(some, instance) }
		if !s.isHeld(instance) || slices.ContainsFunc(facts, has) {
			return v
		}
		if others := s.rivals(instance); len(others) > 0 {
			missed = append(missed, instance)
			return others[0]
		}
		return v
	})
	return ok, missed
}

func (s *search) suffices(g goal, facts ...[]int) bool {
	ok, _ := s.holdsWith(g, facts...)
	return ok
}

// support finds the true facts that a goal rests on, in the order that they were read.
func (s *search) support(g goal, read, preferred []int) []int {
	held := slices.DeleteFunc(slices.Clone(read), func(instance int) bool { return !s.isHeld(instance) })
	var pivotal, old, fresh []int
	for _, instance := range held {
		switch {
		case len(held) <= mostPivots && s.isPivotal(g, instance):
			pivotal = append(pivotal, instance)
		case slices.Contains(preferred, instance):
			old = append(old, instance)
		default:
			fresh = append(fresh, instance)
		}
	}
	// Taking facts away can meet a goal for a false reason, as when the middle of a chain comes to be its end. So any
	// missing fact that would spoil the set is put back as context, and the search is made again.
	var context, enough []int
	for range mostRepairs {
		enough = s.minimal(g, slices.Concat(pivotal, context), slices.Concat(old, fresh), true)
		spoilers := s.spoilers(g, slices.Concat(pivotal, context, enough))
		if len(spoilers) == 0 {
			break
		}
		context = append(context, spoilers...)
	}
	kept := slices.Concat(pivotal, enough)
	for i, instance := range context {
		others := slices.Concat(context[:i], context[i+1:])
		// A fact of the context is a ground if the rest need it, or if it is why they are needed.
		isNeeded := !s.suffices(g, pivotal, enough, others)
		if isNeeded || len(enough) > 0 && slices.Contains(held, instance) && s.suffices(g, pivotal, others) {
			kept = append(kept, instance)
		}
	}
	kept = s.bridged(g, kept, held)
	slices.SortStableFunc(kept, func(a, b int) int { return slices.Index(held, a) - slices.Index(held, b) })
	return slices.Compact(kept)
}

// bridged adds the links that join loose facts to what the goal is about, so that a reader sees why they count.
func (s *search) bridged(g goal, kept, held []int) []int {
	reached := slices.Clone(g.focus)
	isReached := func(entity value.Word) bool { return slices.Contains(reached, entity) }
	touches := func(instance int) bool { return slices.ContainsFunc(s.machine.ArgsOf(instance), isReached) }
	for loose := slices.Clone(kept); len(loose) > 0; {
		if at := slices.IndexFunc(loose, touches); at >= 0 {
			reached = append(reached, s.machine.ArgsOf(loose[at])...)
			loose = slices.Delete(loose, at, at+1)
			continue
		}
		isLoose := func(entity value.Word) bool {
			return slices.ContainsFunc(loose, func(i int) bool { return slices.Contains(s.machine.ArgsOf(i), entity) })
		}
		at := slices.IndexFunc(held, func(i int) bool {
			return touches(i) && slices.ContainsFunc(s.machine.ArgsOf(i), isLoose)
		})
		if at < 0 {
			break
		}
		kept = append(kept, held[at])
		reached = append(reached, s.machine.ArgsOf(held[at])...)
	}
	return kept
}

// isPivotal reports whether a goal fails with another value for one instance. A class that has no rival cannot be
// changed, and counts if it is that of a member.
func (s *search) isPivotal(g goal, instance int) bool {
	others := s.rivals(instance)
	if len(others) == 0 {
		return slices.Contains(g.focus, s.machine.ArgsOf(instance)[0])
	}
	return slices.ContainsFunc(others, func(v int) bool { return !s.holds(g, flipped(instance, v)) })
}

// minimal is QuickXplain: it halves the candidates until it has a least set that suffices with the background, and
// prefers the earlier ones. grown says that the background has not been tried alone.
func (s *search) minimal(g goal, background, candidates []int, grown bool) []int {
	if len(candidates) == 0 || s.Left <= 0 || grown && s.suffices(g, background) {
		return nil
	}
	if len(candidates) == 1 {
		return candidates
	}
	early, late := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	fromLate := s.minimal(g, slices.Concat(background, early), late, true)
	fromEarly := s.minimal(g, slices.Concat(background, fromLate), early, len(fromLate) > 0)
	return slices.Concat(fromEarly, fromLate)
}

// spoilers lists the true facts, any one of which makes a goal fail when it is added to some that meet it.
func (s *search) spoilers(g goal, facts []int) []int {
	ok, missed := s.holdsWith(g, facts)
	if !ok {
		return missed // the context has led the run to facts that it did not read before
	}
	missed = missed[:min(len(missed), mostPivots)]
	return slices.DeleteFunc(missed, func(instance int) bool { return s.suffices(g, facts, []int{instance}) })
}
