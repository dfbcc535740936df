package scaffold

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// leaveWorkspace gives the module in dir a go.work of its own, if it lies in a workspace. The go command refuses
// a module that the workspace does not list, and adding one could change what the user's other modules build with.
func (o Options) leaveWorkspace(ctx context.Context, dir string) error {
	ask := exec.CommandContext(ctx, "go", "env", "GOWORK")
	ask.Dir = dir
	output, err := ask.Output()
	if err != nil {
		return fmt.Errorf("go env GOWORK in %s: %w", o.Dir, err)
	}
	workspace := strings.TrimSpace(string(output))
	if workspace == "" || workspace == "off" {
		return nil
	}
	fmt.Fprintf(o.Log, "the module gets its own go.work; to join %s, delete it and run go work use .\n", workspace)
	if os.Getenv("GOWORK") == workspace {
		fmt.Fprintln(o.Log, "GOWORK is set: make overrides it, but unset it to run go in the module yourself")
	}
	return os.WriteFile(filepath.Join(dir, "go.work"), []byte("go "+goVersion+"\n\nuse .\n"), 0o644)
}
