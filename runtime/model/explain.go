package model

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/machine"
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
	// Advice says what to try when there is no answer.
	Advice string `json:"advice,omitempty"`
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

// Choice is an instance with its likeliest value.
type Choice struct {
	machine.Fact
	// Probability is that of the value given the question, among the executions that read the instance.
	Probability float64 `json:"probability"`
	// Perceived is its probability on the instance's own features.
	Perceived float64 `json:"perceived"`
	// Read is the probability that an execution reads it; for a Fixed one, that the form does.
	Read float64 `json:"read"`
	// Fixed marks a value that was forced, given, or all but certain.
	Fixed bool `json:"fixed"`
	// Features are the strongest, each weighed for this value against false or the other values.
	Features []Weight `json:"features"`
}

// Branch is a node of an execution tree.
type Branch struct {
	// Choice is what led here from the parent.
	Choice *machine.Fact `json:"choice,omitempty"`
	// Share is the probability, within the form, of the executions shown below.
	Share float64 `json:"share"`
	// Settled, at the root, has what the form read as true without forking.
	Settled    []machine.Fact `json:"settled,omitempty"`
	Children   []*Branch      `json:"children,omitempty"`
	Denotation *value.Datum   `json:"denotation,omitempty"`
	Failed     bool           `json:"failed,omitempty"`
	code       int
}

// OptionMatch says how an option was read and scored.
type OptionMatch struct {
	Text     string   `json:"text"`
	Mentions []string `json:"mentions"`
	// Match is its score against the likeliest denotation.
	Match float64 `json:"match"`
	// Executions is the probability that a denotation selects it.
	Executions float64  `json:"executions"`
	Prior      *float64 `json:"prior,omitempty"`
}

const (
	shownFeatures   = 4
	shownExecutions = 8
	shownChoices    = 1000
)

var advice = map[Cause]string{
	NoEnvironment: "Give an environment.",
	UnknownWords:  "Use words that the lexicon has, add entries for these, or train on questions that use them.",
	NoParse:       "Name the things that the question is about as the environment does, or word it like a training question.",
	Failed:        "Check the names in the question against the environment, or force the facts that it presumes.",
	OverBudget:    "Raise the limit or the beam, or ask about fewer entities.",
	NoMatch:       "Word an option with an entity's name, a number, or a phrase from the theory's answers.",
}

func (w *worker) explain(q Query, sentence *ccg.Sentence, a *Answer, priors []float64) *Explanation {
	e := &Explanation{Words: []Word{}, Forms: []FormChance{}, Choices: []Choice{}, Advice: advice[a.Cause]}
	if q.Env != nil {
		e.Notes = q.Env.Notes
	}
	ranked := slices.SortedStableFunc(slices.Values(w.candidates), func(a, b *candidate) int { return cmp.Compare(b.form.Mass, a.form.Mass) })
	for _, c := range ranked {
		form := FormChance{Form: c.Form.String(), Probability: c.form.Mass}
		if scores := c.all.scores; len(scores) > 0 {
			form.Denotation = new(w.describe(c.all.denotations[slices.Index(scores, slices.Max(scores))]))
		} else {
			form.Failure = c.all.Failure()
		}
		e.Forms = append(e.Forms, form)
		c.all.Backward(w.machine, nil)
		for _, i := range c.settled {
			in := &w.machine.Instances[i]
			w.machine.Counts[in.First+in.Fixed] += c.form.Mass
		}
	}
	if len(ranked) > 0 {
		if e.Choices, e.Tree = w.choices(), w.tree(ranked[0]); sentence != nil {
			e.Derivation = w.parser.Derivation(*ranked[0].form)
		}
	}
	if sentence != nil {
		e.Words = words(sentence, e.Derivation)
	}
	if e.Entities, e.Options = []string{}, w.optionMatches(q, a, priors); a.Denotation != nil {
		e.Entities = entityIDs(e.Entities, *a.Denotation)
	}
	return e
}

func entityIDs(found []string, d value.Datum) []string {
	if d.Sort == value.SortEntity {
		return append(found, d.ID)
	}
	for _, item := range d.Items {
		found = entityIDs(found, item)
	}
	return found
}

func words(sentence *ccg.Sentence, d *ccg.Derivation) []Word {
	words, unknown := make([]Word, len(sentence.Words)), sentence.Unknown()
	for i, word := range sentence.Words {
		words[i] = Word{word, true, slices.Contains(unknown, word)}
	}
	if d != nil {
		for _, leaf := range d.Leaves() {
			for i := leaf.Start; i < leaf.End; i++ {
				words[i].Skipped = false
			}
		}
	}
	return words
}

func (w *worker) choices() []Choice {
	m, choices := w.machine, []Choice{}
	for i := range m.Instances {
		in := &m.Instances[i]
		if in.Values == 0 || in.Group == nil && in.Values == 1 {
			continue
		}
		counts := m.Counts[in.First : in.First+in.Values]
		c, v := Choice{Read: floats.Sum(counts), Fixed: in.Fixed != vm.Open}, floats.MaxIdx(counts)
		if c.Read < 1e-9 {
			continue
		}
		c.Probability = counts[v] / c.Read
		c.Fact, c.Perceived, c.Features = m.Fact(i, v), m.Chances(in)[v], w.strongest(i, v)
		choices = append(choices, c)
	}
	// What is true says more than what is false, which most instances are.
	importance := func(c Choice) float64 {
		return c.Read / float64(1+3*count(c.Fixed)) * (1.01 - c.Probability*float64(count(c.Value == "false"))) * float64(len(c.Args)+1)
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(importance(b), importance(a)) })
	return choices[:min(len(choices), shownChoices)]
}

func (w *worker) strongest(instance, v int) []Weight {
	found := []Weight{}
	for _, f := range w.machine.Features(instance, v) {
		offset, name := w.Weights.Find(f.Hash()), weights.Feature{Group: f.Item, Item: f.Key}
		if offset >= 0 && f.Vector == nil {
			found = append(found, Weight{name.String(), w.Weights.Score(f)})
		}
		for i := 0; offset >= 0 && f.Vector != nil && i < len(f.Vector.Values); i++ {
			column := f.Vector.Column(i)
			found = append(found, Weight{featureName(name, f.Vector.Columns, column), f.Value * f.Vector.Values[i] * w.Weights.Values[offset+column]})
		}
	}
	return Strongest(found, shownFeatures)
}

// Strongest sorts weights by size, and returns the first n.
func Strongest(all []Weight, n int) []Weight {
	slices.SortStableFunc(all, func(a, b Weight) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return slices.Clone(all[:min(len(all), n)])
}

func (w *worker) tree(c *candidate) *Branch {
	m, root := w.machine, &Branch{}
	for _, i := range c.settled {
		if in := &m.Instances[i]; in.Group != nil && len(root.Settled) < shownChoices {
			if fact := m.Fact(i, int(in.Fixed)); fact.Value != "false" {
				root.Settled = append(root.Settled, fact)
			}
		}
	}
	for _, path := range c.all.Best(shownExecutions) {
		share := 0.0
		if path.Outcome >= 0 {
			share = math.Exp(path.Score - weights.LogAdd(c.all.LogMass, c.all.Lost.Score))
		}
		at := root
		for _, code := range path.Choices {
			at.Share += share
			i := slices.IndexFunc(at.Children, func(b *Branch) bool { return b.code == code })
			if i < 0 {
				i, at.Children = len(at.Children), append(at.Children, &Branch{Choice: new(m.Choice(code)), code: code})
			}
			at = at.Children[i]
		}
		if at.Share += share; path.Outcome >= 0 {
			at.Denotation = new(w.describe(c.all.denotations[path.Outcome]))
		}
		at.Failed = path.Outcome < 0
	}
	return root
}

func (w *worker) optionMatches(q Query, a *Answer, priors []float64) (matches []OptionMatch) {
	if len(q.Options) == 0 {
		return nil
	}
	picks := w.picks(q)
	if a.Denotation != nil {
		w.options.Select(*a.Denotation, nil)
	}
	for i, option := range a.Options {
		match := OptionMatch{Text: option.Text, Mentions: []string{}, Executions: picks[i]}
		if w.options != nil {
			match.Mentions, match.Match = append(match.Mentions, w.options.Reading(i, q.Env.Name)...), w.options.Score(i)
		}
		if priors != nil {
			match.Prior = &priors[i]
		}
		matches = append(matches, match)
	}
	return matches
}
