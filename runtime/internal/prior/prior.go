// Package prior scores a question's options from their text alone.
//
// Exam questions have habits: some words are more often right than others, and more so after certain questions. A
// prior learns those, and answers when the environment cannot. There are two. Linear is log-linear in pairs of words,
// and is the default. LSTM is the paper's network. Both see only words, and a seed fixes what either learns.
package prior

import "github.com/p3-lang/p3/runtime/internal/text"

// Question is a question's and its options' words.
type Question struct {
	Words   []string
	Options [][]string
	// Facts are sentences about the environment. Only the DQA baseline gives any, and only the LSTM reads them.
	Facts [][]string
	// Answer is the right option, in training.
	Answer int
}

// Words splits a text as the priors read it.
func Words(s string) []string { return text.Singulars(text.Tokens(s)) }

// NewQuestion tokenises a question.
func NewQuestion(question string, options []string) Question {
	q := Question{Words: Words(question), Options: make([][]string, len(options))}
	for i, option := range options {
		q.Options[i] = Words(option)
	}
	return q
}

// slopes turns the options' probabilities into the slopes of the answer's log probability in their scores, in place.
func (q Question) slopes(probabilities []float64) []float64 {
	probabilities[q.Answer]--
	for i, p := range probabilities {
		probabilities[i] = -p
	}
	return probabilities
}
