package reference

// This file makes the choices of an execution, and lists every execution of a form.

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// ErrTooLarge is returned for a form with too many executions to list.
var ErrTooLarge = errors.New("too many executions")

var errFault = errors.New("an execution faults")

// errWeighsReads is for a mode in which it matters what is read. Two ways to a fixed point need not read the same.
var errWeighsReads = errors.New("a fixed point has no one weight in this mode")

const (
	maxExecutions = 3000
	// tolerance is how far apart two log weights may be and still agree.
	tolerance = 1e-9
)

// distribution is each denotation's log weight, by its spelling.
type distribution map[string]float64

// add gives a denotation the weight of one more execution.
func (d distribution) add(denotation string, score float64) {
	if old, ok := d[denotation]; ok {
		score = floats.LogSumExp([]float64{old, score})
	}
	d[denotation] = score
}

// near reports whether both have the same denotations, with weights that agree.
func (d distribution) near(other distribution) bool {
	return maps.EqualFunc(d, other, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

// enumerate sums over every execution. Each first decides the instances with the keys in upFront, read or not.
func (in *interpreter) enumerate(form *logic.Typed, upFront []string) (distribution, error) {
	found := distribution{}
	in.script = nil
	for range maxExecutions {
		err := in.execute(form, upFront, found)
		if in.iterated && !in.isOff("global") {
			return nil, errWeighsReads
		}
		if err != nil {
			return nil, err
		}
		more := in.advanceScript()
		if !more {
			return found, nil
		}
	}
	return nil, ErrTooLarge
}

// advanceScript takes the next branch at the latest choice that has one left, and reports whether any has.
func (in *interpreter) advanceScript() bool {
	for i, width := range slices.Backward(in.widths) {
		if in.script[i]+1 < width {
			in.script[i]++
			in.script = in.script[:i+1]
			return true
		}
	}
	return false
}

// execute runs the execution that the script describes, and adds it to found unless it fails.
func (in *interpreter) execute(form *logic.Typed, upFront []string, found distribution) (err error) {
	in.execution = execution{
		decided:   map[string]instance{},
		meant:     map[string]val{},
		iterating: map[*ir.Func]*guesses{},
		open:      map[string]bool{},
	}
	defer func() {
		ended := recover()
		switch ended.(type) {
		case nil, failure:
		case noAnswer:
			found.add(in.describe(val{none: true}, form.Type).String(), in.score+in.globalScore())
		case fault:
			err = errFault
		default:
			panic(ended)
		}
	}()
	for _, key := range upFront {
		in.decide(key)
	}
	result := in.term(form, nil)
	found.add(in.describe(result, form.Type).String(), in.score+in.globalScore())
	return nil
}

// branch returns which of n branches to take. Past the script's end it takes the first, and with none it fails.
func (in *interpreter) branch(n int) int {
	if n == 0 {
		panic(failure{})
	}
	choice := len(in.widths)
	if choice == len(in.script) {
		in.script = append(in.script, 0)
	}
	in.widths = append(in.widths, n)
	return in.script[choice]
}

// choose picks one of options. They share a weight of one, unless scores are raw.
func (in *interpreter) choose(options []val) val {
	chosen := options[in.branch(len(options))]
	if !in.mode.Raw {
		in.score -= math.Log(float64(len(options)))
	}
	return chosen
}

// read returns the value of a predicate's instance, which is chosen once in an execution.
func (in *interpreter) read(predicate int, args []val) val {
	if guard := in.Guards[predicate]; guard != nil && !in.call(guard, args[len(args)-len(guard.Params):]).holds() {
		return val{none: !in.env.Schema.Predicates[predicate].Result.Is(logic.KindBool)}
	}
	key := fmt.Sprint(predicate, args)
	if _, ok := in.touched[key]; !ok {
		in.touched[key] = in.newInstance(predicate, args)
	}
	if _, ok := in.decided[key]; !ok {
		in.decide(key)
	}
	own := in.decided[key]
	if own.classes != nil {
		return own.classes[own.value]
	}
	return num(own.value)
}

// decide chooses the value of an instance that has been touched.
func (in *interpreter) decide(key string) {
	own := in.touched[key]
	own.value = in.branch(len(own.scores))
	if math.IsInf(own.scores[own.value], -1) {
		panic(failure{}) // its probability is given as zero
	}
	in.decided[key] = own
	in.score += own.scores[own.value]
}

// named is entity(name). Among several with that name, one is chosen once in an execution.
func (in *interpreter) named(name string) val {
	if entity, ok := in.meant[name]; ok {
		return entity
	}
	var namesakes []val
	for x := range in.env.IDs {
		if importer.Key(in.env.Name(x)) == importer.Key(name) {
			namesakes = append(namesakes, num(x))
		}
	}
	in.meant[name] = in.choose(namesakes)
	return in.meant[name]
}
