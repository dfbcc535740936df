package program

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// An evaluator that tables calls does best if a term's states hold nothing but the variables that the term uses.
// Otherwise, in count(lambda x: exists(...)), it would go through the inner loop again for each count so far.

// worthParting reports whether a term may stop more than once, and can be a function of its own.
func (c *compiler) worthParting(n *logic.Typed) bool {
	reads := func(n *logic.Typed) bool { return n.Type.Kind != logic.KindFunc && c.effect(n)&logic.Reads != 0 }
	switch {
	case !reads(n):
		return false
	case n.Op == logic.OpFilter:
		return true
	case n.Op != logic.OpTerm:
		return false
	case isLoop(n):
		return true
	}
	// An outermost term may abandon the whole form, which it could not do from within a call.
	return !c.outermost() && slices.ContainsFunc(n.Args, reads)
}

// isLoop reports whether a term is compiled to one loop and nothing else.
func isLoop(n *logic.Typed) bool {
	constant := n.Term.Const
	filtered := len(n.Args) == 1 && n.Args[0].Op == logic.OpFilter
	return constant == logic.Forall || filtered && (constant == logic.Exists || constant == logic.Count)
}

// part pushes the value of n, by calling a function of its free variables.
func (c *compiler) part(n *logic.Typed) {
	free := n.Term.Free()
	entry := c.function(free, 0, func() {
		if n.Op == logic.OpTerm && n.Term.Const == logic.Count && isLoop(n) {
			c.count = len(free) + 2 // above the loop's domain and counter
			c.code[len(c.code)-1].w = value.True
		}
		c.compute(n)
	})
	c.suspend(opCall, len(free), entry)
}

// worthFusing reports whether a call's first argument is an uncertain filter that the function can apply itself.
func (c *compiler) worthFusing(call *logic.Typed) bool {
	if c.theory.Fused[Word(call.Term.Const.Entry)] == 0 || call.Args[0].Op != logic.OpFilter {
		return false
	}
	test := call.Args[0].Args[0]
	return isLambda(test) && c.effect(test)&logic.Reads != 0
}

// fused pushes the value of a call without building the set that is its first argument.
func (c *compiler) fused(call *logic.Typed) {
	test := call.Args[0].Args[0]
	c.loops++
	c.value(test)
	c.loops--

	// The function may stop short of some items, but the form must still fail if their tests do.
	c.emit(opLoad, 1, 0, 1)
	testAll := c.function(nil, 1, func() {
		c.loopOver(test.Type.Arg, opIgnore, 0, func() {
			c.load(0)
			c.applyToItem()
		})
	})
	c.suspend(opCall, 1, testAll)
	c.emit(opDrop, 0, 0, -1)

	c.domain(test.Type.Arg)
	entry := c.theory.Fused[Word(call.Term.Const.Entry)]
	c.withArguments(call, call.Args[1:], 2, func() { c.suspend(opCall, 1+len(call.Args), entry) })
}

// A resume describes an instruction within a loop, at which a program in parts may go on.
type resume struct {
	loops []vm.Loop
	// count is the place of the count so far in the frame of a part that only counts, and otherwise 0.
	count int
}

func (r *Runner) resumeAt(state Word) resume {
	pc := int(r.entry - state)
	if pc < 0 || pc >= len(r.program.resumes) {
		return resume{}
	}
	return r.program.resumes[pc]
}

// Counts reports whether the function with an entry only adds to the int that it returns.
func (r *Runner) Counts(entry Word) bool {
	if entry > vm.StateForm {
		_, counts := r.Theory.Tallies[entry]
		return counts
	}
	enter := r.program.code[r.entry-entry]
	return enter.op == opEnter && enter.w == value.True
}

// CountIn returns the word in which a suspended call of such a function has its int.
func (r *Runner) CountIn(frame []Word) *Word {
	frame = vm.WithoutLeftovers(frame)
	if len(frame) == 0 {
		return nil
	}
	top := len(frame) - 1
	if under := r.Theory.Tallies[frame[top]]; under != 0 {
		return &frame[top-under]
	}
	if at := r.resumeAt(frame[top]).count; at != 0 {
		return &frame[at]
	}
	return nil
}

// noteLoops records the loops around an instruction at which the form may resume.
func (c *compiler) noteLoops(pc int) {
	if !c.inParts || len(c.around) == 0 {
		return
	}
	loops := slices.Clone(c.around)
	for i := range loops {
		loops[i].Counter = c.depth - loops[i].Counter
	}
	c.resumes = append(c.resumes, make([]resume, pc+1-len(c.resumes))...)
	c.resumes[pc] = resume{loops: loops, count: c.count}
}

// Progress appends words that say how far a suspended call has come, given all that it has saved. Of two stops in one
// execution of the call, the later has the greater words, when they are compared in turn.
func (r *Runner) Progress(words, frame []Word) []Word {
	frame = vm.WithoutLeftovers(frame)
	if len(frame) == 0 {
		return words
	}
	state := frame[len(frame)-1]
	loops := r.resumeAt(state).loops
	if state > vm.StateHalt {
		loops = r.Theory.Loops[state]
	}
	// A function's states count up, and the form's down. A loop comes just before its first state.
	rank := func(state Word) Word { return 2 * max(state, -state) }
	for _, loop := range loops {
		words = append(words, rank(r.placed(loop.First))-1, frame[len(frame)-1-loop.Counter])
	}
	return append(words, rank(state))
}
