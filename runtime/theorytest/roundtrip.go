package theorytest

import (
	"context"
	"fmt"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/synth"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

const (
	roundTrips = 100
	// mostMisread is the share of readings that may come back with another answer or none. The parser is untrained,
	// so it has yet to learn which way some ambiguous English goes.
	mostMisread = 0.25
	// leastMisread is the fewest misreadings that fail, for an environment that gives only a few forms.
	leastMisread = 10
)

// RoundTrip draws forms about the environment in a file, writes each in English, and parses that. It fails if one
// comes back with another answer because two of the theory's names share a word, or if many do for any reason.
func RoundTrip(t *testing.T, theory *machine.Theory, environment string) {
	t.Helper()
	env, err := readEnvironment(theory, environment)
	if err != nil {
		t.Fatal(err)
	}
	misread, err := checkRoundTrips(t.Context(), theory, env)
	for _, trip := range misread {
		t.Logf("misread before any training:\n%s", trip)
	}
	if err != nil {
		t.Error(err)
	}
}

// checkRoundTrips returns the trips that came back with another answer, and an error if the theory is to blame.
func checkRoundTrips(ctx context.Context, theory *machine.Theory, env *world.Env) (misread []synth.Trip, err error) {
	synthesizer, err := synth.New(theory, nil)
	if err != nil {
		return nil, err
	}
	trips := synthesizer.RoundTrips(ctx, env, roundTrips, 1)
	for _, trip := range trips {
		switch {
		case trip.Harmless:
		case trip.Clash != "":
			return nil, fmt.Errorf("%s, so a reading can mean either. "+
				"Under language.words, give each a first phrase that the other lacks.\n%s", trip.Clash, trip)
		default:
			misread = append(misread, trip)
		}
	}
	if len(misread) >= leastMisread && float64(len(misread)) > mostMisread*float64(len(trips)) {
		err = fmt.Errorf("%d of %d readings are not understood as they were meant; "+
			"check the phrases under language.words that they share", len(misread), len(trips))
	}
	return misread, err
}
