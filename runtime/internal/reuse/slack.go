package reuse

import "runtime"

// slack is how much more garbage there may be between two collections than there otherwise would.
const slack = 64 << 20

// CollectLess makes collections rarer until done is called. It is for a program's one call to train, which holds many
// small forms and makes many more. Marking them would take a fifth of its time.
func CollectLess() (done func()) {
	// The collector counts this as live, and has nothing in it to mark. Unlike a setting, it can be nested.
	ballast := make([]byte, slack)
	return func() { runtime.KeepAlive(ballast) }
}
