package tabletop

import (
	"fmt"
	"slices"
)

type question struct {
	Image int    `json:"image_index"`
	Text  string `json:"question"`
	// Answer is a bool, an int or a string.
	Answer any `json:"answer"`
}

// longestChain is the most spatial relations that lead from one to the next.
const longestChain = 3

// kinds has each kind of question as often as it is to be asked.
var kinds = []func(*asker) question{
	(*asker).exists, (*asker).exists,
	(*asker).count, (*asker).count, (*asker).countEither,
	(*asker).query, (*asker).query, (*asker).query, (*asker).introduceAndQuery,
	(*asker).compareCounts, (*asker).compareAttributes, (*asker).compareAttributes,
}

// ask tries until a question can be finished. Some can always be, since a count needs no single object.
func (a *asker) ask() question {
	const triesOfAKind = 10
	for {
		kind := kinds[a.IntN(len(kinds))]
		for range triesOfAKind {
			a.stuck = false
			if q := kind(a); !a.stuck {
				return q
			}
		}
	}
}

// say fills in one of some wordings.
func (a *asker) say(wordings []string, parts ...any) string {
	return fmt.Sprintf(a.oneOf(wordings...), parts...)
}

// anyScope also returns the attribute that its members share, if that is how they are picked.
func (a *asker) anyScope() (scope, int) {
	switch a.IntN(8) {
	case 0:
		return a.between(), noAttribute
	case 1, 2:
		attribute := a.IntN(attributes)
		return a.alike(attribute), attribute
	}
	return a.chain(a.IntN(longestChain + 1)), noAttribute
}

// others describes some objects, and calls them "other" if they are compared with one that might fit too.
func (a *asker) others() phrase {
	p := a.some(a.anyScope())
	if p.shared != "" {
		p.noun = "other " + p.noun
	}
	return p
}

func (a *asker) exists() question {
	p := a.others()
	text := "Are there any " + a.plural(p) + "?"
	if a.chance(0.5) && p.shared == "" {
		text = "Is there " + a.an(p) + "?"
	}
	return question{Text: text, Answer: len(p.members) > 0}
}

func (a *asker) count() question {
	p := a.others()
	text := a.say([]string{"How many %s are there?", "What is the number of %s?"}, a.plural(p))
	switch {
	case a.chance(0.4):
	case p.place != "":
		text = fmt.Sprintf("How many %ss are %s?", p.noun, p.place)
	case p.shared != "":
		text = fmt.Sprintf("How many %ss have %s?", p.noun, p.shared)
	}
	return question{Text: text, Answer: len(p.members)}
}

// countEither puts any relation in the first half, where it cannot be taken to cover both.
func (a *asker) countEither() question {
	first, second := a.some(a.chain(a.IntN(2)), noAttribute), a.some(a.everything(), noAttribute)
	either := slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.members, second.members))))
	wordings := []string{"How many things are either %s or %s?", "How many objects are %s or %s?"}
	return question{Text: a.say(wordings, a.plural(first), a.plural(second)), Answer: len(either)}
}

// subject describes one object, and picks an attribute that the words do not give away.
func (a *asker) subject() (phrase, int) {
	s, shared := a.anyScope()
	asked := a.IntN(attributes)
	a.stuck = a.stuck || asked == shared
	return a.one(s, asked, shared), asked
}

func (a *asker) query() question {
	p, asked := a.subject()
	if p.shared != "" {
		p.noun = "other " + p.noun
	}
	wordings := []string{"What is the %s of %s?", "What %s is %s?"}
	if asked == material {
		wordings = append(wordings, "What is %[2]s made of?")
	}
	return question{Text: a.say(wordings, attributeNames[asked], a.the(p)), Answer: a.objects[p.only()].looks[asked]}
}

func (a *asker) introduceAndQuery() question {
	asked := a.IntN(attributes)
	p := a.one(a.chain(a.IntN(longestChain+1)), asked)
	wordings := []string{"There is %s; what is its %s?", "There is %s; what %s is it?"}
	return question{Text: a.say(wordings, a.an(p), attributeNames[asked]), Answer: a.objects[p.only()].looks[asked]}
}

func (a *asker) compareCounts() question {
	first, second := a.some(a.chain(a.IntN(2)), noAttribute), a.some(a.chain(a.IntN(2)), noAttribute)
	lead := len(first.members) - len(second.members)
	comparisons := []struct {
		wordings []string
		holds    bool
	}{
		{[]string{"Are there more %s than %s?", "Is the number of %s larger than the number of %s?"}, lead > 0},
		{[]string{"Are there fewer %s than %s?", "Is the number of %s smaller than the number of %s?"}, lead < 0},
		{[]string{"Are there exactly as many %s as %s?", "Is the number of %s equal to the number of %s?"}, lead == 0},
	}
	c := comparisons[a.IntN(len(comparisons))]
	return question{Text: a.say(c.wordings, a.plural(first), a.plural(second)), Answer: c.holds}
}

func (a *asker) compareAttributes() question {
	asked := a.IntN(attributes)
	first, second := a.one(a.chain(a.IntN(2)), asked), a.one(a.chain(a.IntN(2)), asked)
	a.stuck = a.stuck || first.only() == second.only()
	wordings := []string{
		"Does %[1]s have the same %[3]s as %[2]s?",
		"Do %s and %s have the same %s?",
		"Is the %[3]s of %[1]s the same as the %[3]s of %[2]s?",
	}
	same := a.objects[first.only()].looks[asked] == a.objects[second.only()].looks[asked]
	return question{Text: a.say(wordings, a.the(first), a.the(second), attributeNames[asked]), Answer: same}
}
