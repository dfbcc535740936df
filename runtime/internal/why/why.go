// Package why finds the facts that an answer rests on, and puts them in plain words.
//
// It first finds a likely world in which the answer's form has the answer's value (world.go). Each member of the
// answer, or else the answer as a whole, is then a goal. Of the true facts that a goal reads, it keeps those that are
// pivotal, and a minimal set that is enough when every other fact is taken away (support.go). False facts are kept only
// where they say something, such as a whole empty row (denial.go). Where the theory's uncertain predicates give no
// grounds, the form's own words are traced to the entities that make them true (witness.go). Last, the facts are
// ordered along their chains, and gathered by subject (wording.go).
//
// All of it reads the machine as the answer left it, and changes nothing there. Its work is bounded by a count of
// steps, so one question always gets the same grounds.
package why

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/likely"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Why is what an answer rests on.
type Why struct {
	Grounds []Ground `json:"grounds"`
	// Named has the ids of the entities that the question names.
	Named []string `json:"named"`
	// More counts the grounds that were found and left out.
	More int `json:"more"`
	// Partial says that the budget ended the search, so there may be others.
	Partial bool `json:"partial"`
}

// Ground is a sentence with the facts that it states. Unsure says that their probability is under 0.9.
type Ground struct {
	Sentence string    `json:"sentence"`
	Facts    []vm.Fact `json:"facts"`
	Unsure   bool      `json:"unsure"`
}

const (
	// worldSteps may go into finding the world, and groundSteps into its grounds.
	worldSteps  = 400_000
	groundSteps = 300_000
	mostGrounds = 12
	sure        = 0.9
)

// search explains one answer.
type search struct {
	*likely.World
	stages  *pipeline.Pipeline
	machine *vm.Machine
	writer  *write.Writer
	// program is the answer's form, with no evidence in it.
	program *program.Program
	// presumed is the predicate that goes without saying, or -1.
	presumed int
	// sayable says of each predicate that has been met whether it can be a ground.
	sayable map[*vm.Group]bool
	// named are the question's entities, in its order.
	named []value.Word
}

// Find explains a result that has a denotation. It must come before the pipeline's next use.
func Find(ctx context.Context, stages *pipeline.Pipeline, q pipeline.Query, r *pipeline.Result, w *write.Writer) *Why {
	m := stages.Grounding.Machine
	s := &search{
		World:    likely.Open(m, worldSteps),
		stages:   stages,
		machine:  m,
		writer:   w,
		presumed: ground.Presumed(m.Theory),
		sayable:  map[*vm.Group]bool{},
	}
	defer s.Close()
	observed, answer := r.Denotations.Likeliest()
	stages.Ranker.Observe(nil) // the evidence picks the world, but is no ground of the answer
	s.program = s.compile(observed.Form)
	outcome, found := s.findWorld(observed, answer)
	why := &Why{Grounds: []Ground{}, Named: []string{}, Partial: !found}
	s.Left = groundSteps
	s.findNamed()
	for _, entity := range s.named {
		why.Named = append(why.Named, m.Env.IDs[entity])
	}
	if !found {
		return why
	}
	groups := gather(s.findClaims(s.goals(outcome, r)))
	why.Partial = s.Left <= 0
	why.More = max(len(groups)-mostGrounds, 0)
	for _, g := range groups[:len(groups)-why.More] {
		stated, chance := s.word(g)
		stated.Unsure = stages.ChanceGiven(ctx, q, stated.Facts, chance) < sure
		why.Grounds = append(why.Grounds, stated)
	}
	return why
}

// compile returns nil for a form that is ill-typed.
func (s *search) compile(term *logic.Term) *program.Program {
	f, err := s.stages.Given(term).Form(0)
	if err != nil {
		return nil
	}
	return f.Program
}

// entity evaluates a closed term that stands for one.
func (s *search) entity(term *logic.Term) (value.Word, bool) {
	p := s.compile(term)
	if p == nil || !p.Type.Is(logic.KindEntity) {
		return value.None, false
	}
	outcome, ok := s.Run(likely.Trial{Program: p})
	return outcome.Value, ok && outcome.Value != value.None
}

func (s *search) findNamed() {
	isText := func(t *logic.Term) bool { return t.Literal == logic.String }
	s.program.Form.Walk(func(t *logic.Term) bool {
		if t.Shape == logic.ShapeCall && t.Closed() && slices.ContainsFunc(t.Args, isText) {
			if entity, ok := s.entity(t); ok && !slices.Contains(s.named, entity) {
				s.named = append(s.named, entity)
			}
		}
		return true
	})
}

// goal is something to explain: that one item is in the answer, or that the form has its value.
type goal struct {
	likely.Trial
	// focus has the entities that it is about.
	focus []value.Word
	// value is the form's, for a goal that is the whole answer.
	value value.Word
}

// goals leaves out the members that no option is about, unless that is all of them.
func (s *search) goals(outcome likely.Outcome, r *pipeline.Result) (goals []goal) {
	if len(outcome.Accepted) == 0 {
		same := func(o likely.Outcome) bool { return o.Value == outcome.Value }
		focus := slices.Concat(s.named, entitiesIn(s.machine.Describe(outcome.Value, s.program.Type)))
		return []goal{{Trial: likely.Trial{Program: s.program, Wants: same}, focus: focus, value: outcome.Value}}
	}
	passes := func(o likely.Outcome) bool { return len(o.Accepted) > 0 }
	var picked []goal
	for _, item := range outcome.Accepted {
		g := goal{Trial: likely.Trial{Program: s.program, Only: []value.Word{item}, Wants: passes}, focus: s.named}
		member := s.machine.Describe(item, s.program.Item)
		g.focus = slices.Concat(s.named, entitiesIn(member))
		goals = append(goals, g)
		if s.program.Gather == program.Collected && r.Chose(member) {
			picked = append(picked, g)
		}
	}
	if picked != nil {
		return picked
	}
	return goals
}

func entitiesIn(d value.Datum) (entities []value.Word) {
	if d.Sort == value.SortEntity {
		return []value.Word{value.Word(d.Number)}
	}
	for _, item := range d.Items {
		entities = append(entities, entitiesIn(item)...)
	}
	return entities
}

// findClaims drops what it has for a goal that the budget cut short, since that may not be minimal.
func (s *search) findClaims(goals []goal) (claims []claim) {
	var kept []int
	for _, g := range goals {
		own := s.explain(g, &kept)
		if s.Left <= 0 {
			break
		}
		claims = append(claims, s.ordered(own, g)...)
	}
	return claims
}

// explain adds the true facts that it uses to kept, which later goals prefer.
func (s *search) explain(g goal, kept *[]int) (claims []claim) {
	if !s.holds(g, nil) {
		return nil
	}
	read := s.Read()
	support := s.support(g, read, *kept)
	*kept = append(*kept, support...)
	for _, instance := range support {
		claims = append(claims, s.claimOf(instance))
	}
	claims = append(claims, s.denials(g, read, support)...)
	isLink := func(c claim) bool { return len(c.args) == 2 }
	if len(claims) > 0 && !slices.ContainsFunc(claims, isLink) {
		// Only what the things are was in doubt. How they are related may be certain, and as much of the reason.
		return append(claims, slices.DeleteFunc(s.witnesses(g), func(c claim) bool { return !isLink(c) })...)
	}
	if len(claims) > 0 {
		return claims
	}
	// Facts that only agree with the answer still tell how it came about, if they are all that was looked at.
	if held := slices.DeleteFunc(read, func(i int) bool { return !s.isHeld(i) }); len(held) <= mostAgreeing {
		for _, instance := range held {
			claims = append(claims, s.claimOf(instance))
		}
	}
	if len(claims) == 0 {
		return s.witnesses(g)
	}
	return claims
}

const mostAgreeing = 3

// holds reports whether a goal is still met after a change.
func (s *search) holds(g goal, change likely.Change) bool {
	g.Change = change
	_, ok := s.Run(g.Trial)
	return ok
}

// flipped changes one instance.
func flipped(instance, to int) likely.Change {
	return func(read, v int) int {
		if read == instance {
			return to
		}
		return v
	}
}
