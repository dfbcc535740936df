package data_test

import (
	"fmt"
	"log"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/data"
)

func ExampleLoad() {
	set, err := data.Load(scene.Theory(), "testdata/v1")
	if err != nil {
		log.Fatal(err)
	}
	for _, q := range set.Questions {
		if q.Answer != nil {
			fmt.Printf("%s: %s\n", q.Text, q.Options[*q.Answer])
		} else {
			fmt.Printf("%s, in %s: %s\n", q.Text, q.Env.ID, q.Denotation)
		}
	}
	// Output:
	// the bowl, in shelf: [a]
	// Which is round?: a bowl
}

// An importer fills in a Draft. Set checks it against the theory, and Write would save it.
func ExampleDraft() {
	env, err := scene.Environment{ID: "shelf", Entities: []scene.Entity{{Name: "cup"}}}.Build()
	if err != nil {
		log.Fatal(err)
	}
	var draft data.Draft
	if err := draft.AddEnvironment(env); err != nil {
		log.Fatal(err)
	}
	if err := draft.AddQuestion(data.Record{ID: "q1", Environment: new("shelv"), Text: "the cup"}); err != nil {
		log.Fatal(err)
	}
	_, err = draft.Set(scene.Theory())
	fmt.Println(err)
	// Output:
	// imported questions.jsonl:1:26: unknown environment "shelv" (did you mean "shelf"?)
}
