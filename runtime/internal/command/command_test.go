package command_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/p3-lang/p3/runtime/internal/command"
)

func printing(run func(c *cobra.Command) error) *cobra.Command {
	root := &cobra.Command{Use: "tool", RunE: func(c *cobra.Command, _ []string) error { return run(c) }}
	root.SetArgs([]string{})
	return root
}

func TestControlsAreEscapedHoweverWritesAreSplit(t *testing.T) {
	root := printing(func(c *cobra.Command) error {
		for _, b := range []byte("é\u202e鷹\u009b🦉\n\xe2\x80") {
			if _, err := c.OutOrStdout().Write([]byte{b}); err != nil {
				return err
			}
		}
		return errors.New("no \x1b[2J")
	})
	var out, messages strings.Builder
	root.SetOut(&out)
	root.SetErr(&messages)
	status := command.Run(root)
	if out.String() != `é\u202e鷹\u009b🦉`+"\n\ufffd\ufffd" {
		t.Errorf("printed %q", &out)
	}
	if status != 1 || messages.String() != `tool: no \u001b[2J`+"\n" {
		t.Errorf("status %d, with %q", status, &messages)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space") }

func TestALostMessageFailsTheCommandWithoutStoppingIt(t *testing.T) {
	stopped := true
	root := printing(func(c *cobra.Command) error {
		c.PrintErrln("working")
		stopped = c.Context().Err() != nil
		return nil
	})
	root.SetErr(fullDisk{})
	status := command.Run(root)
	if status != 1 || stopped {
		t.Errorf("status %d; stopped: %t", status, stopped)
	}
}
