package why

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	// mostFocus bounds the entities whose false facts are looked into.
	mostFocus = 4
	// probes is how many links of an empty row are tried.
	probes = 5
)

// relation is a predicate of two entities, or one word of such a family.
type relation struct {
	predicate int
	// word is empty, or has the family's.
	word []value.Word
}

// denials finds the false facts that are worth stating, given the true ones that support a goal.
func (s *search) denials(g goal, read, support []int) []claim {
	claims := s.failedTests(g, read, support)
	focus := slices.Compact(slices.Sorted(slices.Values(g.focus)))
	if len(focus) > mostFocus {
		return claims
	}
	for _, r := range s.relations(read) {
		rows := s.emptyRows(g, r, focus)
		claims = append(claims, rows...)
		// That two things are not linked is no reason for a role or an effect.
		isTelling := len(rows) == 0 && (len(support) == 0 || s.program.Form.Denies())
		if isTelling && (g.Only == nil || s.program.Item.Is(logic.KindEntity)) {
			claims = append(claims, s.missingLinks(g, r, focus)...)
		}
	}
	return claims
}

// failedTests finds the false facts of one entity that matter. Beside true facts, it must be an entity of theirs.
func (s *search) failedTests(g goal, read, support []int) (claims []claim) {
	about := slices.Clone(g.focus)
	for _, instance := range support {
		about = append(about, s.machine.ArgsOf(instance)...)
	}
	for _, instance := range read {
		if !s.isSayable(instance) || !s.isBool(instance) || s.isHeld(instance) {
			continue
		}
		args := s.machine.ArgsOf(instance)
		isRelevant := len(args) == 1 && (len(about) == 0 || slices.Contains(about, args[0]))
		// That other things are not "the desk" goes without saying, once the desk is found.
		isRival := func(held int) bool {
			isAlike := s.machine.Instances[held].Group == s.machine.Instances[instance].Group
			return isAlike && len(s.named)+len(g.Only) > 0
		}
		if isRelevant && !slices.ContainsFunc(support, isRival) && !s.holds(g, flipped(instance, int(value.True))) {
			claims = append(claims, s.claimOf(instance))
		}
	}
	return claims
}

// relations lists those that may have been read. In a large environment, a known false link leaves no trace.
func (s *search) relations(read []int) (found []relation) {
	isLink := func(p int) bool {
		r := s.machine.Theory.Schema.Predicates[p]
		return len(r.Args) == 2 && r.OfEntities() && r.Result.Is(logic.KindBool)
	}
	for p, r := range s.machine.Theory.Schema.Predicates {
		if isLink(p) && !r.Family {
			found = append(found, relation{predicate: p})
		}
	}
	var groups []*vm.Group
	for _, instance := range read {
		group := s.machine.Instances[instance].Group
		isMember := group != nil && isLink(group.Predicate) && len(s.machine.Key(instance)) > 2
		if isMember && !slices.Contains(groups, group) {
			groups = append(groups, group)
			found = append(found, relation{predicate: group.Predicate, word: slices.Clone(s.machine.Key(instance)[:1])})
		}
	}
	return found
}

// link returns the instance for a pair, or false if a feature is at fault.
func (s *search) link(r relation, ends [2]value.Word) (instance int, ok bool) {
	s.Left--
	err := s.machine.Guard(func() {
		instance = s.machine.Instance(value.Word(r.predicate), append(slices.Clip(r.word), ends[:]...)...)
	})
	return instance, err == nil
}

func (s *search) isFalse(instance int) bool {
	return s.machine.Meaning(&s.machine.Instances[instance], s.Value(instance)) == value.False
}

func (s *search) denial(r relation, ends [2]value.Word, chance float64) claim {
	name := s.machine.Theory.Schema.Predicates[r.predicate].Name
	c := claim{name: name, args: ends[:], value: "false", chance: chance}
	if r.word != nil {
		c.member = s.machine.Text(r.word[0])
	}
	return c
}

// matters reports whether a goal would fail if a false link were true. Links that are known to be false may all
// share one instance, so it forces this one to be false, which gives it its own.
func (s *search) matters(g goal, r relation, ends [2]value.Word) bool {
	policy := s.machine.Policy
	instance, ok := s.link(r, ends)
	if ok && s.machine.Instances[instance].Group == nil {
		forced := policy.Forced
		defer func() { policy.Forced = forced }()
		policy.Forced = append(slices.Clip(forced), s.fact(s.denial(r, ends, 1)))
		instance, ok = s.link(r, ends)
	}
	return ok && s.isSayable(instance) && !s.holds(g, flipped(instance, int(value.True)))
}

// emptyRows finds where an entity has no link at all, and most links that it might have would change the answer.
func (s *search) emptyRows(g goal, r relation, focus []value.Word) (claims []claim) {
	for _, entity := range focus {
		for position := range 2 {
			with := func(other value.Word) [2]value.Word {
				ends := [2]value.Word{other, other}
				ends[position] = entity
				return ends
			}
			chance, isEmpty := s.emptiness(r, with)
			if isEmpty && s.rowMatters(g, r, entity, with) {
				claims = append(claims, s.denial(r, with(anything), chance))
			}
		}
	}
	return claims
}

// emptiness is the probability that no link of a row holds, if none does.
func (s *search) emptiness(r relation, with func(value.Word) [2]value.Word) (chance float64, isEmpty bool) {
	chance = 1
	for _, other := range s.entities() {
		instance, ok := s.link(r, with(other))
		if !ok || !s.isFalse(instance) {
			return 0, false
		}
		chance *= s.Chance(instance)
	}
	return chance, true
}

func (s *search) rowMatters(g goal, r relation, entity value.Word, with func(value.Word) [2]value.Word) bool {
	others := slices.DeleteFunc(s.entities(), func(other value.Word) bool { return other == entity })
	tries, mattering := min(len(others), probes), 0
	for i := range tries {
		if s.matters(g, r, with(others[i*len(others)/tries])) {
			mattering++
		}
	}
	return 2*mattering > tries
}

// missingLinks finds the false links among some entities that matter.
func (s *search) missingLinks(g goal, r relation, focus []value.Word) (claims []claim) {
	for _, x := range focus {
		for _, y := range focus {
			ends := [2]value.Word{x, y}
			if instance, ok := s.link(r, ends); ok && x != y && s.isFalse(instance) && s.matters(g, r, ends) {
				claims = append(claims, s.denial(r, ends, s.Chance(instance)))
			}
		}
	}
	return claims
}

func (s *search) entities() []value.Word {
	return slices.Clone(s.machine.Items(s.machine.Env.Entities))
}
