package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/model"
)

// View writes an environment's entities, its facts, and how its file was read.
func (t Terminal) View(view *model.View) {
	t.Line("Entities (%d)", len(view.Entities))
	for _, entity := range view.Entities {
		t.Line("  %s", describe(entity))
	}
	if len(view.Facts) > 0 {
		t.Heading("Facts")
	}
	names := labelNames(view)
	for _, fact := range view.Facts {
		fact.Args = slices.Clone(fact.Args)
		for i, id := range fact.Args {
			fact.Args[i] = cmp.Or(names[id], id)
		}
		call := fact.Call()
		if fact.Value != "true" {
			call += " = " + fact.Value
		}
		t.Line("  %6s  %s", percent(fact.Probability), call)
	}
	if len(view.Notes) > 0 {
		t.Heading("How the environment was read")
	}
	for _, note := range view.Notes {
		t.Line("  %s", note)
	}
}

// labelNames gives, by id, the name of each entity of a picture, where ids mean nothing to the user.
// Namesakes have their ids too.
func labelNames(view *model.View) map[string]string {
	if view.Picture == nil {
		return nil
	}
	uses := map[string]int{}
	for _, entity := range view.Entities {
		uses[entity.Name]++
	}
	names := map[string]string{}
	for _, entity := range view.Entities {
		names[entity.ID] = entity.Name
		if uses[entity.Name] > 1 {
			names[entity.ID] += " [" + entity.ID + "]"
		}
	}
	return names
}

// describe gives an entity's id, its name if that differs, and its box.
func describe(entity model.ViewedEntity) string {
	line := entity.ID
	if entity.ID != entity.Name {
		line += "  " + entity.Name
	}
	if box := entity.Box; len(box) == 4 {
		line += fmt.Sprintf("  from (%s, %s) to (%s, %s)", box[0], box[1], box[2], box[3])
	}
	return line
}
