//go:build !linux

package command

func useHugePages() {}
