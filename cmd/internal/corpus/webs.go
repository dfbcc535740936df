package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
)

var (
	//go:embed habitats.txt
	habitats string
	//go:embed questions.txt
	webQuestions string
)

// web is a true food web. Each link is an eater and its food.
type web struct {
	names []string
	links [][2]int
	env   *world.Env
}

// webs are drawn from habitats. Most only teach the answer prior what is usual.
func webs(w *writer) {
	w.use(generated.Theory())
	templates := rows(webQuestions)
	for i := range 1500 {
		truth := w.web(pick(w, rows(habitats)))
		var id *string
		if i < 120 {
			id = new(fmt.Sprint("web ", i))
			annotated := w.draw(truth)
			input := annotated
			if i%2 == 1 {
				input = w.detect(annotated)
			}
			launch.Check(foodweb.AddDiagram(w.Draft, *id, input, withDirections(annotated)))
		}
		for _, template := range some(w, templates, 9) {
			if question, ok := w.ask(truth, template); ok {
				question.Environment = id
				w.add(question)
			}
		}
	}
}

func (w *writer) web(habitat []string) (t web) {
	var tiers [][]int
	for i, count := range []int{1 + w.IntN(3), 1 + w.IntN(4), w.IntN(3), 1 + w.IntN(3), 1 + w.IntN(2)} {
		var tier []int
		for _, name := range some(w, list(habitat[i+1]), count) {
			if !slices.Contains(t.names, name) {
				tier, t.names = append(tier, len(t.names)), append(t.names, name)
			}
		}
		tiers = append(tiers, tier)
	}
	feed := func(eaters, foods []int, most int) {
		for _, eater := range eaters {
			for _, food := range some(w, foods, 1+w.IntN(most)) {
				if link := [2]int{eater, food}; !slices.Contains(t.links, link) {
					t.links = append(t.links, link)
				}
			}
		}
	}
	feed(slices.Concat(tiers[1], tiers[2]), tiers[0], 2)
	feed(slices.Concat(tiers[2], tiers[3]), tiers[1], 2)
	feed(tiers[4], tiers[3], 3)
	feed(tiers[4], slices.Concat(tiers[1], tiers[2]), 2)
	if w.chance(0.2) {
		t.names = append(t.names, pick(w, []string{"sun", "sunlight"}))
		feed(tiers[0], []int{len(t.names) - 1}, 1)
	}
	if w.chance(0.2) {
		t.names = append(t.names, pick(w, []string{"bacteria", "fungi", "decomposers", "earthworm", "mushroom"}))
		feed([]int{len(t.names) - 1}, slices.Concat(tiers[4], tiers[0]), 2)
	}
	var typed strings.Builder
	for _, link := range t.links {
		fmt.Fprintf(&typed, "%s -> %s\n", t.names[link[1]], t.names[link[0]])
	}
	t.env = launch.Must(foodweb.ReadWeb("web", typed.String()))
	return t
}

const (
	preamble = "{||||Based on the food web,|According to the diagram,|In this food chain,|A food web is shown.|Use the diagram below.}"
	falls    = "{all the|the} %s {died|died out|were removed|disappeared|went extinct|population decreased|were killed}|there were {no|fewer} %[1]s|the {number|population} of %[1]s {decreases|went down}"
	rises    = "the %s {population increased|increases}|there were more %[1]s|the {number|population} of %[1]s {increases|went up}"
	// People who write questions sometimes mark the wrong answer, or go by what they know and not by the diagram.
	wrongAnswers = 0.1
)

func (w *writer) ask(t web, template []string) (q data.Record, ok bool) {
	link := pick(w, t.links)
	x, y, z := t.names[link[0]], t.names[link[1]], t.names[pick(w, t.links)[w.IntN(2)]]
	_, denotation := w.denote(t.env, w.say(template[1], "X", "the('"+x+"')", "Y", "the('"+y+"')", "Z", "the('"+z+"')"))
	if denotation == nil || len(denotation.Elements()) == 0 {
		return q, false
	}
	right, wrong := w.options(t, template[0], *denotation)
	if len(wrong) < 2 {
		return q, false
	}
	q.Options = append(some(w, wrong, 3), right)
	if len(q.Options) < 4 || template[0] == "who" && w.chance(0.2) {
		q.Options = append(q.Options[len(q.Options)-3:], w.say("{none of the above|none|NA}"))
	}
	q.Options = some(w, q.Options, 4)
	if q.Answer = new(slices.Index(q.Options, right)); w.chance(wrongAnswers) {
		*q.Answer = w.IntN(4)
	}
	change := func(pattern, name string) string { return "{" + fmt.Sprintf(pattern, name) + "}" }
	q.Text = w.say(preamble+" "+template[2], "<thing>", "{organism|animal|species|of these|of the following}", "<x>", x, "<y>", y, "<z>", z,
		"<x falls>", change(falls, x), "<y falls>", change(falls, y), "<x rises>", change(rises, x), "<y rises>", change(rises, y))
	return q, true
}

var directionWords = map[string]string{
	"increase": "{increase|it would increase|they would increase}", "decrease": "{decrease|it would decrease|they would starve}",
	"unchanged": "{stay the same|remain the same|no change}",
}

// options words one element of a denotation, and the values of its kind that are not in it.
func (w *writer) options(t web, kind string, d value.Datum) (right string, wrong []string) {
	worded := map[string]string{} // by the value's own spelling
	var order []string
	offer := func(spelling, wording string) { worded[spelling], order = w.say(wording), append(order, spelling) }
	for i := range t.env.IDs {
		name, other := t.env.Name(i), t.env.Name(w.IntN(len(t.env.IDs)))
		switch kind {
		case "who":
			offer(name, name)
		case "event":
			offer("(increase, "+name+")", "{"+name+" would increase|more "+name+"|increase in "+name+"}")
			offer("(decrease, "+name+")", "{the "+name+" population would decrease|fewer "+name+"|decrease in "+name+"|"+name+" would starve}")
		case "flow":
			offer("("+name+", "+other+")", "{from|} "+name+" to "+other)
		case "number":
			offer(fmt.Sprint(i), fmt.Sprint(i))
		}
	}
	switch kind {
	case "role":
		for _, role := range strings.Fields("producer consumer primary_consumer secondary_consumer herbivore carnivore omnivore predator prey decomposer") {
			offer(role, strings.ReplaceAll(role, "_", " "))
		}
	case "change":
		for _, direction := range []string{"increase", "decrease", "unchanged"} {
			offer(direction, directionWords[direction])
		}
		offer("", "{can't tell|cannot predict|NA}")
	}
	var rights []string
	for _, spelling := range order {
		if slices.ContainsFunc(d.Elements(), func(e value.Datum) bool { return e.String() == spelling }) {
			rights = append(rights, worded[spelling])
		} else {
			wrong = append(wrong, worded[spelling])
		}
	}
	if len(rights) == 0 {
		return "", nil
	}
	return pick(w, rights), wrong
}
