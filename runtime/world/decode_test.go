package world_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// Two entities are called cup, and a third has that as an alias.
const twoCups = `"entities": [{"id": "a", "name": "cup", "height": 1}, {"id": "b", "name": "Cup", "height": 2},
	{"name": "jar", "aliases": ["cup", "pot", "Pot"], "height": 3}]`

func TestANameComesBeforeAnAlias(t *testing.T) {
	env := testbed.Must(shelves.Parse("e", "{"+twoCups+"}"))
	for name, want := range map[string][]value.Word{"CUP": {0, 1}, "pot": {2}, "b": {1}, "lid": nil} {
		if !slices.Equal(env.Called(name), want) {
			t.Errorf("%s names %v, want %v", name, env.Called(name), want)
		}
	}
	if !env.HasNamesake(0) || env.HasNamesake(2) {
		t.Error("only the cups share a name")
	}
}

func TestAPairThatIsNotGivenIsBlank(t *testing.T) {
	const pairs = `"pairs": [{"from": "a", "to": "b", "gap": 4}, {"from": "a", "to": "pot"}]`
	env := testbed.Must(shelves.Parse("e", "{"+twoCups+","+pairs+"}"))
	gaps := slices.Concat(env.Pair(0, 1), env.Pair(0, 2), env.Pair(1, 0))
	if !slices.Equal(gaps, []value.Word{4, 0, 0}) {
		t.Errorf("the gaps are %v", gaps)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for members, want := range map[string]string{
		`"id": "e"`:                 "entities",
		`"entities": [{"id": "a"}]`: "height",
		`"entities": [{"id": "a", "height": 1}, {"name": "a"}]`:                         `two entities have the id "a"`,
		twoCups + `, "facts": {"on": [["cup", "jar"]]}`:                                 `2 entities are called "cup"`,
		twoCups + `, "facts": {"on": [["a", "lid"]]}`:                                   `unknown entity "lid"`,
		twoCups + `, "facts": {"on": [["a"]]}`:                                          "a list of 2 values",
		twoCups + `, "pairs": [{"from": "a", "to": "jar"}, {"from": "a", "to": "pot"}]`: "listed twice",
	} {
		_, err := shelves.Parse("e", "{"+members+"}")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", members, err, want)
		}
	}
}

func TestWithoutKeepsNumbersAndNewNames(t *testing.T) {
	schema := &world.Schema{Entity: []logic.Field{{Name: "hidden", Type: logic.Bool}}}
	const entities = `{"entities": [{"name": "a", "hidden": true}, {"name": "b", "hidden": false}]}`
	env := testbed.Must(schema.Parse("e", entities))
	fewer := testbed.Must(env.Renamed(func(name string) string { return name + "2" })).Without(0)
	kept := fewer.Heap.Items(fewer.Entities)
	if !slices.Equal(kept, []value.Word{1}) || fewer.Name(1) != "b2" || fewer.Called("a2") != nil {
		t.Errorf("kept %v, and the second is called %s", kept, fewer.Name(1))
	}
}
