package english

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// blanks has what the files leave open, each under its name in angle brackets: classes of words, and the functions
// that play the grammar's parts.
type blanks map[string]string

func newBlanks(v *vocabulary) blanks {
	best, among := "DN", "in" // with_most gives a set
	if v.parts[vm.PartMost] != "" && v.parts[vm.PartLeast] != "" {
		best, among = "NP", "=="
	}
	who, person := "x == x", v.personTest()
	if person == "" {
		who, person = "True", "True"
	}
	b := blanks{
		"<who>":    who,
		"<person>": person,
		"<best>":   best,
		"<among>":  among,
		"<most>":   v.most(),
		"<least>":  v.least(),
		"<one>":    v.part(vm.PartThe, "the_one"),
		"<cause>":  v.parts[vm.PartCause],
		"<direct>": v.part(vm.PartDirectCause, v.parts[vm.PartCause]),
	}
	for _, line := range readLines("classes") {
		name, pattern, _ := strings.Cut(line, "> ")
		b[name+">"] = "(" + b.fill(strings.TrimSpace(pattern)) + ")"
	}
	return b
}

// fill leaves alone a "<" that begins no blank, as in a comparison.
func (b blanks) fill(line string) string {
	start := strings.IndexByte(line, '<')
	if start < 0 {
		return line
	}
	end := start + strings.IndexByte(line[start:], '>') + 1
	filling, isBlank := b[line[start:end]]
	if !isBlank {
		filling, end = "<", start+1
	}
	return line[:start] + filling + b.fill(line[end:])
}
