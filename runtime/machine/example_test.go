package machine_test

import (
	"fmt"

	"github.com/p3-lang/p3/generated/scene"
	"github.com/p3-lang/p3/runtime/machine"
)

// A generated package describes its theory.
func ExampleTheory() {
	theory := scene.Theory()
	for i, predicate := range theory.Predicates {
		for _, feature := range predicate.Features {
			fmt.Println(theory.Schema.Predicates[i].Name, feature.Name)
		}
	}
	fmt.Println(theory.CheckSwitch("relation.sane"))
	// Output:
	// category input
	// category bias
	// relation input
	// relation bias
	// relation same
	// there is no feature "relation.sane" to go without (did you mean "relation.same"?)
}

func ExampleFact() {
	fact := machine.Fact{Predicate: "eats", Args: []string{"hawk", "mouse"}, Value: "true"}
	fmt.Println(fact.Call())
	// Output: eats(hawk, mouse)
}
