package release

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
)

// listed is what go list says of a package.
type listed struct {
	ImportPath, Dir string
	// Standard marks Go's own packages, whose Root is where Go is installed.
	Standard bool
	Root     string
	Module   *struct {
		Path, Dir string
		Main      bool
	}
	// The ignored files are those for other platforms.
	GoFiles, IgnoredGoFiles, SFiles, HFiles, IgnoredOtherFiles, EmbedFiles []string
}

// list describes some packages and all that they import, as the go command sees them in an environment.
func list(ctx context.Context, environment, packages []string) ([]listed, error) {
	var problems bytes.Buffer
	run := exec.CommandContext(ctx, "go", append([]string{"list", "-deps", "-json"}, packages...)...)
	run.Env = environment
	run.Stderr = &problems
	output, err := run.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, &problems)
	}
	var all []listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}
