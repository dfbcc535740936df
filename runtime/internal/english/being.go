package english

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// "Which cups are visible?" asks which there are, unless the theory can say that a cup is hidden.

// beings has each such way to say that something is there, and the adjectives that would deny it.
var beings = []struct {
	words     string
	adjective string
	denials   []string
}{
	{"(<is> |) present", "present", []string{"absent", "missing", "away"}},
	{"(<is> |) visible | in (view | sight)", "visible", []string{"hidden", "invisible", "occluded"}},
	{"live | (<is> |) living", "living", []string{"dead"}},
}

// beingLines returns the entries for those words, but for any that the theory has itself.
func beingLines(v *vocabulary) (lines []string) {
	for _, being := range beings {
		switch denial := v.testCalled(being.denials...); {
		case v.testCalled(being.adjective) != "":
		case denial != "":
			lines = append(lines, fmt.Sprintf("%s := ADJ : lambda x: not %s(x)", being.adjective, denial))
		default:
			lines = append(lines, v.blanks.fill(being.words+" := EXIST : True"))
		}
	}
	return lines
}

// testCalled spells the test that has one of these adjectives, or is empty if there is none.
func (v *vocabulary) testCalled(adjectives ...string) string {
	isWanted := func(adjective string) bool { return slices.Contains(adjectives, adjective) }
	for i := range v.Words {
		if word := &v.Words[i]; word.Shape == vm.ShapeTest && slices.ContainsFunc(word.Adjective, isWanted) {
			return symbol(word)
		}
	}
	return ""
}
