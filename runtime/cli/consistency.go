package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/report"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/model"
)

// scores is what eval and cv print.
type scores struct {
	*model.Evaluation
	// Consistency counts the sentences that are right wherever they are asked. It is nil unless some sentence is
	// scored on several environments.
	Consistency *model.Tally `json:"consistency,omitempty"`
	// Against is nil unless a comparison was asked for.
	Against *report.Comparison `json:"against,omitempty"`
}

// scoresOf takes an evaluation that has its Graded.
func scoresOf(e *model.Evaluation) scores {
	asked := sentences{}
	asked.add(e.Graded)
	return scores{Evaluation: e, Consistency: asked.consistency()}
}

// sentenceOf is equal for questions that differ only in case, spacing or punctuation.
func sentenceOf(q *data.Question) string { return strings.Join(text.Tokens(q.Text), " ") }

// sentences has the scored answers to each sentence.
type sentences map[string]sentence

type sentence struct {
	correct, total int
	// environment is the last that it was asked of, and shared says that there was another.
	environment string
	shared      bool
}

func (asked sentences) add(graded []model.Graded) {
	for _, g := range graded {
		if !g.Scored {
			continue
		}
		key := sentenceOf(g.Question)
		s := asked[key]
		s.shared = s.shared || s.total > 0 && s.environment != g.Question.Env.ID
		s.environment = g.Question.Env.ID
		s.total++
		if g.Correct {
			s.correct++
		}
		asked[key] = s
	}
}

// consistency is nil unless some sentence was asked of several environments.
func (asked sentences) consistency() *model.Tally {
	correct, shared := 0, false
	for _, s := range asked {
		if s.correct == s.total {
			correct++
		}
		shared = shared || s.shared
	}
	if !shared {
		return nil
	}
	return new(model.NewTally(correct, len(asked)))
}

// heldBytes is the size of the largest data set that eval holds whole, so as to decode each environment only once.
const heldBytes = 16 << 20

// isLarge is false for a pipe, which cannot be read twice, and for a missing file, which the reader will report.
func isLarge(dir string) bool {
	var size int64
	for _, name := range []string{data.EnvironmentsFile, data.QuestionsFile} {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || !info.Mode().IsRegular() {
			return false
		}
		size += info.Size()
	}
	return size > heldBytes
}

// evaluateOnDisk scores a data set without holding it.
func evaluateOnDisk(ctx context.Context, m *model.Model, dir string, unseen bool, how model.Scoring) (scores, error) {
	asked := sentences{}
	how.Visit = asked.add
	e, err := m.EvaluateDir(ctx, dir, unseen, how)
	if err != nil {
		return scores{}, err
	}
	return scores{Evaluation: e, Consistency: asked.consistency()}, nil
}
