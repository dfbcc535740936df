package server

import (
	"time"

	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/limit"
)

// Limits bound what clients can ask of a server.
type Limits struct {
	// Bytes bounds a request's body, and ReplyBytes a reply's.
	Bytes, ReplyBytes int64
	// Batch bounds the questions in a batch.
	Batch int
	// Timeout covers a request's upload, its wait and its work.
	Timeout time.Duration
	// Workers requests begin at once, and up to as many long ones go on beside them. Past Workers and Queue in
	// all, requests are refused.
	Workers, Queue int
	// Pictures are read at once, beside the workers, and the readings of the last KeptPictures are kept.
	// For either, 0 means 1.
	Pictures, KeptPictures int
	// KeptBytes bounds the other environments, and the replies, that are kept for later requests. With 0, none are.
	KeptBytes int64
}

// DefaultLimits suit a server on its own machine.
func DefaultLimits() Limits {
	return Limits{
		Bytes:      4 << 20,
		ReplyBytes: 32 << 20,
		Batch:      1000,
		Timeout:    10 * time.Second,
		Workers:    parallel.Threads(0),
		Queue:      128,
		// Each read takes hundreds of megabytes, and two processors.
		Pictures:     min(max(parallel.Threads(0)/2, 1), 4),
		KeptPictures: 128,
		KeptBytes:    64 << 20,
	}
}

func (l Limits) valid() bool {
	positive := l.Bytes > 0 && l.ReplyBytes > 0 && l.Batch > 0 && l.Timeout > 0 && l.Workers > 0
	return positive && min(l.Queue, l.Pictures, l.KeptPictures) >= 0 && l.KeptBytes >= 0
}

// keptReplyBytes is the replies' part of KeptBytes. They are far smaller than environments.
func (l Limits) keptReplyBytes() int64 { return l.KeptBytes / 8 }

// heldBytes bounds the bodies of all requests and replies together.
func (l Limits) heldBytes() int64 {
	const huge = 1 << 50 // a larger limit means none, and must not overflow
	return max(16*min(l.Bytes, huge), 2*min(l.ReplyBytes, huge))
}

// writeTime is how long a client has to take its reply.
func writeTime(timeout time.Duration) time.Duration { return max(2*timeout, time.Second) }

const (
	maxFileName       = 255
	charactersPerWord = 50
	factsPerOption    = 10
)

// textLimit bounds a question, an option, a logical form and each part of a fact. It grows with the limit on words.
func textLimit() *limit.Limit {
	return &limit.Limit{Variable: limit.Words.Variable, What: "characters", Max: charactersPerWord * limit.Words.Max}
}

// forceLimit bounds the facts that a question forces. It grows with the limit on options.
func forceLimit() *limit.Limit {
	return &limit.Limit{Variable: limit.Options.Variable, What: "forced facts", Max: factsPerOption * limit.Options.Max}
}
