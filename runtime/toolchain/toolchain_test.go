package toolchain_test

import (
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/command"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// The linker ignores a name that it cannot find, so after a move every release would call itself "devel".
func TestReleaseVariableNamesTheVersion(t *testing.T) {
	function := runtime.FuncForPC(reflect.ValueOf(command.Version).Pointer()).Name()
	want := strings.TrimSuffix(function, "Version") + "Release"
	if toolchain.ReleaseVariable != want {
		t.Errorf("ReleaseVariable is %s, want %s", toolchain.ReleaseVariable, want)
	}
	command.Release = "v1.2.3"
	defer func() { command.Release = "" }()
	if toolchain.Version() != "v1.2.3" {
		t.Errorf("the version is %s", toolchain.Version())
	}
}

func TestAWrittenFileIsClaimedByItsMarkAndReadWithinALimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := toolchain.Write(path, []byte("ours: 1")); err != nil {
		t.Fatal(err)
	}
	if toolchain.Claim(path, "ours") != nil || toolchain.Claim(path, "theirs") == nil {
		t.Error("only the mark that the file begins with should claim it")
	}
	content, err := toolchain.Read(path, &limit.Limit{Max: 7})
	if err != nil || string(content) != "ours: 1" {
		t.Errorf("read %q, %v", content, err)
	}
	_, err = toolchain.Read(path, &limit.Limit{Max: 6})
	if !limit.Exceeded(err) {
		t.Errorf("a file past the limit gave %v", err)
	}
}
