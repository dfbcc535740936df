package logic_test

import (
	"fmt"

	"github.com/p3-lang/p3/runtime/logic"
)

// shapes stands for the signature that a generated package has in Theory().Signature.
var shapes = logic.NewSignature([]*logic.Const{
	{Name: "red", Type: logic.Func(logic.Entity, logic.Bool), Arity: 1, Entry: 1},
	{Name: "round", Type: logic.Func(logic.Entity, logic.Bool), Arity: 1, Entry: 2},
}, nil)

// Forms that differ only in their variables' names or their operands' order are one term.
func ExampleSignature_Parse() {
	a, _ := shapes.Parse("lambda thing: round(thing) and red(thing)")
	b, _ := shapes.Parse("lambda y: red(y) and round(y)")
	fmt.Println(a)
	fmt.Println(a.Equal(b))

	_, err := shapes.Parse("count(ronud)")
	fmt.Println(err)
	// Output:
	// lambda x: red(x) and round(x)
	// true
	// column 7: unknown name "ronud" (did you mean "round"?)
}

func ExampleSignature_Check() {
	for _, source := range []string{"red", "count(red) / 2", "red(3)"} {
		form, _ := shapes.Parse(source)
		typed, err := shapes.Check(form)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(typed.Type)
	}
	// Output:
	// set[entity]
	// float
	// type mismatch at 3: expected entity, found int
}

func ExampleApply() {
	not, _ := shapes.Parse("lambda f, x: not f(x)")
	red, _ := shapes.Parse("red")
	fmt.Println(logic.Apply(not, red))
	// Output: lambda x: not red(x)
}

func ExampleUnify() {
	elem := logic.Unknown()
	fmt.Println(logic.Unify(logic.List(elem), logic.List(logic.Int)), elem)
	fmt.Println(logic.Unify(elem, logic.String))
	// Output:
	// true int
	// false
}
