// Package reuse resizes slices in the memory that they already have.
//
// Searches, charts and machines keep their buffers from one question to the next, so that once they
// have grown to the size of the work, they allocate nothing.
package reuse

import "slices"

// Resized returns buffer with length n. It keeps the elements that it had, and the rest are arbitrary.
func Resized[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		buffer = slices.Grow(buffer, n-len(buffer))
	}
	return buffer[:n]
}

// Zeroed returns n zeros, in buffer if they fit.
func Zeroed[T any](buffer []T, n int) []T {
	buffer = Resized(buffer[:0], n)
	clear(buffer)
	return buffer
}

// Room returns buffer with room to append n elements. It doubles, where append would grow a large buffer by only a
// quarter, and so copy it five times over.
func Room[T any](buffer []T, n int) []T {
	if len(buffer)+n <= cap(buffer) {
		return buffer
	}
	return slices.Grow(buffer, len(buffer)+n)
}
