package importer_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
)

func ExampleEachLine() {
	file := strings.NewReader("\ufeff# prices\r\ncup 3\r\n\r\njar\r\n")
	err := importer.EachLine("prices.txt", file, func(line importer.Line) error {
		name, price, found := strings.Cut(line.Text, " ")
		if !found {
			return line.Errorf("%q has no price", name)
		}
		fmt.Println(name, "costs", price)
		return nil
	})
	fmt.Println(err)
	// Output:
	// cup costs 3
	// prices.txt:4: "jar" has no price
}

// A reader takes all the fields that it needs, and asks once, at the end, whether any was wrong.
func ExampleParseJSON() {
	root := importer.ParseJSON(importer.Line{File: "cup.json", Number: 1, Text: `{"name": "cup", "price": "low"}`})
	fields := root.Pick("name", "price")
	name, price := fields[0].Text(), fields[1].Number()
	fmt.Println(name, price)
	fmt.Println(root.Err())
	// Output:
	// cup 0
	// cup.json:1:26: price: expected a finite number, found "low"
}

func ExampleParseSExpr() {
	e, err := importer.ParseSExpr("(on cup (top shelf))")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Head(), e.Items[1].Atom, e.Items[2].Head())
	// Output: on cup top
}

func ExampleTokens() {
	tokens := importer.Tokens("Two BOXES of berries!")
	fmt.Println(tokens)
	fmt.Println(importer.Singulars(tokens))
	// Output:
	// [two boxes of berries]
	// [two box of berry]
}

func ExampleKey() {
	fmt.Println(importer.Key(" Tea  Cup") == importer.Key("tea cup"))
	// Output: true
}
