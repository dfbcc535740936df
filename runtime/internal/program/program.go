// Package program compiles a logical form to a short list of instructions, and runs it on a machine.
//
// Theories are known when a binary is built, but forms only when a question is asked. So a form is
// interpreted, and does little itself: it binds variables, loops over domains, and calls generated code
// for every function and operator. It keeps all its state on the machine's stack, beside that of the
// calls, so an execution that is suspended in a form is still flat data.
package program

import (
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Word is a value: see package value.
type Word = value.Word

// Gather says how a program's value is made.
type Gather uint8

// A form's outermost filter reports each value instead of keeping a list, so
// that executions with different partial results share their machine states.
const (
	// Returned is the machine's result.
	Returned Gather = iota
	// Collected is the set of the accepted values.
	Collected
	// Tallied is their number.
	Tallied
)

// Program is a compiled logical form. It suits any environment.
type Program struct {
	Form   *logic.Term
	Type   *logic.Type
	Gather Gather
	// Item is the type of what the outermost filter goes through, unless the value is Returned.
	Item *logic.Type
	// Evidence has the tests that an execution must pass before it comes to the form.
	Evidence []*logic.Term
	// InParts returns the same form, compiled so that each of its larger uncertain terms is a call.
	InParts func() *Program

	resumes  []resume // by instruction
	code     []instruction
	literals []string
}

// Effect is what running the form and its evidence may do.
func (p *Program) Effect() logic.Effect {
	effect := p.Form.Effect
	for _, test := range p.Evidence {
		effect |= test.Effect | logic.Fails
	}
	return effect
}

// States counts the machine's states that the program takes.
func (p *Program) States() int { return len(p.code) }

// instruction is an opcode with the operands that its comment names.
type instruction struct {
	op opcode
	n  int32
	w  Word
}

type opcode uint8

const (
	opPush     opcode = iota // pushes w
	opText                   // pushes the string literal n
	opLoad                   // pushes a copy of the word that lies n down
	opDrop                   // pops a word
	opEntities               // pushes the set of all entities
	opRange                  // pushes the list of the numbers below n
	opList                   // makes a list of the top n words
	opClosure                // makes a function value with entry w, of an arity and the n words under it
	opOperator               // applies the operator with entry w to the top n words
	opUnchain                // turns the chain that opCollect has built into a list

	opSlot     // turns the top n words, which identify a term's evaluation, into a slot of the memo
	opRecall   // if the slot has a value, takes it and jumps to n
	opRemember // stores the top word in the slot under it

	opJump    // jumps to n
	opSkip    // jumps to n if the top word is w, and otherwise pops it
	opConnect // joins the top two bools, of which w decides
	opMissing // if the top word is None, replaces the top w words by False and jumps to n
	opAbandon // if the top word is None, drops the form's n words and returns None
	opRequire // if the top word is None, fails the execution
	opObserve // pops the top word, and fails the execution unless it is True

	opEnter  // begins a lambda or a part: pushes its arguments; w says whether it only counts
	opReturn // ends a lambda or the form: returns the top word, and drops the n under it

	// These may stop the machine, and opResult follows each.
	opCall   // calls the function with entry w on the top n words
	opApply  // applies a function value to the top word
	opChoose // chooses from a list
	opNamed  // finds the entity with a name
	opResult // pushes the machine's result

	// A loop is opNext, its test, one of the folds, and opFinish. Within it, the stack holds the domain,
	// the next index, the result so far and the item. Each fold jumps back to n, but opReport
	// leaves that to an opJump.
	opNext       // pushes the next item, or jumps to n after the last
	opFinish     // leaves only the result
	opReport     // stops to tell the search whether the item passed
	opCollect    // adds an item that passed to the chain
	opTally      // counts an item that passed
	opIgnore     // does nothing with the test
	opDecide     // ends the loop at the first test that is not w
	opDecideLate // notes such a test, and goes on
)
