package parallel

import "sync"

// Start begins work on another goroutine, and returns a function that waits for its result.
// If that goroutine has not begun by then, the caller does the work itself.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	once := sync.OnceValues(work)
	go once() //nolint:errcheck // wait gives the error
	return once
}
