package pipeline

import (
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// A theory's own "the", "most" and "least" give one entity, whatever they are asked. The English takes for granted
// that exactly one fits. If none does, or several do, the value answers some other question, and is withheld.

// checkPremises refuses a result whose likeliest form picks an entity that its description does not single out, or
// answers some other question. An option that does the latter is just true or false.
func (p *Pipeline) checkPremises(ctx context.Context, q Query, assume ground.Assumptions, r *Result) error {
	if r.Denotations.Best == nil {
		return nil
	}
	if r.Cause == "" && !r.wantsTruth {
		r.Refusal = p.BesideThePoint(q.Env, r.Denotations.Best.Form.Program.Form)
		r.Withheld = r.Cause != ""
	}
	if len(p.pool.pickers) == 0 || r.Withheld {
		return nil
	}
	// Another pipeline runs the parts, so that r stays valid.
	checker := p.pool.Get()
	checker.Grounding.Open(ctx, q.Env, assume)
	checker.Ranker.Observe(q.Observe)
	refusal, err := checker.falsePremise(ctx, r.Denotations.Best.Form.Program.Form)
	p.pool.Put(checker)
	if limit.Exceeded(err) {
		refusal, err = refuse(OverBudget, "%v", err), nil
	}
	if refusal.Cause != "" {
		r.Refusal = refusal
		r.Withheld = true
	}
	return err
}

// BesideThePoint refuses a form whose value, though true, would mislead.
func (p *Pipeline) BesideThePoint(env *world.Env, t *logic.Term) Refusal {
	if offersOpposites(t) {
		return refuse(NoParse, "I cannot choose between those two. Ask whether one of them is so.")
	}
	if len(p.pool.kindWords) > 0 {
		return p.wrongKind(env, t)
	}
	return Refusal{}
}

// offersOpposites reports whether a whole form is a claim or its opposite, as in "Is the owl above or below the fox?"
// That asks which, so "yes" is no answer.
func offersOpposites(t *logic.Term) bool {
	if t.Shape != logic.ShapeOr || len(t.Args) != 2 {
		return false
	}
	opposes := func(a, b *logic.Term) bool {
		if a.Shape == logic.ShapeCall && len(a.Args) == 2 {
			return a.With([]*logic.Term{a.Args[1], a.Args[0]}).Equal(b)
		}
		return a.Const == logic.Not && a.Args[0].Equal(b)
	}
	return opposes(t.Args[0], t.Args[1]) || opposes(t.Args[1], t.Args[0])
}

// findPickers gives the part of each of a theory's functions that picks an entity.
func findPickers(theory *vm.Theory) map[*logic.Const]vm.Part {
	pickers := map[*logic.Const]vm.Part{}
	for _, word := range theory.Language.Words {
		if slices.Contains([]vm.Part{vm.PartThe, vm.PartMost, vm.PartLeast}, word.StandsFor) {
			pickers[theory.Signature.Lookup(word.Name)] = word.StandsFor
		}
	}
	return pickers
}

// falsePremise looks at the innermost descriptions first, since the others depend on them.
func (p *Pipeline) falsePremise(ctx context.Context, t *logic.Term) (Refusal, error) {
	for _, arg := range t.Args {
		if refusal, err := p.falsePremise(ctx, arg); refusal.Cause != "" || err != nil {
			return refusal, err
		}
	}
	if t.Shape != logic.ShapeCall || !t.Closed() {
		return Refusal{}, nil
	}
	if part, picks := p.pool.pickers[t.Const]; picks {
		return p.checkPick(ctx, t, part)
	}
	return p.checkExists(ctx, t)
}

// checkExists refuses a call that gives the entity which stands for none.
func (p *Pipeline) checkExists(ctx context.Context, t *logic.Term) (Refusal, error) {
	isMissing, err := p.isUnlisted(ctx, t)
	if !isMissing {
		return Refusal{}, err
	}
	for _, word := range p.Params.Theory.Language.Words {
		if word.Name == t.Const.Name && word.Shape == vm.ShapeFunction && len(word.Noun) > 0 && len(t.Args) == 1 {
			owner, err := p.Denote(ctx, t.Args[0])
			return refuse(FalsePremise, "No %s is known for %q.", word.Noun[0], owner.Plain()), err
		}
	}
	return refuse(FalsePremise, "The question asks about something that does not exist."), nil
}

// checkPick counts what a call has to pick from.
func (p *Pipeline) checkPick(ctx context.Context, call *logic.Term, part vm.Part) (Refusal, error) {
	signature := p.Params.Theory.Signature
	candidates := call.Args[0]
	if part != vm.PartThe {
		candidates = logic.Call(signature.Lookup("with_"+string(part)), "", call.Args...)
	}
	found, err := p.Denote(ctx, candidates)
	if err != nil || len(found.Items) == 1 {
		return Refusal{}, err
	}
	if part != vm.PartThe && len(found.Items) > 1 {
		return refuse(FalsePremise, "There is a tie between %s.", spellTie(found.Items)), nil
	}
	refusal := refuse(FalsePremise, "%s has no one value in this environment", call)
	refusal.Unanswered = logic.Call(signature.Lookup("the_one"), "", candidates)
	return refusal, nil
}

// mostTied is how many of the entities in a tie are named.
const mostTied = 5

func spellTie(tied []value.Datum) string {
	var names []string
	for _, entity := range tied[:min(len(tied), mostTied)] {
		names = append(names, entity.String())
	}
	if len(tied) > mostTied {
		names = append(names, "others")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// isUnlisted reports whether a term stands for an entity that answers leave out.
func (p *Pipeline) isUnlisted(ctx context.Context, t *logic.Term) (bool, error) {
	theory := p.Params.Theory
	if theory.Language.Unlisted == "" {
		return false, nil
	}
	// The call is ill-typed, and so null, if t is no entity.
	verdict, err := p.Denote(ctx, logic.Call(theory.Signature.Lookup(theory.Language.Unlisted), "", t))
	return verdict.Sort == value.SortBool && verdict.Number != 0, err
}
