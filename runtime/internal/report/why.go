package report

import "github.com/p3-lang/p3/runtime/model"

// why writes an answer's grounds, if it has any.
func (t Terminal) why(why *model.Why) {
	if why == nil || len(why.Grounds) == 0 {
		return
	}
	t.Heading("Why")
	for _, ground := range why.Grounds {
		t.Line("  %s", groundLine(ground))
	}
	if why.More > 0 {
		t.Line("  and %d more", why.More)
	}
	if why.Partial {
		t.Line("  The search was cut short, so there may be others.")
	}
}

func groundLine(ground model.Ground) string {
	if ground.Unsure {
		return ground.Sentence + " (unsure)"
	}
	return ground.Sentence
}
