package release

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/p3-lang/p3/theory/testbed"
)

// tarredFiles lists the regular files in a .tar.gz.
func tarredFiles(archive []byte) (names []string) {
	tarred := tar.NewReader(testbed.Must(gzip.NewReader(bytes.NewReader(archive))))
	for {
		header, err := tarred.Next()
		if err != nil {
			return names
		}
		if header.Typeflag == tar.TypeReg {
			names = append(names, header.Name)
		}
	}
}

func TestAReleaseHasItsFilesAndItsChecksum(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the archive for this system is a zip")
	}
	t.Chdir(testbed.Write(t,
		"go.mod", "module tiny\n\nrequire other.example/lib v0.0.0\n\nreplace other.example/lib => ./lib\n",
		"lib/go.mod", "module other.example/lib\n",
		"lib/LICENSE.txt", "Keep this line with the library.\n",
		"lib/deep/deep.go", "package deep\n",
		"main.go", "package main\n\nimport _ \"tiny/used\"\nimport _ \"other.example/lib/deep\"\n\nfunc main() {}\n",
		"main_test.go", "package main\n",
		"used/used.go", "package used\n\nimport _ \"embed\"\n\n//go:embed words.txt\nvar Words string\n",
		"used/used_plan9.go", "package used\n",
		"used/used_plan9_test.go", "package used\n",
		"used/words.txt", "",
		"unused/unused.go", "package unused\n",
		"README.md", "",
		"docs/page.md", ""))
	t.Setenv("GOWORK", "off")
	err := Build(t.Context(), Options{
		Name:      "kit",
		Version:   "v1.0",
		Out:       "dist",
		Packages:  []string{"."},
		Include:   []string{"README.md", "docs"},
		Source:    []string{"."},
		Platforms: []string{runtime.GOOS + "/" + runtime.GOARCH},
		Log:       io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	name := "kit-v1.0-" + runtime.GOOS + "-" + runtime.GOARCH
	archive := testbed.Must(os.ReadFile("dist/" + name + ".tar.gz"))
	want := strings.Fields(strings.ReplaceAll(`@NOTICE @README.md @docs/page.md @source/go.mod @source/main.go
		@source/used/used.go @source/used/used_plan9.go @source/used/words.txt @tiny`, "@", name+"/"))
	if got := tarredFiles(archive); !slices.Equal(got, want) {
		t.Errorf("the archive has %q", got)
	}
	unpacked := testbed.Must(io.ReadAll(testbed.Must(gzip.NewReader(bytes.NewReader(archive)))))
	if !bytes.Contains(unpacked, []byte("Permission to use, copy, modify, distribute and sell these word")) {
		t.Error("the notice lacks the dictionary's licence")
	}
	if !bytes.Contains(unpacked, []byte("code from other.example/lib. ====\n\nKeep this line with the library.")) {
		t.Error("the notice lacks a linked library's licence")
	}
	sums := string(testbed.Must(os.ReadFile("dist/SHA256SUMS")))
	if sums != fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name) {
		t.Errorf("the sums are %q", sums)
	}
}

func TestAZipReadsBack(t *testing.T) {
	archive := testbed.Must(packZip(fstest.MapFS{"kit/tiny.exe": {Data: []byte("code")}}))
	zipped := testbed.Must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
	content, err := fs.ReadFile(zipped, "kit/tiny.exe")
	if err != nil || string(content) != "code" {
		t.Errorf("got %q, %v", content, err)
	}
}

func TestOnlyPlainWordsNameAnArchive(t *testing.T) {
	for _, o := range []Options{
		{Name: "a/b", Version: "v1"},
		{Name: "kit", Version: "v1 beta"},
		{Name: "kit", Version: "v1", Platforms: []string{"linux/arm/7"}},
	} {
		o.Out = t.TempDir()
		err := Build(t.Context(), o)
		if err == nil || !strings.Contains(err.Error(), "cannot be part of an archive's name") {
			t.Errorf("%v: got %v", o, err)
		}
	}
}
