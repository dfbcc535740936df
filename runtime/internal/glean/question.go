package glean

import (
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/value"
)

// Question is one that has an environment, and a denotation or an option for its answer.
type Question struct {
	*data.Question
	// Wording is its text without any options that it lists.
	Wording string
	// Accepts reports whether a denotation is right. One goroutine calls it at a time.
	Accepts func(value.Datum) bool
}

// asking is a sentence in one environment.
type asking struct {
	Question
	// chance is how often a form that misses the point would give this answer.
	chance float64
	turn   sync.Mutex
}

func (a *asking) accepts(d value.Datum) bool {
	a.turn.Lock()
	defer a.turn.Unlock()
	return a.Accepts(d)
}

// mostAskings bounds the environments in which a sentence is run.
const mostAskings = 6

// groupSentences joins the questions that have the same words. One that is repeated in an environment counts once.
func groupSentences(questions []Question) (sentences []*sentence) {
	answers := countAnswers(questions)
	byWords := map[string]*sentence{}
	for _, q := range questions {
		words := strings.Join(text.Tokens(q.Wording), " ")
		s := byWords[words]
		if s == nil {
			s = &sentence{}
			byWords[words] = s
			sentences = append(sentences, s)
		}
		s.questions++
		isRepeat := slices.ContainsFunc(s.askings, func(a *asking) bool { return a.Env == q.Env })
		if !isRepeat && len(s.askings) < mostAskings {
			s.askings = append(s.askings, &asking{Question: q, chance: answers.chance(q)})
		}
	}
	for i := range min(len(sentences), mostSurveyed) {
		sentences[i*len(sentences)/min(len(sentences), mostSurveyed)].isSurveyed = true
	}
	return sentences
}

// answerCounts says how common each denotation is among the answers of its sort.
type answerCounts struct {
	byValue map[string]int
	bySort  map[value.Sort]int
}

func countAnswers(questions []Question) answerCounts {
	c := answerCounts{byValue: map[string]int{}, bySort: map[value.Sort]int{}}
	for _, q := range questions {
		if q.Denotation != nil {
			c.byValue[q.Denotation.Plain()]++
			c.bySort[q.Denotation.Sort]++
		}
	}
	return c
}

// The least that luck is taken to give: any answer, a small count, and nothing at all.
const (
	leastChance = 0.03
	smallChance = 0.2
	emptyChance = 0.5
	smallCount  = 3
)

// chance is how likely a question is to be answered right by luck.
func (c answerCounts) chance(q Question) float64 {
	d := q.Denotation
	if d == nil {
		return 1 / float64(max(len(q.Options), 1))
	}
	share := float64(c.byValue[d.Plain()]) / float64(c.bySort[d.Sort]+1)
	isNumber := d.Sort == value.SortNumber
	switch {
	case d.Sort == value.SortBool, d.Sort == value.SortNull, isNumber && d.Number == 0, len(d.Elements()) == 0:
		return max(share, emptyChance)
	case isNumber && d.Number <= smallCount:
		return max(share, smallChance)
	}
	return max(share, leastChance, 1/float64(len(q.Env.IDs)+1))
}
