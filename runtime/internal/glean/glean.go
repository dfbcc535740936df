// Package glean learns what words mean from the answers to the questions that have them.
//
// A survey finds the sentences that have an unknown word, no parse, or a wrong answer (survey.go). A phrase that could
// account for the trouble in several of them is a suspect (suspect.go). Each suspect is tried with every meaning that
// the lexicon has for some other phrase (meaning.go): a sample of its sentences is parsed with that meaning in place,
// and run in each environment that it was asked of (trial.go). A meaning is kept if its answers are too often right to
// be luck, and no different meaning does nearly as well (evidence.go). It then becomes ordinary entries of the lexicon.
//
// A sentence is of use only when one phrase is all that it lacks, so learning goes in rounds, the shortest phrases
// first, and each new word brings more sentences within reach.
//
// Each sentence's words are looked up once, and again when one of them is learned. All other work has a fixed bound.
// Suspects are tried independently and accepted in a fixed order, so the number of threads changes nothing.
package glean

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/machine"
)

// Job says how to learn.
type Job struct {
	Threads *parallel.Pool
	// SeeLabels lets an environment's labels stand in for the predicates.
	SeeLabels bool
	// Report is told of each step.
	Report func(stage string)
}

// Filler is the Meaning of a word that adds nothing.
const Filler = "filler"

const (
	// batchSize is how many suspects are tried between two reports.
	batchSize = 12
	// The parses that trials may make: some for any data set, more for each sentence, and never over mostParses.
	baseParses        = 20_000
	parsesPerSentence = 40
	mostParses        = 200_000
	// trialBeam is the parses that are drawn for a sentence.
	trialBeam = 24
)

// learner has the state of one call of Learn.
type learner struct {
	Job
	model     *params.Params
	sentences []*sentence
	// readers has one for each thread, for the lexicon as it now is.
	readers []*reader
	// stock is made when the first suspect is tried.
	stock *stock
	// tried has, for each suspect that was given no meaning, how many sentences it then had.
	tried      map[string]int
	parsesLeft int
}

// Learn gives a model a lexicon with the words that the questions teach, and lists them in its summary, with those that
// are still unknown. The model must have the grammar, and pipelines that were made before will not see the new words.
func Learn(ctx context.Context, model *params.Params, questions []Question, job Job) error {
	l := &learner{Job: job, model: model, sentences: groupSentences(questions), tried: map[string]int{}}
	l.parsesLeft = min(baseParses+parsesPerSentence*len(l.sentences), mostParses)
	model.Summary.Words = slices.DeleteFunc(model.Summary.Words, func(w params.Word) bool { return w.Meaning == "" })
	model.Lexicon.Spare = Spare(model)
	l.makeReaders()
	if err := l.survey(ctx, l.sentences); err != nil {
		return err
	}
	for {
		batch := l.nextSuspects()
		if len(batch) == 0 {
			break
		}
		if l.parsesLeft <= 0 {
			job.Report("learning words: stopped at the limit on work; declare some of the unknown words to get further")
			break
		}
		if err := l.round(ctx, batch); err != nil {
			return err
		}
	}
	model.Summary.Words = append(model.Summary.Words, l.unknownWords()...)
	return nil
}

// Spare returns the words that a model has learned to be filler.
func Spare(model *params.Params) map[string]bool {
	spare := map[string]bool{}
	for _, word := range model.Summary.Words {
		if word.Meaning == Filler {
			spare[word.Phrase] = true
		}
	}
	return spare
}

func (l *learner) makeReaders() {
	narrow := *l.model
	narrow.Settings.ParseBeam = min(narrow.Settings.ParseBeam, trialBeam)
	pool := pipeline.NewPool(&narrow)
	l.readers = l.readers[:0]
	for range l.Threads.Threads() {
		r := &reader{stages: pool.Get(), supposer: narrow.Lexicon.NewSupposer(), seeLabels: l.SeeLabels}
		l.readers = append(l.readers, r)
	}
}

// round tries some suspects, and adds the meanings that are proven.
func (l *learner) round(ctx context.Context, batch []*suspect) (err error) {
	if l.stock == nil {
		if l.stock, err = newStock(ctx, l.readers[0], l.sentences); err != nil {
			return err
		}
	}
	trials := make([]*trial, len(batch))
	usual := l.usualAccuracy()
	err = l.Threads.Each(len(batch), func(thread, i int) error {
		trials[i] = newTrial(batch[i], l.stock.meanings(batch[i], l.model.Lexicon), usual)
		return trials[i].run(ctx, l.readers[thread])
	})
	if err != nil {
		return err
	}
	for _, t := range trials {
		l.parsesLeft -= t.parses
	}
	proven := l.choose(trials)
	l.Report(l.describeRound(batch, proven))
	if len(proven) == 0 {
		return nil
	}
	if err := l.adopt(proven); err != nil {
		return err
	}
	return l.survey(ctx, l.affectedBy(proven))
}

// choose returns the trials whose meanings are to be adopted. Of two that explain the same sentence, the weaker waits
// for another round, when it may no longer be needed.
func (l *learner) choose(trials []*trial) (proven []*trial) {
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(b.surplus(), a.surplus()) })
	explained := map[*sentence]bool{}
	for _, t := range trials {
		if t.winner != nil && slices.ContainsFunc(t.sample, func(s *sentence) bool { return explained[s] }) {
			continue
		}
		l.tried[t.key] = len(t.troubled)
		if t.winner == nil {
			continue
		}
		proven = append(proven, t)
		for _, s := range t.troubled {
			explained[s] = true
		}
	}
	return proven
}

func (l *learner) describeRound(batch []*suspect, proven []*trial) string {
	troubled := 0
	for _, s := range l.sentences {
		if s.isTroubled() {
			troubled++
		}
	}
	var phrases []string
	for _, t := range proven {
		phrases = append(phrases, fmt.Sprintf("%q", t.spellings[0]))
	}
	return fmt.Sprintf("learning words: %d of %d sentences are not understood; phrases tried: %d; learned: %s",
		troubled, len(l.sentences), len(batch), cmp.Or(strings.Join(phrases, ", "), "none"))
}

// adopt makes the lexicon again, as loading a model does, with the entries of the trials' winners.
func (l *learner) adopt(proven []*trial) error {
	model := l.model
	lines := []string{model.Lexicon.String()}
	for _, t := range proven {
		for _, e := range t.winner.entries {
			lines = append(lines, e.line())
		}
		phrases := t.spellings[:1]
		if t.winner.isFiller() {
			phrases = t.spellings
		}
		for _, phrase := range phrases {
			word := params.Word{Phrase: phrase, Meaning: t.winner.label, Questions: l.questionsWith(t.key)}
			model.Summary.Words = append(model.Summary.Words, word)
		}
	}
	source := machine.Source{Name: "the learned entries", Text: strings.Join(lines, "\n")}
	lexicon, err := ccg.ReadLexicon(model.Theory, []machine.Source{source})
	if err != nil {
		return err
	}
	if err := params.UseGrammar(lexicon, model.Theory, &model.Settings); err != nil {
		return err
	}
	lexicon.Spare = Spare(model)
	lexicon.Gleaned = true
	model.Summary.LearnedEntries += len(lexicon.Entries) - len(model.Lexicon.Entries)
	model.Lexicon = lexicon
	l.makeReaders()
	return nil
}

// affectedBy lists the sentences that have a phrase which was just learned, in any of its inflections.
func (l *learner) affectedBy(proven []*trial) (affected []*sentence) {
	keys := map[string]bool{}
	for _, t := range proven {
		keys[t.key] = true
		for _, e := range t.winner.entries {
			keys[keyOf(e.words)] = true
		}
	}
	learned := slices.Collect(maps.Keys(keys))
	for _, s := range l.sentences {
		if slices.ContainsFunc(learned, s.has) {
			affected = append(affected, s)
		}
	}
	return affected
}

func (l *learner) questionsWith(key string) (n int) {
	for _, s := range l.sentences {
		if s.has(key) {
			n += s.questions
		}
	}
	return n
}

// An unknown word is listed if it is among the mostListed commonest, and leastListed questions have it.
const (
	mostListed  = 30
	leastListed = 2
)

func (l *learner) unknownWords() (words []params.Word) {
	counts := map[string]int{}
	for _, s := range l.sentences {
		for i, token := range s.tokens {
			if s.kinds[i] == unknown && !slices.Contains(s.tokens[:i], token) {
				counts[token] += s.questions
			}
		}
	}
	for token, n := range counts {
		if n >= leastListed && !l.model.Lexicon.Knows(token) {
			words = append(words, params.Word{Phrase: token, Questions: n})
		}
	}
	slices.SortFunc(words, func(a, b params.Word) int {
		return cmp.Or(b.Questions-a.Questions, strings.Compare(a.Phrase, b.Phrase))
	})
	return words[:min(len(words), mostListed)]
}
