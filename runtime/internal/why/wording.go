package why

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// claim is a fact about one or two entities, with its probability.
type claim struct {
	name, member string
	args         []value.Word
	value        string
	chance       float64
}

// anything takes the place of an argument in a claim that denies a whole row.
const anything = value.None

func (c claim) isRow() bool { return slices.Contains(c.args, anything) }

// likens reports whether two claims differ at most in their entities.
func (c claim) likens(other claim) bool {
	return c.name == other.name && c.member == other.member && c.value == other.value
}

func (s *search) claimOf(instance int) claim {
	fact := s.machine.Fact(instance, s.Value(instance))
	args := slices.Clone(s.machine.ArgsOf(instance))
	return claim{name: fact.Predicate, member: fact.Word, args: args, value: fact.Value, chance: s.Chance(instance)}
}

func (s *search) fact(c claim) vm.Fact {
	fact := vm.Fact{Predicate: c.name, Word: c.member, Value: c.value}
	for _, arg := range c.args {
		fact.Args = append(fact.Args, s.machine.Env.IDs[arg])
	}
	return fact
}

// facts spells out a row.
func (s *search) facts(c claim) (facts []vm.Fact) {
	open := slices.Index(c.args, anything)
	if open < 0 {
		return []vm.Fact{s.fact(c)}
	}
	c.args = slices.Clone(c.args)
	for _, entity := range s.entities() {
		c.args[open] = entity
		facts = append(facts, s.fact(c))
	}
	return facts
}

func (s *search) hasWords(c claim) bool {
	stated, _ := s.word([]claim{c})
	return stated.Sentence != ""
}

// ordered puts a goal's claims in the order of their chains: outward from the first entity that the question names,
// which is the cause if there is one, or else inward to the member. Denials come last.
func (s *search) ordered(claims []claim, g goal) []claim {
	if len(g.focus) == 0 {
		return claims
	}
	distances := map[value.Word]int{g.focus[0]: 1}
	nearest := func(c claim) int {
		least := len(claims) + 1
		for _, arg := range c.args {
			if distances[arg] > 0 {
				least = min(least, distances[arg])
			}
		}
		return least
	}
	for distance := 1; distance <= len(claims); distance++ {
		for _, c := range claims {
			for _, arg := range c.args {
				if distances[arg] == 0 && arg != anything && nearest(c) == distance {
					distances[arg] = distance + 1
				}
			}
		}
	}
	rank := func(c claim) int {
		if c.value == "false" {
			return len(claims) + 2
		}
		return nearest(c)
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return rank(a) - rank(b) })
	return claims
}

// mostObjects and mostSayings bound one sentence.
const (
	mostObjects = 6
	mostSayings = 3
)

// gather drops repeats, and makes one group of the claims about a subject that are alike in being sure or not.
func gather(claims []claim) (groups [][]claim) {
	for i, c := range claims {
		isRepeat := func(other claim) bool { return c.likens(other) && slices.Equal(c.args, other.args) }
		if slices.ContainsFunc(claims[:i], isRepeat) {
			continue
		}
		at := slices.IndexFunc(groups, func(group []claim) bool {
			first := group[0]
			isAlike := first.args[0] == c.args[0] && (first.chance < sure) == (c.chance < sure)
			hasRoom := len(group) < mostSayings || len(group) < mostObjects && c.likens(group[len(group)-1])
			agrees := (first.value == "false") == (c.value == "false")
			return isAlike && hasRoom && agrees && !first.isRow() && !c.isRow()
		})
		if at < 0 {
			groups = append(groups, []claim{c})
		} else {
			groups[at] = append(groups[at], c)
		}
	}
	return groups
}

// word states a group, and gives the probability of it all.
func (s *search) word(group []claim) (stated Ground, chance float64) {
	chance = 1
	var sayings []write.Saying
	// What a thing is comes before how it is related.
	slices.SortStableFunc(group, func(a, b claim) int { return len(a.args) - len(b.args) })
	for _, c := range group {
		chance *= c.chance
		stated.Facts = append(stated.Facts, s.facts(c)...)
		at := slices.IndexFunc(sayings, func(said write.Saying) bool {
			return c.likens(claim{name: said.Name, member: said.Member, value: said.Value})
		})
		if at < 0 {
			at = len(sayings)
			sayings = append(sayings, write.Saying{Name: c.name, Member: c.member, Value: c.value})
		}
		if len(c.args) == 2 {
			sayings[at].Objects = append(sayings[at].Objects, s.machine.Describe(c.args[1], logic.Entity))
		}
	}
	stated.Sentence = s.writer.State(s.machine.Describe(group[0].args[0], logic.Entity), sayings...)
	return stated, chance
}
