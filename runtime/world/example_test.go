package world_test

import (
	"fmt"
	"log"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// A compiled theory has its schema in its field Schema.
var shelves = &world.Schema{
	Entity: []logic.Field{{Name: "height", Type: logic.Int}},
	Pair:   []logic.Field{{Name: "gap", Type: logic.Int}},
	Facts: []world.Relation{{
		Name: "on",
		Args: []logic.Field{{Name: "upper", Type: logic.Entity}, {Name: "lower", Type: logic.Entity}},
	}},
}

func ExampleSchema_Parse() {
	env, err := shelves.Parse("shelf.json", `{
		"entities": [{"name": "cup", "aliases": ["beaker"], "height": 9}, {"name": "tray", "height": 2}],
		"facts": {"on": [["cup", "tray"]]}
	}`)
	if err != nil {
		log.Fatal(err)
	}
	const height, on = 0, 0 // their places in the schema
	cup, tray := env.Called("Beaker")[0], env.Called("tray")[0]
	fmt.Println(env.Name(int(cup)), env.Attributes[height][cup])
	fmt.Println(env.Holds(on, cup, tray), env.Holds(on, tray, cup))

	_, err = shelves.Parse("shelf.json", `{"entities": [{"name": "cup", "heigth": 9}]}`)
	fmt.Println(err)
	// Output:
	// cup 9
	// true false
	// shelf.json:1:41: unknown field "heigth" (did you mean "height"?); the fields here are: id, name, aliases, height
}
