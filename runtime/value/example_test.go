package value_test

import (
	"encoding/json"
	"fmt"

	"github.com/p3-lang/p3/runtime/value"
)

// Equal values are equal words, however they were built.
func ExampleHeap() {
	heap := value.NewHeap(nil)
	a := heap.Set(heap.Tuple(3, 1, 3))
	b := heap.Set(heap.Tuple(1, 3))
	fmt.Println(a == b, heap.Items(a))
	// Output: true [1 3]
}

func ExampleDatum() {
	answer := value.Datum{Sort: value.SortSet, Items: []value.Datum{
		{Sort: value.SortEntity, Text: "gate", ID: "g"},
		{Sort: value.SortEntity, Text: "pipe", ID: "p2", Namesake: true},
	}}
	encoded, _ := json.Marshal(answer)
	fmt.Println(answer)
	fmt.Println(answer.IDs())
	fmt.Println(string(encoded))
	// Output:
	// {gate, pipe #p2}
	// {g, p2}
	// ["gate","pipe"]
}

// A label is read as whatever it is compared with.
func ExampleDatum_Matches() {
	answer := value.Datum{Sort: value.SortNumber, Number: 8}
	for _, label := range []string{"8.0", "Eight", "nine"} {
		fmt.Println(label, answer.Matches(value.Datum{Sort: value.SortString, Text: label}))
	}
	// Output:
	// 8.0 true
	// Eight true
	// nine false
}
