package cli

import "context"

// await returns what work does, or gives up on it when ctx ends. It is for work that may not notice
// an interrupt, such as a read from a terminal or a pipe.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1) // buffered, so that abandoned work can still end
	go func() {
		result, err := work()
		done <- outcome{result: result, err: err}
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
