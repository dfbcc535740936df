package report

import (
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/value"
)

// MetricOf names the label that a question is scored on, as model.Grade picks it.
func MetricOf(q *data.Question, metric string) string {
	switch {
	case metric != "auto" && metric != "":
		return metric
	case q.Answer != nil:
		return "answer"
	case q.Denotation != nil || q.Declined:
		return "denotation"
	}
	return "logical_form"
}

const noAnswer = "no answer"

// Expected words the label that a question was scored on.
func Expected(q *data.Question, metric string) string {
	switch metric = MetricOf(q, metric); {
	case q.Declined:
		return noAnswer
	case metric == "answer":
		return q.Options[*q.Answer]
	case metric == "denotation" && q.Denotation != nil:
		return q.Denotation.String()
	}
	return q.Form.String() // or its value, which then stands for the denotation
}

// spell words sets and lists alike, since a label or a file of predictions does not tell them apart.
func spell(d value.Datum) string {
	var items []string
	for _, item := range d.Elements() {
		items = append(items, item.String())
	}
	if items == nil {
		return "nothing"
	}
	return strings.Join(items, ", ")
}

// Reply is what a model said to a question, as the page shows it.
type Reply struct {
	// Answer is the part that was scored: an option, a denotation or a form.
	Answer   string  `json:"answer"`
	Sentence *string `json:"sentence,omitempty"`
	Reading  *string `json:"reading,omitempty"`
	Reason   string  `json:"reason,omitempty"`
	// Probability is for sorting, and Chance words it with its margin.
	Probability *float64 `json:"probability,omitempty"`
	Chance      string   `json:"chance,omitempty"`
	Kind        Kind     `json:"kind"`
}

// Kind says how much a reply claimed.
type Kind string

const (
	confident Kind = "confident"
	unsure    Kind = "unsure"
	guessed   Kind = "guessed"
	declined  Kind = "declined"
)

var kinds = []Kind{confident, unsure, guessed, declined}

// leastConfident is the probability from which an answer is confident.
const leastConfident = 0.8

// Said words a prediction.
func Said(q *data.Question, metric string, p model.Prediction) Reply {
	r := Reply{Answer: noAnswer, Sentence: p.Sentence, Reading: p.Reading, Reason: p.Reason, Kind: declined}
	switch metric = MetricOf(q, metric); {
	case metric == "answer" && p.Answer != nil:
		r.Answer = q.Options[*p.Answer]
	case metric == "denotation" && p.Denotation != nil:
		r.Answer = spell(*p.Denotation)
	case metric == "logical_form" && p.Form != nil:
		r.Answer = *p.Form
	default:
		return r
	}
	if p.Probability == nil {
		return r
	}
	r.Chance = chance(*p.Probability, p.Margin)
	if metric == "logical_form" || metric == "denotation" && p.Answer != nil {
		r.Chance = "for the answer that it leads to, " + r.Chance
	}
	if p.Margin < 1 {
		r.Probability = p.Probability
	}
	switch {
	case p.Guess:
		r.Kind = guessed
	case *p.Probability >= leastConfident:
		r.Kind = confident
	default:
		r.Kind = unsure
	}
	return r
}
