// Package limit holds the process-wide caps on input size and work.
//
// Each cap is far above real use, and is there so that a hostile or mistaken input fails with a message and does
// not exhaust the machine. An environment variable, read once as the process starts, raises it. A [Limit] is also
// the error for passing it, so that every refusal names its variable, and [Exceeded] can tell it from a fault.
package limit

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

// Limit is one cap.
type Limit struct {
	// Variable is the environment variable that sets Max.
	Variable string
	// What names the things that are counted, in the plural.
	What string
	// Max is the most that is allowed. A program may set it before it starts any work.
	Max int
}

// invalid has an error for each variable that could not be read. They are read too early to report it.
var invalid []error

// The limits, with their defaults.
var (
	Words     = define("P3_MAX_WORDS", "words in a question or option", 200)
	Options   = define("P3_MAX_OPTIONS", "options in a question", 100)
	Entities  = define("P3_MAX_ENTITIES", "entities in an environment", 20_000)
	Links     = define("P3_MAX_LINKS", "links in an environment that is read from a list, table or drawing", 100_000)
	Nesting   = define("P3_MAX_NESTING", "levels of nesting", 200)
	Recursion = define("P3_MAX_RECURSION", "nested calls", 2_000)
	Steps     = define("P3_MAX_STEPS", "execution steps for one question", 10_000_000)
	States    = define("P3_MAX_STATES", "search states for one question", 1_200_000)
	Instances = define("P3_MAX_INSTANCES", "predicate instances read for one question", 300_000)
	Items     = define("P3_MAX_ITEMS", "items in the large denotations of one question", 400_000)
	Pixels    = define("P3_MAX_PIXELS", "pixels in a picture", 25_000_000)
	FileBytes = define("P3_MAX_FILE_BYTES", "bytes in a file that is read whole", 256<<20)
	LineBytes = define("P3_MAX_LINE_BYTES", "bytes in a line", 64<<20)
	YAMLBytes = define("P3_MAX_YAML_BYTES", "bytes in a theory file", 4<<20)
	YAMLNodes = define("P3_MAX_YAML_NODES", "YAML nodes after aliases are expanded", 500_000)
)

func define(variable, what string, fallback int) *Limit {
	l := &Limit{Variable: variable, What: what, Max: fallback}
	setting := os.Getenv(variable)
	if setting == "" {
		return l
	}
	n, err := strconv.Atoi(setting)
	if err != nil || n <= 0 {
		invalid = append(invalid, fmt.Errorf("%s=%q is not a positive whole number", variable, setting))
		return l
	}
	l.Max = n
	return l
}

// Misconfigured reports the environment variables that could not be read.
func Misconfigured() error { return errors.Join(invalid...) }

// Check returns the limit as an error if n is past it.
func (l *Limit) Check(n int) error {
	if n > l.Max {
		return l
	}
	return nil
}

// Error says that the limit was passed, and how to raise it.
func (l *Limit) Error() string {
	return fmt.Sprintf("more than %d %s (set %s to raise the limit)", l.Max, l.What, l.Variable)
}

// Exceeded reports whether err comes from a limit.
func Exceeded(err error) bool {
	var l *Limit
	return errors.As(err, &l)
}
