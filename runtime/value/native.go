package value

// Generated code keeps bools, ints and floats in Go's own types, and makes words of them only to store them.

// Int encodes n.
func Int(n int) Word { return Word(n) }

// Int decodes an int.
func (w Word) Int() int { return int(w) }

// Bool decodes a bool.
func (w Word) Bool() bool { return w != False }

// Bit is 1 for true and 0 for false.
func Bit(b bool) int { return int(Bool(b)) }

// Indicator is Bit as a float.
func Indicator(b bool) float64 { return float64(Bool(b)) }
