package limit_test

import (
	"fmt"

	"github.com/p3-lang/p3/runtime/limit"
)

func ExampleLimit_Check() {
	rows := &limit.Limit{Variable: "MAX_ROWS", What: "rows in a table", Max: 100}
	fmt.Println(rows.Check(100))

	err := fmt.Errorf("big.csv: %w", rows.Check(101))
	fmt.Println(err)
	fmt.Println(limit.Exceeded(err))
	// Output:
	// <nil>
	// big.csv: more than 100 rows in a table (set MAX_ROWS to raise the limit)
	// true
}
