package reference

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
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/runtime/world"
)

type interpreter struct {
	*ir.Theory
	env   *world.Env
	mode  theorytest.Mode
	trial *theorytest.Trial
	eager bool
	seed  uint64
	scale float64

	// script holds the branch to take at each choice, and widths how many there were.
	script, widths []int
	decided        map[string]instance
	touched        map[string]instance
	score          float64

	firing      int
	firingGroup string
	fired       float64
}

func (in *interpreter) branch(n int) int {
	if n == 0 {
		panic(failure{})
	}
	if len(in.widths) == len(in.script) {
		in.script = append(in.script, 0)
	}
	in.widths = append(in.widths, n)
	return in.script[len(in.widths)-1]
}

func (in *interpreter) uniform(n int) int {
	if n > 0 && !in.eager {
		in.score -= math.Log(float64(n))
	}
	return in.branch(n)
}

func (in *interpreter) choose(items []val) val { return items[in.uniform(len(items))] }

func (in *interpreter) read(predicate int, args []val) val {
	key := fmt.Sprint(predicate, args)
	if _, known := in.decided[key]; !known {
		if _, scored := in.touched[key]; !scored {
			in.touched[key] = in.instanceOf(predicate, args)
		}
		in.assume(key)
	}
	return num(in.decided[key].value)
}

func (in *interpreter) assume(key string) {
	own := in.touched[key]
	own.value = in.branch(len(own.scores))
	in.decided[key], in.score = own, in.score+own.scores[own.value]
}

func (in *interpreter) named(name string) val {
	called := slices.DeleteFunc(upTo(len(in.env.IDs)).items, func(x val) bool { return importer.Key(in.env.Name(int(x.number))) != importer.Key(name) })
	if _, known := in.decided[name]; !known {
		in.decided[name] = instance{value: in.uniform(len(called))}
	}
	return called[in.decided[name].value]
}

// distribution is each denotation's log weight.
type distribution map[string]float64

func (d distribution) add(denotation string, score float64) {
	if old, seen := d[denotation]; seen {
		score = floats.LogSumExp([]float64{old, score})
	}
	d[denotation] = score
}

// ErrTooLarge is returned for a form with too many executions to list.
var ErrTooLarge = errors.New("too many executions")

var errFault = errors.New("an execution faults")

const maxExecutions = 3000

// enumerate lists every execution. It first decides the instances in world, whether or not they are read.
func (in *interpreter) enumerate(form *logic.Typed, world []string) (distribution, error) {
	found := distribution{}
	in.script = nil
	for range maxExecutions {
		if err := in.execute(form, world, found); err != nil {
			return nil, err
		}
		last := len(in.widths) - 1
		for last >= 0 && in.script[last]+1 == in.widths[last] {
			last--
		}
		if last < 0 {
			return found, nil
		}
		in.script = append(in.script[:last], in.script[last]+1)
	}
	return nil, ErrTooLarge
}

func (in *interpreter) execute(form *logic.Typed, world []string, found distribution) (err error) {
	in.widths, in.decided, in.score = nil, map[string]instance{}, 0
	defer func() {
		switch r := recover().(type) {
		case nil, failure:
		case fault:
			err = errFault
		default:
			panic(r)
		}
	}()
	for _, key := range world {
		in.assume(key)
	}
	if form.Op == logic.OpPresent {
		form = form.Args[0]
	}
	result := in.term(form, nil)
	found.add(in.describe(result, form.Type).String(), in.score+in.globalScore())
	return nil
}

// Case is a form to run with random weights.
type Case struct {
	Checked   *ir.Theory
	Generated *machine.Theory
	Env       *world.Env
	Form      string
	Seed      uint64
	// Scale is the weights' standard deviation.
	Scale float64
}

// Agree checks generated code against brute force, to 1e-9: in both scoring
// modes, with and without global features, and with and without merging. In the
// default mode with no global features, it also checks the sum over whole worlds.
func (c Case) Agree() error {
	parsed, err := c.Checked.Runtime.Signature.Parse(c.Form)
	if err != nil {
		return err
	}
	form, err := c.Checked.Runtime.Signature.Check(parsed)
	if err != nil {
		return err
	}
	for _, mode := range []theorytest.Mode{{Without: []string{"global"}}, {}, {Raw: true}, {Raw: true, EagerBodies: true}} {
		trial := theorytest.NewTrial(c.Generated, c.Env, mode)
		in := &interpreter{Theory: c.Checked, env: c.Env, mode: mode, trial: trial, eager: mode.Raw, seed: c.Seed, scale: c.Scale, touched: map[string]instance{}}
		want, wantErr := in.enumerate(form, nil)
		if errors.Is(wantErr, ErrTooLarge) && mode.EagerBodies {
			continue // it has the most executions by far, and the other modes have agreed
		}
		if errors.Is(wantErr, ErrTooLarge) {
			return wantErr
		}
		if mode.Without != nil && wantErr == nil {
			if worlds, err := in.enumerate(form, slices.Sorted(maps.Keys(in.touched))); err == nil && !want.near(worlds) {
				return fmt.Errorf("%s: executions give %v, but whole worlds %v", c.Form, want, worlds)
			}
		}
		for _, merge := range []bool{false, true} {
			got, err := trial.Enumerate(c.Form, merge)
			if (err != nil) != (wantErr != nil) || !want.near(got) {
				return fmt.Errorf("%s (%+v, merge %t):\nreference %s\ngenerated %s",
					c.Form, mode, merge, fmt.Sprint(want, wantErr), fmt.Sprint(got, err))
			}
		}
	}
	return nil
}

func (d distribution) near(other distribution) bool {
	return maps.EqualFunc(d, other, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9 })
}
