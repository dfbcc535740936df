package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// name is a way for a question to name an entity.
type name struct {
	entity int
	form   *logic.Term
	// shared says that the same words name something else too.
	shared bool
}

// allNames lists the names that the theory's mentions give.
func (j *judge) allNames() []name {
	if j.names != nil {
		return j.names
	}
	j.names = []name{}
	j.stages.Grounding.Open(j.ctx, j.env, ground.Assumptions{})
	m := j.stages.Grounding.Machine
	var keys []string
	uses := map[string]int{}
	// A fault in a mention shows when a question is parsed. Here it only leaves fewer names.
	_ = m.Guard(func() {
		for number, mention := range m.Theory.Language.Mentions {
			form, err := m.Theory.Signature.Parse(mention.Form)
			if err != nil || !namesEntity(m.Theory.Signature, form) {
				continue
			}
			for entity := range j.env.Names {
				word := m.Mention(number, value.Word(entity))
				if word == value.None || len(text.Tokens(m.Text(word))) == 0 || isClass(j.env, m.Text(word)) {
					continue
				}
				j.names = append(j.names, name{entity: entity, form: logic.Apply(form, logic.Text(m.Text(word)))})
				keys = append(keys, wordsOf(m.Text(word)))
				uses[keys[len(keys)-1]]++
			}
		}
	})
	for i, key := range keys {
		j.names[i].shared = uses[key] > 1
	}
	return j.names
}

// namesEntity reports whether a mention's form makes an entity of a name.
func namesEntity(signature *logic.Signature, mention *logic.Term) bool {
	form := logic.Apply(mention, logic.Text(""))
	if form == nil {
		return false
	}
	typed, err := signature.Check(form)
	return err == nil && typed.Type.Is(logic.KindEntity)
}

func (s *sampler) hasNames() bool { return len(s.allNames()) > 0 }

// name draws the name of one of a crowd. It takes a noun first, so that a kind with many members does not hide
// the others.
func (s *sampler) name(among crowd) *logic.Term {
	if kind := s.members(s.noun(among)).within(among); len(kind) > 0 && s.chance(0.8) {
		among = kind
	}
	names := slices.DeleteFunc(slices.Clone(s.allNames()), func(n name) bool {
		return !among.has(n.entity) || n.shared && s.plainNames
	})
	return retry(func() *logic.Term {
		n := pick(s.random, names)
		if !slices.Equal(crowdOf(s.run(n.form).Datum), crowd{n.entity}) {
			return nil // the name leads to a namesake, or to nothing
		}
		return n.form
	})
}

// twoNames draws the names of two of a crowd, which are of one kind if they can be.
func (s *sampler) twoNames(among crowd) (a, b *logic.Term) {
	if kind := s.members(s.noun(among)).within(among); len(kind) > 1 {
		among = kind
	}
	a = s.name(among)
	return a, s.name(among.without(s.whom(a)))
}

// whom returns the entity that a form denotes, as a crowd of one or none.
func (s *sampler) whom(entity *logic.Term) crowd { return crowdOf(s.run(entity).Datum) }

// subjects lists all that questions are about: what has a name or a noun, if anything has. That leaves out an entity
// that only stands for a missing value.
func (s *sampler) subjects() crowd {
	if s.worthAsking != nil {
		return s.worthAsking
	}
	var all crowd
	for _, n := range s.allNames() {
		all = append(all, n.entity)
	}
	for _, noun := range s.nounsHere() {
		all = append(all, s.members(noun)...)
	}
	if len(all) == 0 {
		all = s.members(s.anything())
	}
	slices.Sort(all)
	s.worthAsking = slices.Compact(all)
	return s.worthAsking
}
