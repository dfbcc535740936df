package launch

import (
	"os"
	"strings"
	"testing"
)

func TestPartsAreChosenInTheirOwnOrder(t *testing.T) {
	args := os.Args
	t.Cleanup(func() { os.Args = args })
	parts := []Part{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	for line, want := range map[string]string{"tool": "abc", "tool c a": "ac"} {
		os.Args = strings.Fields(line)
		got := ""
		for _, part := range Chosen("part", parts) {
			got += part.Name
		}
		if got != want {
			t.Errorf("%s chose %s, want %s", line, got, want)
		}
	}
}
