package tabletop

import (
	"cmp"
	"slices"
	"strings"
)

// asker writes questions about one scene.
type asker struct {
	dice
	objects []object
	// stuck says that the present question cannot be finished, as when no words tell two objects apart.
	stuck bool
}

// scope is some objects, with the words after a noun that confine it to them. The words are none for the whole scene.
type scope struct {
	members []int
	// place can follow "is" or "are". If it is empty, shared may name what the members have: "the same size as ...".
	place, shared string
}

// phrase is a noun with all that describes it, and the objects that it is true of.
type phrase struct {
	scope
	// noun has its adjectives, and is singular.
	noun string
}

const noAttribute = -1

var synonyms = map[string][]string{
	"small": {"small", "tiny"}, "large": {"large", "big"},
	"rubber": {"rubber", "matte"}, "metal": {"metal", "metallic", "shiny"},
	"cube": {"cube", "block"}, "sphere": {"sphere", "ball"}, "thing": {"thing", "object"},
}

func (a *asker) everything() (all scope) {
	for i := range a.objects {
		all.members = append(all.members, i)
	}
	return all
}

// chain is the objects at the end of some spatial relations, each from one object that the last leads to.
func (a *asker) chain(length int) scope {
	if length == 0 {
		return a.everything()
	}
	anchor := a.one(a.chain(length-1), noAttribute)
	r := relations[a.IntN(len(relations))]
	return scope{members: r.from(a.objects, anchor.only()), place: a.oneOf(r.phrases...) + " " + a.the(anchor)}
}

// between is the objects that are in two relations at once.
func (a *asker) between() scope {
	first, second := a.chain(1), a.chain(1)
	both := slices.DeleteFunc(first.members, func(i int) bool { return !slices.Contains(second.members, i) })
	return scope{members: both, place: a.oneOf("both ", "") + first.place + " and " + second.place}
}

// alike is the other objects that share an attribute with one.
func (a *asker) alike(attribute int) scope {
	model := a.one(a.everything(), attribute)
	others := slices.DeleteFunc(a.everything().members, func(i int) bool {
		return i == model.only() || a.objects[i].looks[attribute] != a.objects[model.only()].looks[attribute]
	})
	return scope{members: others, shared: "the same " + attributeNames[attribute] + " as " + a.the(model)}
}

// some describes any number of a scope's objects, and does not mention the attribute unsaid.
func (a *asker) some(s scope, unsaid int) phrase {
	model := a.looks()
	if len(s.members) > 0 && a.chance(0.6) {
		model = a.objects[s.members[a.IntN(len(s.members))]].looks
	}
	return a.describe(s, a.partOf(model, unsaid))
}

// one describes just one of a scope's objects, and does not mention the attributes unsaid.
func (a *asker) one(s scope, unsaid ...int) phrase {
	const tries = 8
	for try := 0; try < tries && len(s.members) > 0; try++ {
		model := a.objects[s.members[a.IntN(len(s.members))]].looks
		if p := a.describe(s, a.partOf(model, unsaid...)); len(p.members) == 1 {
			return p
		}
	}
	a.stuck = true
	return phrase{scope: scope{members: []int{0}}, noun: "thing"}
}

// partOf keeps each attribute that may be said, or does not, by the toss of a coin.
func (a *asker) partOf(model looks, unsaid ...int) looks {
	for attribute := range model {
		if slices.Contains(unsaid, attribute) || a.chance(0.5) {
			model[attribute] = ""
		}
	}
	return model
}

func (a *asker) describe(s scope, described looks) phrase {
	s.members = slices.DeleteFunc(slices.Clone(s.members), func(i int) bool { return !a.objects[i].fits(described) })
	said := described
	said[shape] = cmp.Or(said[shape], "thing")
	var words []string
	for _, value := range said {
		if synonyms[value] != nil {
			value = a.oneOf(synonyms[value]...)
		}
		if value != "" {
			words = append(words, value)
		}
	}
	return phrase{scope: s, noun: strings.Join(words, " ")}
}

func (l looks) fits(described looks) bool {
	for attribute, value := range described {
		if value != "" && value != l[attribute] {
			return false
		}
	}
	return true
}

func (p phrase) only() int { return p.members[0] }

func (a *asker) the(p phrase) string { return "the " + a.singular(p) }

func (a *asker) an(p phrase) string {
	if strings.HasPrefix(p.noun, "o") {
		return "an " + a.singular(p)
	}
	return "a " + a.singular(p)
}

func (a *asker) singular(p phrase) string { return p.noun + a.clause(p.scope, "is", "has") }

func (a *asker) plural(p phrase) string { return p.noun + "s" + a.clause(p.scope, "are", "have") }

// clause gives a scope's words as they follow a noun.
func (a *asker) clause(s scope, be, have string) string {
	switch {
	case s.place != "":
		return a.oneOf(" ", " that "+be+" ") + s.place
	case s.shared != "":
		return a.oneOf(" with ", " that "+have+" ", " that "+be+" ") + s.shared
	}
	return ""
}
