package train

import (
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
)

// newModel returns an untrained model. Its grammar has words for the members of families that the labels speak of.
func newModel(theory *machine.Theory, set *data.Set, s settings.Settings) (*params.Params, error) {
	lexicons := slices.Concat(theory.Language.Lexicon, set.Lexicons)
	model, err := params.New(theory, s, lexicons)
	if err != nil || !model.Lexicon.HasGrammar() {
		return model, err
	}
	var written []params.Member
	for _, e := range model.Lexicon.Entries {
		written = appendMembers(written, e.Form)
	}
	isWritten := func(member params.Member) bool { return slices.Contains(written, member) }
	members := slices.DeleteFunc(labelledMembers(theory, set, &s), isWritten)
	if len(members) == 0 {
		return model, nil
	}
	return params.New(params.WithMembers(theory, members), s, lexicons)
}

// labelledMembers lists the members in the labels that training may see.
func labelledMembers(theory *machine.Theory, set *data.Set, s *settings.Settings) (members []params.Member) {
	for p, predicate := range theory.Schema.Predicates {
		if !predicate.Family || !seesLabels(s) {
			continue
		}
		for _, word := range labelledWords(set.Envs, p) {
			members = append(members, params.Member{Family: predicate.Name, Word: word})
		}
	}
	for _, q := range set.Questions {
		if q.Form != nil && s.Supervision == "qa+env+lf" {
			members = appendMembers(members, q.Form)
		}
	}
	return members
}

// appendMembers adds those of a form's members that the list lacks.
func appendMembers(members []params.Member, form *logic.Term) []params.Member {
	form.Walk(func(t *logic.Term) bool {
		if t.Shape != logic.ShapeCall || t.Text == "" {
			return true
		}
		if member := (params.Member{Family: t.Const.Name, Word: t.Text}); !slices.Contains(members, member) {
			members = append(members, member)
		}
		return true
	})
	return members
}
