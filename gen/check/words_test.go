package check_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/machine"
)

// workshop has a declaration of each shape, and no language section.
const workshop = `
types:
  finish: [matt, high_gloss]
  event: {what: entity, up: bool}
  joint: {a: entity, b: entity}
environment:
  entity: {finish: finish, maker: optional(string), weight: float, spare: bool}
  facts: {left_of: {x: entity, y: entity}}
predicates:
  drives: {doc: Turns., args: {x: entity, y: entity}}
  kind: {family: true, args: {x: entity}}
functions:
  is_gear: {args: {x: entity}, returns: bool, body: "kind['gear'](x)"}
  train: {args: {x: entity, y: entity}, returns: list(entity), helper: true, body: "[x, y]"}
  parts_of: {args: {x: entity}, returns: set(entity), body: "[x]"}
  speeds_up: {args: {x: entity}, returns: event, body: "event(x, True)"}
  leads: {args: {a: event, b: event}, returns: bool, body: "drives(a.what, b.what)"}
  hits: {args: {e: event, x: entity}, returns: bool, body: e.what == x}
  heaviest: {returns: entity, body: "argmax(entities, lambda x: x.weight)"}
answers:
  finish: {matt: [Dull]}
`

// describe spells what is set in each lexeme.
func describe(words []machine.Lexeme) (lines []string) {
	for _, w := range words {
		var parts []string
		for field, v := range reflect.ValueOf(w).Fields() {
			if !v.IsZero() {
				parts = append(parts, fmt.Sprintf("%s=%v", field.Name, v))
			}
		}
		lines = append(lines, strings.Join(parts, " "))
	}
	return lines
}

func expectLines(t *testing.T, got []string, want string) {
	t.Helper()
	if joined := strings.Join(got, "\n"); joined != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant%s", joined, want)
	}
}

const workshopWords = `
language:
  setting: [Machine, gear  box]
  filler: really
  irregular: {drive: {past: drove, participle: driven}}
  unlisted: spare
  words:
    drives: {verb: [drive, "(act | work) (on | upon)"], subject_noun: driver, because: train}
    weight: {more: heavy, less: light, unit: gram}
    finish: {attribute: finish}
    maker: {noun: brand}
    high_gloss: {adjective: shiny}
    speeds_up: {change: speed up, determiner: [more, no, 2]}
    joint: {verb: join}
    "kind['Cog']": {noun: [cog, gear]}
    kind: {noun: [belt, brass], adjective: brass}
    parts_of: {noun: piece}
    left_of: {symmetric: true}
    heaviest: {}
`

func TestDeclaredWordsComeFirstAndNamesFillTheRest(t *testing.T) {
	theory, diags := run(t, workshop+workshopWords)
	if len(diags) > 0 {
		t.Fatalf("want no diagnostic, got:\n%s", diags)
	}
	language := theory.Runtime.Language
	expectLines(t, describe(language.Words), `
Name=drives Shape=relation Doc=Turns. Verb=[drive act on act upon work on work upon] SubjectNoun=[driver] Because=train
Name=weight Shape=measure Noun=[weight] More=[heavy] Less=[light] Unit=[gram]
Name=finish Shape=attribute Noun=[finish]
Name=maker Shape=attribute Noun=[brand]
Name=finish.high_gloss Shape=value Adjective=[shiny]
Name=speeds_up Shape=change Change=[speed up] Determiner=[more no 2]
Name=joint Shape=link Verb=[join]
Name=kind Member=cog Shape=test Noun=[cog gear]
Name=kind Member=belt Shape=test Noun=[belt]
Name=kind Member=brass Shape=test Noun=[brass] Adjective=[brass]
Name=parts_of Shape=relation ObjectNoun=[piece]
Name=left_of Shape=relation Preposition=[left of to the left of on the left of] Symmetric=true
Name=leads Shape=part FromName=true StandsFor=cause
Name=hits Shape=effect FromName=true Verb=[hit]
Name=finish.matt Shape=value FromName=true Noun=[matt dull] Adjective=[matt dull]
`)
	got := fmt.Sprintf("%v %q %q %q %s", language.English, language.Setting, language.Filler,
		language.Irregular["drive"].Past, language.Unlisted)
	if want := `true ["machine" "gear box"] ["really"] "drove" spare`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, source := range []string{"lambda x: finish(x) == finish.matt and weight(x) > 1", "spare"} {
		if _, err := theory.Runtime.Signature.Parse(source); err != nil {
			t.Errorf("a field with words has no function: %v", err)
		}
	}
}

func TestWordsAddMentions(t *testing.T) {
	values := "{ADJ lambda name, x: maker(x) == name false } {Text lambda name: name false }"
	for more, want := range map[string]string{
		"":                 "[{NP entity true } " + values + "]",
		"  mentions: []\n": "[" + values + "]",
	} {
		theory := sound(t, workshop+workshopWords+more)
		mentions := theory.Runtime.Language.Mentions
		if fmt.Sprint(mentions) != want || len(theory.Mentions) != len(mentions) {
			t.Errorf("got %v with %d functions, want %s", mentions, len(theory.Mentions), want)
		}
	}
}

func TestAGivenProbabilityLetsQuestionsNameEntities(t *testing.T) {
	theory := sound(t, "predicates: {heads: {args: {x: entity}, probability: 0.5}}\n")
	if got := fmt.Sprint(theory.Runtime.Language.Mentions); got != "[{NP entity true }]" {
		t.Errorf("got %s", got)
	}
}

func TestWordsAreNoPartOfTheMeaning(t *testing.T) {
	before := sound(t, workshop).Runtime.Meaning
	after := sound(t, workshop+workshopWords).Runtime.Meaning
	if !maps.Equal(before, after) {
		t.Errorf("got %v, want %v", after, before)
	}
}

func TestATheoryWithNoWordsGetsThemFromItsNames(t *testing.T) {
	language := sound(t, workshop).Runtime.Language
	expectLines(t, describe(language.Words), `
Name=left_of Shape=relation FromName=true Preposition=[left of to the left of on the left of]
Name=drives Shape=relation Doc=Turns. FromName=true Verb=[drive]
Name=is_gear Shape=test FromName=true Noun=[gear] Adjective=[gear]
Name=parts_of Shape=relation FromName=true ObjectNoun=[part]
Name=speeds_up Shape=change FromName=true Change=[speed up]
Name=leads Shape=part FromName=true StandsFor=cause
Name=hits Shape=effect FromName=true Verb=[hit]
Name=heaviest Shape=topic FromName=true Noun=[heaviest]
`)
	if !language.English || len(language.Mentions) > 0 {
		t.Errorf("English is %v, with the mentions %v", language.English, language.Mentions)
	}
}

func TestATheoryMayUseTheGrammarsNamesForItsOwn(t *testing.T) {
	for _, source := range []string{
		"functions: {why: {returns: int, body: 1}, f: {returns: int, body: why + 1}}",
		"predicates: {defined: {args: {x: entity}}}",
		"environment: {facts: {any_of: {x: entity}}}",
		"switches: {all_of: Whether to.}",
		"types: {the_one: {x: entity}}",
		"types: {why: [a, b]}\nfunctions: {f: {returns: int, body: len(why)}}",
		"types: {state: [defined, open]}\nfunctions: {f: {returns: bool, body: defined in state}}\n" +
			"examples: [{environment: ., form: defined == open, expect: false}]",
		"language: {categories: {N: entity}}",
		"language: {categories: {S: bool}}",
	} {
		if sound(t, source).Runtime.Language.English {
			t.Errorf("the grammar would read questions about\n%s", source)
		}
	}
	asArgument := sound(t, "functions: {f: {args: {why: int}, returns: int, body: why + 1}}")
	if !asArgument.Runtime.Language.English {
		t.Error("an argument's name turned the grammar off")
	}
}

func TestAFieldsFunctionHidesNothingFromBodies(t *testing.T) {
	theory := sound(t, `
types: {colour: [red, blue]}
environment: {entity: {colour: colour}}
functions: {colours: {returns: int, body: len(colour)}}
language: {words: {colour: {attribute: hue}}}
`)
	isRed := func(w machine.Lexeme) bool { return w.Name == "colour.red" }
	if !slices.ContainsFunc(theory.Runtime.Language.Words, isRed) {
		t.Errorf("got %v", describe(theory.Runtime.Language.Words))
	}
}

func TestAValuesWordsMakeAFunctionOfItsField(t *testing.T) {
	theory := sound(t, `
types: {form: [cube, sphere]}
environment: {entity: {shape: form}}
language: {words: {sphere: {noun: ball}}}
`)
	expectLines(t, describe(theory.Runtime.Language.Words), `
Name=form.sphere Shape=value Noun=[ball]
Name=shape Shape=attribute FromName=true Noun=[shape]
Name=form.cube Shape=value FromName=true Noun=[cube] Adjective=[cube]
`)
}

func TestChangesThatHaveWordsAreRangedOver(t *testing.T) {
	theory, _ := run(t, workshop+workshopWords)
	for _, spelling := range []string{"event", "func[entity, event]"} {
		if theory.Domains[spelling] == nil {
			t.Errorf("%s has no domain", spelling)
		}
	}
}

func TestAWordsKindsFollowFromItsBody(t *testing.T) {
	theory := sound(t, `
environment:
  kinds: {shelf: {}, jar: {weight: float}, lid: {}}
predicates:
  holds: {args: {s: shelf, j: jar}}
functions:
  rests_on: {args: {x: entity, y: entity}, returns: bool, body: "holds(y, x) or lid(x) and jar(y)"}
  loose: {args: {x: entity}, returns: bool, body: "not shelf(x) and not any([rests_on(x, y) for y in entities])"}
  bare: {args: {x: entity}, returns: bool, body: "not any([holds(x, y) for y in entities])"}
  load:
    args: {x: entity}
    returns: optional(float)
    body: |
      if lid(x):
          return 0.0
      x.weight
`)
	want := map[string]string{
		"holds": "shelf|jar", "rests_on": "jar lid|shelf jar", "loose": "jar lid", "bare": "",
		"load": "jar lid", "lid": "lid",
	}
	for _, word := range theory.Runtime.Language.Words {
		if kinds, isTested := want[word.Name]; isTested && strings.Join(word.Kinds, "|") == kinds {
			delete(want, word.Name)
		}
	}
	if len(want) > 0 {
		t.Errorf("no word has the kinds %v", want)
	}
}
