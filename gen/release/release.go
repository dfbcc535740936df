// Package release builds static binaries for every platform, and packs them with checksums.
//
// It cross-compiles with the go command and no cgo, so one machine builds them all. An
// archive holds one directory, NAME-VERSION-PLATFORM, with a binary for each package, and the notices
// that their libraries' licences ask for. It may hold other files too, and source code: p3's
// own has the source that its users' modules build with.
package release

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/p3-lang/p3/runtime/toolchain"
)

// Platforms are those that a release is built for, unless told otherwise.
var Platforms = []string{
	"linux-amd64", "linux-arm64",
	"darwin-amd64", "darwin-arm64",
	"windows-amd64", "windows-arm64",
}

// Options describe a release.
type Options struct {
	// Name and Version begin each archive's name. The binaries print Version too.
	Name, Version string
	// Out is the directory for the archives.
	Out string
	// Packages are main packages, as the go command takes them.
	Packages []string
	// Include are files and directories to pack beside the binaries.
	Include []string
	// Source are packages of this module, whose code is packed under source/ with all of the module that they import.
	Source []string
	// Platforms are each written system-architecture or system/architecture.
	Platforms []string
	// Log gets a line for each archive.
	Log io.Writer
}

// plainWord matches what is safe both in a file name and among the linker's flags.
var plainWord = regexp.MustCompile(`^\w[\w.+-]*$`)

// Build writes an archive for each platform, and SHA256SUMS.
func Build(ctx context.Context, o Options) error {
	var platforms []string
	for _, platform := range o.Platforms {
		platforms = append(platforms, strings.Replace(platform, "/", "-", 1)) // as go tool dist list spells it
	}
	for _, word := range append([]string{o.Name, o.Version}, platforms...) {
		if !plainWord.MatchString(word) {
			return fmt.Errorf("%q cannot be part of an archive's name; use letters, digits, dots and dashes", word)
		}
	}
	if err := os.MkdirAll(o.Out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		name, archive, err := o.build(ctx, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		path := filepath.Join(o.Out, name)
		if err := toolchain.Write(path, archive); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintln(o.Log, "wrote", path)
	}
	return toolchain.Write(filepath.Join(o.Out, "SHA256SUMS"), sums.Bytes())
}

// build returns one platform's archive, and its file name.
func (o Options) build(ctx context.Context, platform string) (name string, archive []byte, err error) {
	staging, err := os.MkdirTemp("", "p3-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	name = o.Name + "-" + o.Version + "-" + platform
	system, architecture, _ := strings.Cut(platform, "-")
	environment := append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	if err := o.compile(ctx, environment, filepath.Join(staging, name)); err != nil {
		return "", nil, err
	}
	notice, err := o.notice(ctx, environment)
	if err != nil {
		return "", nil, err
	}
	if err := os.WriteFile(filepath.Join(staging, name, "NOTICE"), []byte(notice), 0o644); err != nil {
		return "", nil, err
	}
	if err := o.addExtras(ctx, filepath.Join(staging, name)); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = packZip(os.DirFS(staging))
		return name + ".zip", archive, err
	}
	archive, err = packTarGz(os.DirFS(staging))
	return name + ".tar.gz", archive, err
}

// compile puts a stripped, static binary for each package in dir.
func (o Options) compile(ctx context.Context, environment []string, dir string) error {
	linkerFlags := "-s -w -X " + toolchain.ReleaseVariable + "=" + o.Version
	args := []string{"build", "-trimpath", "-o", dir + "/", "-ldflags", linkerFlags}
	run := exec.CommandContext(ctx, "go", append(args, o.Packages...)...)
	run.Env = environment
	output, err := run.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
