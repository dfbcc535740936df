package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Labels say which facts hold among the entities of the input. They cannot add an entity, or spell a name, so a
// detector's faults of those kinds must be told from the question's own words.

// spellings has, for some entities' names, how a question writes them.
type spellings map[string]string

func (s spellings) String() string {
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		changes = append(changes, fmt.Sprintf("“%s” for “%s”", s[name], name))
	}
	return strings.Join(changes, ", ")
}

// misreadNames pairs each name that a question and its options lack with the nearest of their phrases that names
// nothing. It reads no label.
func misreadNames(q *data.Question) spellings {
	var passages [][]string
	for _, passage := range append([]string{q.Text}, q.Options...) {
		passages = append(passages, text.Tokens(passage))
	}
	names := make([][]string, len(q.Env.IDs))
	isName := map[string]bool{}
	for entity := range names {
		names[entity] = text.Tokens(q.Env.Name(entity))
		isName[stem(names[entity])] = true
	}
	found := spellings{}
	for entity, name := range names {
		if isNumbered(q.Env.Name(entity)) {
			continue
		}
		nearest, best := "", 0.0
		for _, phrase := range phrasesOf(passages, len(name)) {
			likeness := max(
				text.Likeness(stem(name), stem(phrase)),
				text.Likeness(strings.Join(name, " "), strings.Join(phrase, " ")))
			isFree := !isName[stem(phrase)] && !slices.ContainsFunc(phrase, text.IsFunctionWord)
			if likeness > best && (isFree || likeness == 1) {
				nearest, best = strings.Join(phrase, " "), likeness
			}
		}
		if best > 0 && best < 1 {
			found[q.Env.Name(entity)] = nearest
		}
	}
	return found
}

// isNumbered reports whether a name is like "cup2", which is made up and not read.
func isNumbered(name string) bool { return strings.TrimRight(name, "0123456789") != name }

// fragments hides each name that only entities with no true label have, if it is a piece of another's name, and the
// question or an option has it or nearly so.
func fragments(q *data.Question) spellings {
	isLabelled := labelledNames(q.Env)
	within := func(piece, whole string) bool {
		return strings.Contains(" "+stem(text.Tokens(whole))+" ", " "+stem(text.Tokens(piece))+" ")
	}
	asked := q.Text + " . " + strings.Join(q.Options, " . ")
	misread := misreadNames(q)
	hidden := spellings{}
	for entity := range q.Env.IDs {
		name := q.Env.Name(entity)
		if isLabelled[name] || !within(cmp.Or(misread[name], name), asked) {
			continue
		}
		for whole := range isLabelled {
			if len(name) < len(whole) && within(name, whole) {
				hidden[name] = fmt.Sprint("fragment", entity)
			}
		}
	}
	return hidden
}

// labelledNames has the names of the entities that some label lists.
func labelledNames(env *world.Env) map[string]bool {
	names := map[string]bool{}
	for predicate, labels := range env.Labels {
		if labels == nil {
			continue
		}
		params := env.Schema.Predicates[predicate].Args
		for row := range labels.Keys.Len() {
			key := labels.Keys.At(row)
			for i, arg := range key[len(key)-len(params):] { // a family's word comes first
				if params[i].Type.Is(logic.KindEntity) {
					names[env.Name(arg.Index())] = true
				}
			}
		}
	}
	return names
}

func stem(words []string) string { return strings.Join(text.Singulars(words), " ") }

// phrasesOf lists the runs of so many words.
func phrasesOf(passages [][]string, length int) (phrases [][]string) {
	for _, words := range passages {
		for end := length; length > 0 && end <= len(words); end++ {
			phrases = append(phrases, words[end-length:end])
		}
	}
	return phrases
}

// copyOf reads an environment afresh, with some names changed. The rest stay as they are, even if they are no longer
// those of its JSON.
func copyOf(env *world.Env, changed spellings) (*world.Env, error) {
	written, err := env.Renamed(func(name string) string { return name })
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for entity := range written.IDs {
		for i, alias := range written.Aliases[entity][:min(len(written.Aliases[entity]), len(env.Aliases[entity]))] {
			names[alias] = env.Aliases[entity][i]
		}
		names[written.Name(entity)] = cmp.Or(changed[env.Name(entity)], env.Name(entity))
	}
	return env.Renamed(func(name string) string { return cmp.Or(names[name], name) })
}

// lacksExpected reports whether the question asks for entities, and expects one that the input does not have.
func (x *examiner) lacksExpected(a *model.Answer) bool {
	q := x.graded.Question
	if x.scoresOption() {
		wantsEntity := len(a.Explanation.Entities) > 0
		for _, option := range q.Options {
			wantsEntity = wantsEntity || len(q.Env.Called(option)) > 0
		}
		return wantsEntity && len(a.Explanation.Options[*q.Answer].Mentions) == 0
	}
	wantsEntity := slices.ContainsFunc(a.Denotations, func(d model.Denotation) bool {
		return slices.ContainsFunc(d.Value.Elements(), isEntity)
	})
	if !wantsEntity || q.Denotation == nil || MetricOf(q, x.how.Metric) != "denotation" {
		return false
	}
	return slices.ContainsFunc(q.Denotation.Elements(), func(item value.Datum) bool {
		return item.Text != "" && len(entitiesCalled(q.Env, item.Text)) == 0
	})
}

func isEntity(d value.Datum) bool { return d.Sort == value.SortEntity }

// entitiesCalled gives the ids of the entities that have a name or an id.
func entitiesCalled(env *world.Env, name string) (ids []string) {
	if slices.Contains(env.IDs, name) {
		return []string{name}
	}
	for _, entity := range env.Called(name) {
		ids = append(ids, env.IDs[entity.Index()])
	}
	return ids
}
