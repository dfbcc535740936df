// Package release builds static binaries for every platform, and packs them with checksums.
package release

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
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
var Platforms = []string{"linux-amd64", "linux-arm64", "darwin-amd64", "darwin-arm64", "windows-amd64", "windows-arm64"}

// Options describe a release.
type Options struct {
	Name, Version, Out  string
	Packages, Platforms []string
	Log                 io.Writer
}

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
		if err == nil {
			err = toolchain.Write(filepath.Join(o.Out, name), archive)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintln(o.Log, "wrote", filepath.Join(o.Out, name))
	}
	return toolchain.Write(filepath.Join(o.Out, "SHA256SUMS"), sums.Bytes())
}

func (o Options) build(ctx context.Context, platform string) (name string, archive []byte, err error) {
	staging, err := os.MkdirTemp("", "p3-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	name = o.Name + "-" + o.Version + "-" + platform
	system, architecture, _ := strings.Cut(platform, "-")
	flags := []string{"build", "-trimpath", "-o", filepath.Join(staging, name) + "/", "-ldflags", "-s -w -X " + toolchain.ReleaseVariable + "=" + o.Version}
	run := exec.CommandContext(ctx, "go", append(flags, o.Packages...)...)
	run.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	if output, err := run.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("%w\n%s", err, output)
	}
	var packed bytes.Buffer
	if system == "windows" {
		zipped := zip.NewWriter(&packed)
		err = errors.Join(zipped.AddFS(os.DirFS(staging)), zipped.Close())
		return name + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	tarred := tar.NewWriter(compressed)
	err = errors.Join(tarred.AddFS(os.DirFS(staging)), tarred.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes(), err
}
