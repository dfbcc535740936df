package decline_test

import (
	"reflect"
	"testing"
)

func TestAReplyDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	used := wood(t)
	for _, question := range []string{
		"What does the badger eat?", "What eats the moose?", "What does the owl juggle?", "What does the badger eat?",
	} {
		got, want := used.ask(t, question).Prediction, wood(t).ask(t, question).Prediction
		if len(want.Suggestions) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", question, got, want)
		}
	}
}
