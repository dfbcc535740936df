package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/generated/scene"
)

func TestSayFillsSlotsAndPicksNestedAlternatives(t *testing.T) {
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2))}
	var said []string
	for range 100 {
		said = append(said, w.say("{a {big|}|no} <x>", "<x>", "cup"))
	}
	slices.Sort(said)
	said = slices.Compact(said)
	if !slices.Equal(said, []string{"a big cup", "a cup", "no cup"}) {
		t.Errorf("said %q", said)
	}
}

func TestADesksLabelsAreTheTruth(t *testing.T) {
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2))}
	w.use(scene.Theory())
	env := w.desk("d", []thing{{colour: "red", kind: "cup"}, {colour: "blue", kind: "lamp"}})
	const leftOfALamp = "lambda x: exists(lambda y: category['lamp'](y) and relation['left'](x, y))"
	got := w.denote(env, leftOfALamp).String()
	if got != "{object 1}" {
		t.Errorf("%s is left of the lamp", got)
	}
}
