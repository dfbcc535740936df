package vm

import (
	"errors"
	"math"

	"github.com/p3-lang/p3/runtime/value"
)

var (
	errOverflow = errors.New("an int is outside -2^53 to 2^53")
	errNotReal  = errors.New("a float is infinite or not a number")
	errZero     = errors.New("division by zero")
	errNone     = errors.New("an optional value is None; test it with `!= None` first")
)

// Int checks that n is an int of the theory language. JSON and floats hold all such exactly.
func (m *Machine) Int(n int64, site int) int {
	if n > value.MaxInt || n < -value.MaxInt || int64(int(n)) != n {
		m.fault(site, errOverflow)
	}
	return int(n)
}

// Add adds ints.
func (m *Machine) Add(a, b, site int) int { return m.Int(int64(a)+int64(b), site) }

// Subtract subtracts ints.
func (m *Machine) Subtract(a, b, site int) int { return m.Int(int64(a)-int64(b), site) }

// Multiply multiplies ints.
func (m *Machine) Multiply(a, b, site int) int {
	m.Truncate(float64(a)*float64(b), site) // the exact product could wrap round into range
	return m.Int(int64(a)*int64(b), site)
}

// Modulo is the remainder with the sign of b.
func (m *Machine) Modulo(a, b, site int) int {
	if b == 0 {
		m.fault(site, errZero)
	}
	return (a%b + b) % b
}

// Quotient divides ints and rounds down.
func (m *Machine) Quotient(a, b, site int) int { return (a - m.Modulo(a, b, site)) / b }

// Finite checks the result of float arithmetic.
func (m *Machine) Finite(f float64, site int) float64 {
	if f-f != 0 {
		m.fault(site, errNotReal)
	}
	return f
}

// Divide divides floats.
func (m *Machine) Divide(a, b float64, site int) float64 {
	if b == 0 {
		m.fault(site, errZero)
	}
	return m.Finite(a/b, site)
}

// Truncate converts a float to an int.
func (m *Machine) Truncate(f float64, site int) int {
	if math.Abs(f) > value.MaxInt {
		m.fault(site, errOverflow)
	}
	return m.Int(int64(f), site)
}

// Present unwraps an optional value.
func (m *Machine) Present(w Word, site int) Word {
	if w == value.None {
		m.fault(site, errNone)
	}
	return w
}
