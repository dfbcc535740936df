package denote

import (
	"math"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/settings"
)

// Shortlist decides which of a question's forms to run, and with what effort, as they come best first.
type Shortlist struct {
	settings *settings.Settings
	// counted is how many forms count toward the setting "forms".
	counted int
	// best is the greatest log weight of a form that has run, its executions included.
	best float64
	// logEvidence is the part of every form's log weight that is due to the evidence.
	logEvidence float64
}

// NewShortlist returns a shortlist on which no form has run.
func NewShortlist(s *settings.Settings) Shortlist { return Shortlist{settings: s, best: math.Inf(-1)} }

// Wants reports whether a form with this score is worth running.
func (s *Shortlist) Wants(score float64) bool {
	if s.counted >= s.settings.Forms {
		return false
	}
	return s.settings.FormMargin == 0 || score >= s.best-s.settings.FormMargin
}

// Saving is the share of the usual effort that a form with this score can do without.
func (s *Shortlist) Saving(score float64) float64 {
	if s.settings.FormMargin > 0 && score < s.best {
		return 1 - math.Exp(score-s.best)
	}
	return 0
}

// Ran notes a form's result.
func (s *Shortlist) Ran(f form.Form, result *Result) {
	isCertain := f.Program.Form.Effect == 0
	if !isCertain || !s.settings.SkipCertain {
		s.counted++
	}
	if len(result.Outcomes) > 0 {
		s.best = max(s.best, f.Parse.Score+result.LogTotal()-s.logEvidence)
	}
}
