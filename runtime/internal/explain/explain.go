// Package explain reads off the stages how a question came to its answer.
//
// Nothing is parsed or searched again. The probabilities of the answer are pushed back along each form's trace, which
// gives each instance its marginal, and the rest is the stages' own results in a shape for people and for JSON. So an
// explanation always agrees with its answer.
package explain

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/value"
)

// Explanation is read off the search that gave an answer.
type Explanation struct {
	// Notes say how the environment's file was understood.
	Notes []string `json:"environment_notes,omitempty"`
	Words []Word   `json:"words"`
	// Derivation is the likeliest parse of the likeliest form.
	Derivation *ccg.Derivation `json:"derivation,omitempty"`
	// Entities has the ids of the entities in the likeliest denotation.
	Entities []string     `json:"entities"`
	Forms    []FormChance `json:"forms"`
	// Choices are the instances that executions read, those that matter most first.
	Choices []Choice `json:"choices"`
	// Tree has the likeliest executions of the likeliest form.
	Tree    *Branch       `json:"tree,omitempty"`
	Options []OptionMatch `json:"options,omitempty"`
	Rest    Rest          `json:"rest"`
	// Advice says what to try when there is no answer.
	Advice string `json:"advice,omitempty"`
}

// Rest has what each list of probabilities lacks to add up to 1.
type Rest struct {
	// Forms is in executions that were pruned, and in forms that were too costly to run.
	Forms float64 `json:"forms"`
	// Denotations is in those too, and in the denotations that the answer does not list.
	Denotations float64 `json:"denotations"`
	// Options is in the executions that select no option. It is 0 if there are no options.
	Options float64 `json:"options"`
}

// roundingError is the most by which a sum may miss its total, and still lack nothing.
const roundingError = 1e-12

// remainder is what some probabilities lack to add up to 1.
func remainder(sum float64) float64 {
	if 1-sum < roundingError {
		return 0
	}
	return 1 - sum
}

// Word is a token of the question.
type Word struct {
	Text    string `json:"text"`
	Skipped bool   `json:"skipped"`
	Unknown bool   `json:"unknown"`
}

// FormChance is a logical form that ran.
type FormChance struct {
	Form        string       `json:"logical_form"`
	Probability float64      `json:"probability"`
	Denotation  *value.Datum `json:"denotation"`
	Failure     string       `json:"failure,omitempty"`
}

// OptionMatch says how an option was read and scored.
type OptionMatch struct {
	Text     string   `json:"text"`
	Mentions []string `json:"mentions"`
	// Match is its score against the likeliest denotation.
	Match float64 `json:"match"`
	// Executions is the probability that a denotation selects it.
	Executions float64 `json:"executions"`
	// Rest is its even share of the executions that select no option.
	Rest float64 `json:"rest"`
	// Mix is what is added or taken away by the mix with the prior, and by the doubt in a guess.
	Mix float64 `json:"mix"`
	// Probability is the option's, and the sum of those three.
	Probability float64 `json:"probability"`
	// Prior is its probability on its text alone.
	Prior *float64 `json:"prior,omitempty"`
}

var advice = map[pipeline.Cause]string{
	pipeline.NoEnvironment: "Give an environment.",
	pipeline.UnknownName:   "Use a name that the environment has, or give the entity this one as an alias.",
	pipeline.AmbiguousName: "Give the whole name.",
	pipeline.UnknownWords: "Use words that the theory has, declare these under language.words or in its lexicon, " +
		"or train on questions that use them.",
	pipeline.NoParse: "Name the things that the question is about as the environment does, " +
		"or word it like a training question.",
	pipeline.FalsePremise: "Ask first whether what the question presumes is so, or force those facts.",
	pipeline.Failed: "Check the names in the question against the environment, " +
		"or force the facts that it presumes.",
	pipeline.OverBudget: "Raise the limit, or ask about fewer entities.",
	pipeline.NoMatch:    "Word an option with an entity's name, a number, or a phrase from the theory's answers.",
}

// Advice says what to try after a refusal with this cause.
func Advice(cause pipeline.Cause) string { return advice[cause] }

// Answer explains r, which p has just made from a query with Explain set. It can be called once for each result.
func Answer(p *pipeline.Pipeline, q pipeline.Query, r *pipeline.Result) *Explanation {
	e := &Explanation{
		Words:    []Word{},
		Entities: []string{},
		Forms:    []FormChance{},
		Choices:  []Choice{},
		Advice:   Advice(r.Cause),
	}
	if q.Env != nil {
		e.Notes = q.Env.Notes
	}
	table := r.Denotations.Table
	ranked := likeliestFirst(r.Denotations.Forms)
	for _, c := range ranked {
		e.Forms = append(e.Forms, formChance(c, table))
	}
	if len(ranked) > 0 {
		e.Choices = choices(p.Grounding, p.Params.Weights, ranked)
		e.Tree = tree(p.Grounding, ranked[0], table)
		if r.Sentence != nil {
			e.Derivation = p.Parser.Derivation(*ranked[0].Form.Parse)
		}
	}
	if r.Sentence != nil {
		e.Words = words(r.Sentence, e.Derivation)
	}
	var likeliest value.Datum
	if r.Denotations.Len() > 0 {
		likeliest, _ = r.Denotations.At(0)
	}
	e.Entities = appendEntityIDs(e.Entities, likeliest)
	e.Rest = restOf(r)
	e.Options = optionMatches(q, r, likeliest, e.Rest.Options)
	return e
}

func restOf(r *pipeline.Result) Rest {
	inForms, inDenotations := 0.0, 0.0
	for i := range r.Denotations.Forms {
		inForms += r.Denotations.Forms[i].Probability
	}
	if !r.Guess && !r.Withheld { // or else the answer lists none
		for rank := range r.Denotations.Len() {
			_, probability := r.Denotations.At(rank)
			inDenotations += probability
		}
	}
	rest := Rest{Forms: remainder(inForms), Denotations: remainder(inDenotations)}
	if len(r.Votes) > 0 {
		rest.Options = remainder(floats.Sum(r.Votes))
	}
	return rest
}

func likeliestFirst(candidates []denote.Candidate) []*denote.Candidate {
	ranked := make([]*denote.Candidate, len(candidates))
	for i := range candidates {
		ranked[i] = &candidates[i]
	}
	slices.SortStableFunc(ranked, func(a, b *denote.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return ranked
}

func formChance(c *denote.Candidate, table *denote.Table) FormChance {
	chance := FormChance{Form: c.Form.Program.Form.String(), Probability: c.Probability}
	if len(c.Outcomes) > 0 {
		chance.Denotation = new(table.Describe(c.Likeliest()))
	} else {
		chance.Failure = c.Trace.Failure()
	}
	return chance
}

// words marks as skipped all that no leaf of the derivation covers. With no derivation, that is every word.
func words(sentence *ccg.Sentence, derivation *ccg.Derivation) []Word {
	unknown := sentence.Unknown()
	words := make([]Word, len(sentence.Words))
	for i, word := range sentence.Words {
		words[i] = Word{Text: word, Skipped: true, Unknown: slices.Contains(unknown, word)}
	}
	if derivation == nil {
		return words
	}
	for _, leaf := range derivation.Leaves() {
		for i := leaf.Start; i < leaf.End; i++ {
			words[i].Skipped = false
		}
	}
	return words
}

func appendEntityIDs(ids []string, d value.Datum) []string {
	if d.Sort == value.SortEntity {
		return append(ids, d.ID)
	}
	for _, item := range d.Items {
		ids = appendEntityIDs(ids, item)
	}
	return ids
}

// optionMatches gives each option as it was asked, although it was read with any listed choice in its place.
func optionMatches(q pipeline.Query, r *pipeline.Result, likeliest value.Datum, abstained float64) []OptionMatch {
	if r.Options != nil && likeliest.Sort != value.SortNull {
		r.Options.Select(likeliest, nil) // for Score
	}
	var matches []OptionMatch
	for i, text := range q.Options {
		match := OptionMatch{Text: text, Mentions: []string{}, Executions: r.Votes[i]}
		if r.Options != nil {
			match.Mentions = append(match.Mentions, r.Options.Reading(i, q.Env.Name)...)
			match.Match = r.Options.Score(i)
		}
		if r.Decision.Probabilities != nil {
			match.Probability = r.Decision.Probabilities[i]
			match.Rest = abstained / float64(len(q.Options))
			match.Mix = match.Probability - match.Executions - match.Rest
		}
		if r.Priors != nil {
			match.Prior = &r.Priors[i]
		}
		matches = append(matches, match)
	}
	return matches
}
