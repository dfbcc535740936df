package answer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/text"
)

func TestVotesOnClaims(t *testing.T) {
	claims := map[rune]answer.Claim{
		'T': {Understood: true, Chance: 1},
		'R': {Understood: true, Chance: 1, Agreement: 1},
		'F': {Understood: true},
		'?': {},
	}
	for _, c := range []struct{ options, truths, definition, want string }{
		{"p|q|r", "FT?", "", "[0.00 1.00 0.00]"},
		{"p|q|r", "FF?", "", "[0.00 0.00 1.00]"},
		{"p|q|r", "F??", "", "[0.00 0.50 0.50]"},
		{"p|q|r", "TTF", "", "[0.50 0.50 0.00]"},
		{"p|q|r", "FFF", "", "[0.00 0.00 0.00]"},
		{"p|q|p.", "TFT", "", "[1.00 0.00 0.00]"},
		{"p|q|none of the above", "FF?", "", "[0.00 0.00 1.00]"},
		{"p|q|none of the above", "F??", "", "[0.00 0.50 0.50]"},
		{"p|q|all of the above", "TT?", "", "[0.00 0.00 1.00]"},
		{"p|q|all of the above", "TF?", "", "[1.00 0.00 0.00]"},
		{"it is red|it holds tea", "RT", "A pot holds tea.", "[0.83 0.17]"},
		{"it is red|it holds tea", "RR", "A pot holds tea.", "[0.17 0.83]"},
		{"it is red|it brews", "T?", "A pot holds tea.", "[0.20 0.80]"},
	} {
		var judged []answer.Claim
		for _, truth := range c.truths {
			judged = append(judged, claims[truth])
		}
		options := ourWording().Read(t.Context(), meadow(), "Why is it a pot?", strings.Split(c.options, "|"))
		if got := fmt.Sprintf("%.2f", options.VotesOnClaims(judged, c.definition != "", c.definition)); got != c.want {
			t.Errorf("%s as %s: got %s, want %s", c.options, c.truths, got, c.want)
		}
	}
}

func TestFrames(t *testing.T) {
	for question, want := range map[string]answer.Frame{
		"Which statement is true?":            {Picks: true, Bare: true},
		"Which of these is NOT true?":         {Picks: true, Bare: true, WantsFalse: true},
		"Which statement isn't false?":        {Picks: true, Bare: true},
		"All of these are true except":        {Picks: true, Bare: true, WantsFalse: true},
		"Which statement about mugs is wrong": {Picks: true, WantsFalse: true},
		"Which is true if it rains?":          {Picks: true},
		"Why is it not hot?":                  {Why: true},
		"Is it true?":                         {},
	} {
		words := text.Tokens(question)
		if got := answer.ReadFrame(words, make([]bool, len(words))); got != want {
			t.Errorf("%s: got %+v, want %+v", question, got, want)
		}
	}
}
