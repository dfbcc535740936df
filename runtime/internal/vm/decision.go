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
	// Involved lists those of Earlier that a feature has counted, perhaps more than once.
	Involved []int32

	isSurvey bool
}

// Involve notes that a feature has counted one of Earlier.
func (d *Decision) Involve(other int32) { d.Involved = append(d.Involved, other) }

// Survey makes Involved complete: whichever of Earlier are true, the others do not affect the decision's features.
func (m *Machine) Survey(d *Decision) {
	d.isSurvey = true
	m.Code.Decide(d)
}

// CloseCycles is CycleCounter.Close for the machine's Cycles, which must have an edge for each of Earlier.
func (m *Machine) CloseCycles(d *Decision, from, to Word) []int {
	if !d.isSurvey {
		return m.Cycles.Close(from, to)
	}
	for i := range m.Cycles.Around(from, to) {
		d.Involve(d.Earlier[i])
	}
	return nil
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
