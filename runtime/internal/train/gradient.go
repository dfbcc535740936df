package train

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// The objective is log(weight of what is right) - log(weight of everything). Its slope in the score of one outcome is
// that outcome's share of the right weight, less its share of the whole. Those slopes are the masses that go back
// through the stages, each of which adds its own features to the gradient.

// jointGradient learns from the executions of the forms that have run.
func (s *student) jointGradient(r reading, l *lesson) {
	candidates := s.search.candidates
	logAll := math.Inf(-1)
	logRight := math.Inf(-1)
	for i := range candidates {
		c := &candidates[i]
		s.addMargins(c)
		logAll = weights.LogAdd(logAll, weights.LogAdd(c.all.LogSum(), c.logLost()))
		s.search.eachRight(c, func(result *denote.Result, outcome int) {
			logRight = weights.LogAdd(logRight, result.Scores[outcome])
		})
	}
	if math.IsInf(logRight, -1) || math.IsInf(logAll, -1) {
		l.skipped = "no execution in the beam is right"
		return
	}
	l.loss = max(logAll-logRight, 0) // the oracle's search may find what the other lost

	for i := range candidates {
		c := &candidates[i]
		for outcome, score := range c.all.Scores {
			c.all.Masses.Outcomes[outcome] = -math.Exp(score - logAll)
		}
		c.all.Masses.Lost = -math.Exp(c.logLost() - logAll)
		s.search.eachRight(c, func(result *denote.Result, outcome int) {
			result.Masses.Outcomes[outcome] += math.Exp(result.Scores[outcome] - logRight)
		})
		s.stages.Runner.Backward(c.form, &c.all, &l.gradient)
		if c.hasAllowed {
			s.stages.Runner.Backward(c.form, &c.allowed, &l.gradient)
		}
		s.stages.Ranker.Backward(c.form.Parse, r.sentence, &l.gradient)
	}
	s.stages.Grounding.Machine.Gradient(&l.gradient)
	s.backwardParsers(r, l)
}

// logLost is the log weight of the executions that the plain search lost, with their form's score.
func (c *candidate) logLost() float64 { return c.form.Parse.Score + c.all.LogLost }

// addMargins raises each wrong outcome by its cost, if the objective is max-margin.
func (s *student) addMargins(c *candidate) {
	if s.margin == 0 {
		return
	}
	for outcome, denotation := range c.all.Denotations {
		cost := s.search.oracle.cost(denotation)
		if !c.eligible {
			cost++
		}
		c.all.Scores[outcome] += s.margin * float64(cost)
	}
}

// negligibleScore is how far below the rest a form adds nothing that floating point would keep for long.
const negligibleScore = 12

// parserGradient learns from a labelled form alone, so nothing needs to run.
func (s *student) parserGradient(r reading, l *lesson) {
	contenders := []*ccg.Form{r.target}
	logAll := r.target.Score
	for rank := range r.forms.Parses {
		parse := &r.forms.Parses[rank]
		matters := parse.Score+s.margin > logAll-negligibleScore
		if r.isTarget(parse) || !matters {
			continue
		}
		_, illTyped := r.forms.Form(rank)
		if illTyped != nil {
			continue
		}
		parse.Score += s.margin
		contenders = append(contenders, parse)
		logAll = weights.LogAdd(logAll, parse.Score)
	}
	for _, parse := range contenders {
		parse.Mass = -math.Exp(parse.Score - logAll)
	}
	r.target.Mass++
	l.loss = logAll - r.target.Score
	for _, parse := range contenders {
		s.stages.Ranker.Backward(parse, r.sentence, &l.gradient)
	}
	s.backwardParsers(r, l)
}

// backwardParsers shares each parse's Mass among its derivations.
func (s *student) backwardParsers(r reading, l *lesson) {
	if r.sentence == nil {
		return
	}
	s.stages.Parser.Backward(&l.gradient)
	if r.isGuided {
		s.guided.Backward(&l.gradient)
	}
}
