package command

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// catcher, while it is set, takes the interrupts that would end the command. Signals belong to the
// whole process, and so does it.
var catcher atomic.Pointer[context.CancelFunc]

// watchSignals returns a context that ends at SIGTERM, or at an interrupt that is not caught.
// After that, signals have their usual effect.
func watchSignals() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer cancel()
		defer signal.Stop(signals)
		for {
			select {
			case <-ctx.Done():
				return
			case received := <-signals:
				catch := catcher.Load()
				if received != os.Interrupt || catch == nil {
					return
				}
				(*catch)()
			}
		}
	}()
	return ctx, cancel
}

// CatchInterrupt returns a context for one step of a command. Until release is called, an interrupt
// cancels that step and leaves the command running.
func CatchInterrupt(parent context.Context) (step context.Context, release func()) {
	step, cancel := context.WithCancel(parent)
	catcher.Store(&cancel)
	return step, func() {
		catcher.Store(nil)
		cancel()
	}
}
