package world

import (
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/value"
)

// Name returns an entity's name.
func (e *Env) Name(entity int) string { return e.Heap.Text(e.Names[entity]) }

// Called lists the entities with this name, in any letter case. Failing that,
// it lists those with this alias or id.
func (e *Env) Called(name string) []value.Word { return e.byName()[text.Key(name)] }

// HasNamesake reports whether another entity has this one's name.
func (e *Env) HasNamesake(entity int) bool { return e.namesakes()[entity] }

func (e *Env) findNamesakes() []bool {
	shared := make([]bool, len(e.Names))
	for i := range shared {
		shared[i] = len(e.Called(e.Name(i))) > 1
	}
	return shared
}

// indexNames makes the table behind Called.
func (e *Env) indexNames() map[string][]value.Word {
	byName := map[string][]value.Word{}
	byAlias := map[string][]value.Word{}
	for _, entity := range e.Heap.Items(e.Entities) {
		key := text.Key(e.Name(int(entity)))
		byName[key] = append(byName[key], entity)
		for _, alias := range append([]string{e.IDs[entity]}, e.Aliases[entity]...) {
			key := text.Key(alias)
			listed := byAlias[key]
			// Two of an entity's aliases may have one key.
			if len(listed) == 0 || listed[len(listed)-1] != entity {
				byAlias[key] = append(listed, entity)
			}
		}
	}
	for key, entities := range byAlias {
		if byName[key] == nil {
			byName[key] = entities
		}
	}
	return byName
}
