package naming_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen/naming"
	"github.com/p3-lang/p3/runtime/machine"
)

// describe spells the lists that a lexeme has.
func describe(w machine.Lexeme) string {
	var parts []string
	for field, v := range reflect.ValueOf(w).Fields() {
		if !v.IsZero() {
			parts = append(parts, fmt.Sprint(field.Name, v))
		}
	}
	return strings.Join(parts, " ")
}

func TestPhrases(t *testing.T) {
	for shape, cases := range map[machine.Shape]map[string]string{
		machine.ShapeTest: {
			"is_apple": "Noun[apple] Adjective[apple]", "isApple": "Noun[apple] Adjective[apple]",
			"is_a_building": "Noun[building]", "city": "Noun[city] Adjective[city]",
			"animal": "Noun[animal] Adjective[animal]", "seed": "Noun[seed] Adjective[seed]",
			"ring": "Noun[ring] Adjective[ring]", "bed": "Noun[bed] Adjective[bed]",
			"vegetable": "Noun[vegetable] Adjective[vegetable]", "glass": "Noun[glass] Adjective[glass]",
			"species": "Noun[species] Adjective[species]", "top_predator": "Noun[top predator] Adjective[top predator]",
			"ripe": "Adjective[ripe]", "damaged": "Adjective[damaged]", "heavy": "Adjective[heavy]",
			"is_poisonous": "Adjective[poisonous]", "tropical": "Adjective[tropical]",
			"in_stock":  "Adjective[in stock]",
			"has_wings": "Verb[have wings]", "can_fly": "Verb[fly]", "flies": "Verb[fly]",
			"eats_meat": "Verb[eat meat]",
			"is":        "Noun[is] Adjective[is]", "_": "",
		},
		machine.ShapeRelation: {
			"eats": "Verb[eat]", "feeds_on": "Verb[feed on]", "lives_in": "Verb[live in]", "touches": "Verb[touch]",
			"reports_to": "Verb[report to]", "can_see": "Verb[see]", "has": "Verb[have]", "orbit": "Verb[orbit]",
			"consists_of": "Verb[consist of]", "uses": "Verb[use]", "ties": "Verb[tie]", "solves": "Verb[solve]",
			"left_of": "Preposition[left of to the left of on the left of]", "next_to": "Preposition[next to]",
			"on": "Preposition[on]", "is_near": "Preposition[near]", "bigger_than": "Preposition[bigger than]",
			"touching": "Preposition[touching]", "eaten_by": "Preposition[eaten by]", "of": "Preposition[of]",
			"in_front_of": "Preposition[in front of]", "made_of": "Preposition[made of]",
			"located_in": "Preposition[located in]", "adjacent_to": "Preposition[adjacent to]",
			"born_in": "Preposition[born in]", "adjacent": "Preposition[adjacent to]",
			"parent_of": "SubjectNoun[parent]", "is_a_sibling_of": "SubjectNoun[sibling]",
			"has_capital": "ObjectNoun[capital]",
		},
		machine.ShapeFunction: {"capital_of": "Noun[capital]", "get_owner": "Noun[owner]"},
		machine.ShapeMeasure:  {"number_of_legs": "Noun[number of legs]", "height": "Noun[height]"},
		machine.ShapeTopic:    {"distance_between": "Noun[distance]"},
		machine.ShapeValue:    {"sky_blue": "Noun[sky blue] Adjective[sky blue]"},
		machine.ShapeChange: {
			"decrease": "Noun[decrease] Change[decrease]", "dies_out": "Change[die out]",
			"removed": "Adjective[removed]",
		},
		machine.ShapeEffect: {"affects": "Verb[affect]", "victim": ""},
	} {
		for name, want := range cases {
			if got := describe(naming.Phrases(name, shape)); got != want {
				t.Errorf("the %s %s gives %s, want %s", shape, name, got, want)
			}
		}
	}
}

func TestACollectionsNameDescribesItsItems(t *testing.T) {
	for name, want := range map[string]string{
		"parents_of": "ObjectNoun[parent]", "neighbours": "ObjectNoun[neighbour]", "children": "ObjectNoun[child]",
		"eaten_by": "ReversePreposition[eaten by]", "feeds_on": "Verb[feed on]",
	} {
		if got := describe(naming.Collection(name)); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
