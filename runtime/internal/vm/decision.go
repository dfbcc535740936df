package vm

// Decision is one execution's choice of a bool instance's value, for which a search asks generated code
// how the global features change. The search fills in what it knows, and reads Score and Fired afterward.
type Decision struct {
	Group    *Group
	Instance int
	True     bool
	// Earlier lists the group's other true instances in this execution. It is set if True and Group.Related are.
	Earlier []int32
	// Complete says that the execution has now decided the whole group, of which Size instances are true.
	Complete bool
	Size     int

	// Score is the execution's, and Fired lists what has been added to it.
	Score float64
	Fired []Fired
}

// Fired is a change in the value of the global feature whose weight is at Offset.
type Fired struct {
	Offset int
	Amount float64
}

// Uses reports whether the model has the global feature whose first weight is at an offset.
func (d *Decision) Uses(offset int) bool { return d.Group.weights[0].enabled[offset] }

// Add changes the value of the global feature whose weight is at an offset.
func (d *Decision) Add(offset int, amount float64) {
	if amount == 0 || offset == NoWeight {
		return
	}
	d.Score += amount * d.Group.weights[0].Of[offset]
	d.Fired = append(d.Fired, Fired{Offset: offset, Amount: amount})
}
