// Package machine is the surface that generated code calls.
//
// A program needs only Theory, Source and Fact from it. The rest is for the compiler's output, and changes
// with the compiler: after an upgrade, run go generate.
package machine

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/world"
)

// RunGoGenerateIfThisIsUndefined3 is named by generated code. Its number goes up when this package changes
// in a way that old output cannot survive.
const RunGoGenerateIfThisIsUndefined3 = true

// These are what generated code runs on.
type (
	// Machine holds the stack, the values and the instances of one question.
	Machine = vm.Machine
	// Code is what generated code implements.
	Code = vm.Code
	// Word is any value.
	Word = vm.Word
	// Loop is a loop that a state lies in.
	Loop = vm.Loop
	// Weights are a predicate's, by constant offsets.
	Weights = vm.Weights
	// Slopes gathers the gradient of an instance's score.
	Slopes = vm.Slopes
	// Key is one key of a keyed feature.
	Key = vm.Key
	// Decision is a choice that may change global features.
	Decision = vm.Decision
)

// Memo holds a function's result for each entity, during one question.
type Memo[T any] = vm.Memo[T]

// Cache holds the values of a predicate's features, for as long as their environment lives.
type Cache[T any] = vm.Cache[T]

const (
	// StateHalt lies under the outermost call.
	StateHalt = vm.StateHalt
	// SiteForm is the site of a fault in the logical form itself.
	SiteForm = vm.SiteForm
	// NoWeight is the offset of a weight that is always zero.
	NoWeight = vm.NoWeight
	// Calibration names the feature that every pick-one predicate has.
	Calibration = vm.Calibration
	// IsReal names the test that an entity has some class.
	IsReal = vm.IsReal
	// AsFirst is the position of a predicate's first argument.
	AsFirst = vm.AsFirst
	// AsSecond is that of its second.
	AsSecond = vm.AsSecond
)

// Bind returns the typed form of the machine's environment, which read makes only once.
func Bind[T any](m *Machine, read func(*world.Env) *T) *T { return vm.Bind(m, read) }

// Bin counts the bins below the one that holds x.
func Bin(edges []float64, x float64) int { return vm.Bin(edges, x) }
