package answer

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Frame is what a question wants of options that are statements.
type Frame struct {
	// Picks says that it asks which of them is so, and Why that it asks for a reason.
	Picks, Why bool
	// WantsFalse says that it asks for the one that is not so.
	WantsFalse bool
	// Bare says that it has no words but those of the frame, so that a statement's truth is all that matters.
	Bare bool
}

var (
	choosing = text.WordSet("which what choose select pick identify find except")
	judging  = text.WordSet(`statement statements sentence sentences claim claims fact facts conclusion conclusions
		description true correct correctly accurate accurately false incorrect wrong untrue inaccurate describe
		describes conclude concluded infer inferred said supported role`)
	falsifying = text.WordSet("false incorrect incorrectly wrong untrue inaccurate except least")
	framing    = text.WordSet(`one of these those the a an this that all following is are be can could must does do
		we you about regarding concerning for by from best most made drawn relationship relationships between and`)
	reasoning = text.WordSet("why because reason")
)

// ReadFrame takes a question's words. Idle marks those that are names or filler.
func ReadFrame(words []string, idle []bool) Frame {
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return set[word] })
	}
	sentence := " " + strings.Join(words, " ") + " "
	asksHow := strings.Contains(sentence, " how do you know ") || strings.Contains(sentence, " how can you tell ")
	f := Frame{Why: has(reasoning) || asksHow, Bare: true}
	f.Picks = !f.Why && has(choosing) && has(judging)
	for i, word := range words {
		switch {
		case idle[i]:
		case falsifying[word] || denies(word):
			// "Why is it not so?" still wants a true reason.
			f.WantsFalse = !f.Why && !f.WantsFalse
		case !choosing[word] && !judging[word] && !framing[word]:
			f.Bare = false
		}
	}
	return f
}

var denying = text.WordSet("not never cannot")

func denies(word string) bool { return denying[word] || strings.HasSuffix(word, "n't") }
