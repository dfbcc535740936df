package reference

// This file compares generated code with the interpreter.

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/runtime/world"
)

// Case is a form to run with random weights.
type Case struct {
	// Checked and Generated are one theory, before and after it is compiled.
	Checked   *ir.Theory
	Generated *machine.Theory
	Env       *world.Env
	Form      string
	// Seed picks the weights, and Scale is their standard deviation.
	Seed  uint64
	Scale float64
	// Record, if set, has decision diagrams and sampling compared too.
	Record *Record
}

// modes lists the ways of scoring that are compared.
var modes = []theorytest.Mode{
	{Without: []string{"global"}},
	{},
	{Raw: true},
	{Raw: true, EagerBodies: true},
}

// Agree checks generated code against brute force, to 1e-9: in both scoring
// modes, with and without global features, and with and without merging. In the
// default mode with no global features, it also checks the sum over whole worlds.
// It returns ErrTooLarge if brute force gives up.
func (c Case) Agree() error {
	signature := c.Checked.Runtime.Signature
	parsed, err := signature.Parse(c.Form)
	if err != nil {
		return err
	}
	form, err := signature.Check(parsed)
	if err != nil {
		return err
	}
	for _, mode := range modes {
		err := c.agreeIn(mode, form)
		if errors.Is(err, ErrTooLarge) && mode.EagerBodies {
			continue // it has the most executions by far, and the other modes have agreed
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// agreeIn compares in one mode. If one side faults, so must the other.
func (c Case) agreeIn(mode theorytest.Mode, form *logic.Typed) error {
	in := &interpreter{
		Theory:  c.Checked,
		env:     c.Env,
		mode:    mode,
		trial:   theorytest.NewTrial(c.Generated, c.Env, mode),
		seed:    c.Seed,
		scale:   c.Scale,
		touched: map[string]instance{},
	}
	// The interpreter goes first, since it sets the trial's weights as it meets the features.
	want, wantErr := in.enumerate(form, nil)
	if errors.Is(wantErr, ErrTooLarge) {
		return wantErr
	}
	if errors.Is(wantErr, errWeighsReads) {
		return nil
	}
	if in.isOff("global") && wantErr == nil && !in.iterated {
		// The instances are independent, so to decide those that an execution skips must change nothing.
		worlds, err := in.enumerate(form, slices.Sorted(maps.Keys(in.touched)))
		if err == nil && !want.near(worlds) {
			return fmt.Errorf("%s: executions give %v, but whole worlds %v", c.Form, want, worlds)
		}
	}
	for _, merge := range []bool{false, true} {
		got, err := in.trial.Enumerate(c.Form, merge)
		if (err != nil) != (wantErr != nil) || !want.near(got) {
			return fmt.Errorf("%s (%+v, merge %t):\nreference %s\ngenerated %s",
				c.Form, mode, merge, fmt.Sprint(want, wantErr), fmt.Sprint(got, err))
		}
	}
	if c.Record == nil || mode.Raw {
		return nil
	}
	return c.agreeWithEngines(in, form, want, wantErr)
}

// Agree runs the forms on the theory at path and on its generated package, and counts those that were small enough.
func (r Random) Agree(path string, generated *machine.Theory, seed uint64, record *Record) (compared int, err error) {
	checked, diags, err := gen.Check(path)
	if checked == nil {
		return 0, errors.Join(err, errors.New(diags.String()))
	}
	env, err := generated.Schema.Parse("random", r.Environment)
	if err != nil {
		return 0, err
	}
	for _, form := range r.Forms {
		c := Case{Checked: checked, Generated: generated, Env: env, Form: form, Seed: seed, Scale: 1, Record: record}
		err := c.Agree()
		if errors.Is(err, ErrTooLarge) {
			continue
		}
		compared++
		if err != nil {
			return compared, err
		}
	}
	return compared, nil
}
