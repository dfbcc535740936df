package testbed

import (
	_ "embed"

	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

//go:embed room/room.json
var roomScene string

// Room returns the room theory and a detector's output for it.
func Room() (*machine.Theory, *world.Env) {
	theory := room.Theory()
	return theory, Must(theory.Schema.Parse("room.json", roomScene))
}
