//go:build tools

// Package tools pins the small build tools. The linter runs at a pinned version
// from the Makefile instead, which keeps it out of users' module graphs.
package tools

import _ "golang.org/x/tools/cmd/goimports"
