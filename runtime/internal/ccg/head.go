package ccg

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// head is what the features of a larger parse can see of a smaller one.
type head struct {
	predicate *weights.Name // the form of the head word's entry
	word      int32         // the head word's position
	awaited   int32         // the list of arguments still due, as an index in argumentLists.links
}

// argumentLists holds linked lists of the arguments that words have yet to receive. A list that is
// made twice in the same way has one index, so that heads compare with == and their parses pack.
type argumentLists struct {
	links []awaitedArgument // index 0 is the empty list
	// made has the list for each of keys.
	keys value.Table
	made []int32
}

// awaitedArgument is the first link of a list.
type awaitedArgument struct {
	*slot
	word       int32 // the position of the word that waits
	next       int32
	passesHead bool // after a composition, it may differ from the slot's
}

func (l *argumentLists) reset() {
	l.links = append(l.links[:0], awaitedArgument{})
	l.keys.Reset()
	l.made = l.made[:0]
}

func (l *argumentLists) link(first awaitedArgument) (list int32) {
	l.links = append(l.links, first)
	return int32(len(l.links) - 1)
}

// listArguments makes the list of all the arguments of a word with this sense.
func (l *argumentLists) listArguments(s *Sense, word int32) (list int32) {
	for i := range slices.Backward(s.slots) {
		slot := &s.slots[i]
		list = l.link(awaitedArgument{slot: slot, word: word, next: list, passesHead: slot.passesHead})
	}
	return list
}

// afterRule returns the list of a word to which a unary rule has given its sense.
func (l *argumentLists) afterRule(rule int32, s *Sense, word int32) int32 {
	list, isNew := l.lookUp(^rule, word) // negative, unlike the key of any composition
	if isNew {
		*list = l.listArguments(s, word)
	}
	return *list
}

// afterComposition returns the list of two parses composed: the inner one's first argument takes
// the place of the outer one's.
func (l *argumentLists) afterComposition(outer, inner int32) int32 {
	list, isNew := l.lookUp(outer, inner)
	if isNew {
		filled := l.links[outer]
		first := l.links[inner]
		first.next = filled.next
		first.passesHead = first.passesHead && filled.passesHead
		*list = l.link(first)
	}
	return *list
}

// lookUp returns where the list for a key is kept, and whether the caller must now make it.
func (l *argumentLists) lookUp(a, b int32) (list *int32, isNew bool) {
	i, isNew := l.keys.Intern([]value.Word{value.Word(a), value.Word(b)})
	if isNew {
		l.made = append(l.made, 0)
	}
	return &l.made[i], isNew
}
