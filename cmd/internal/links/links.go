// Package links scores the links that were read in pictures of food webs against their typed webs. A link counts if
// both its names and its direction are right. Names are compared by their letters and digits, in any case.
package links

import (
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/model"
)

// Set has links, each as its food and its eater.
type Set map[[2]string]bool

func (s Set) add(food, eater string) { s[[2]string{key(food), key(eater)}] = true }

func key(name string) string {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, isOther), ""))
}

func namesOf(view *model.View) map[string]string {
	names := map[string]string{}
	for _, e := range view.Entities {
		names[e.ID] = e.Name
	}
	return names
}

// Likely has the links that the model finds likelier than not.
func Likely(view *model.View) Set {
	found, names := Set{}, namesOf(view)
	for _, f := range view.Facts {
		if f.Predicate == "eats" && f.Probability > 0.5 {
			found.add(names[f.Args[1]], names[f.Args[0]])
		}
	}
	return found
}

// Best has the best link of each arrow that is not faint.
func Best(view *model.View) Set {
	found, names := Set{}, namesOf(view)
	if view.Picture == nil {
		return found
	}
	for _, a := range view.Picture.Arrows {
		if len(a.Links) > 0 && !a.Faint {
			found.add(names[a.Links[0].From], names[a.Links[0].To])
		}
	}
	return found
}

// Score counts links over several pictures.
type Score struct{ right, found, wanted int }

// Add counts those of one picture. Each line of typed is "food -> eater".
func (s *Score) Add(found Set, typed string) {
	wanted := Set{}
	for line := range strings.Lines(typed) {
		if food, eater, ok := strings.Cut(line, "->"); ok {
			wanted.add(food, eater)
		}
	}
	s.found += len(found)
	s.wanted += len(wanted)
	for link := range found {
		if wanted[link] {
			s.right++
		}
	}
}

// F1 is the harmonic mean of precision and recall.
func (s Score) F1() float64 { return 2 * float64(s.right) / float64(s.found+s.wanted) }
