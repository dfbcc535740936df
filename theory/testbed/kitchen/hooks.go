// Package kitchen has the Go functions of the test theory kitchen.
package kitchen

import (
	"unicode/utf8"

	generated "github.com/p3-lang/p3/generated/testbed/kitchen"
)

// Hooks implements generated.Hooks.
type Hooks struct{}

// Letters counts a name's characters.
func (Hooks) Letters(name string) int { return utf8.RuneCountInString(name) }

// Hottest returns the first thing that is hot.
func (Hooks) Hottest(readings []generated.Reading, fallback *string) *string {
	for _, r := range readings {
		if r.Heat == generated.HeatHot {
			return &r.Who
		}
	}
	return fallback
}
