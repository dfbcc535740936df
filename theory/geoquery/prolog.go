package geoquery

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
)

// fact is a line of Prolog, with its list's items after its other arguments.
type fact struct {
	name string
	args []string
	// err is set by number, so that a fact's arguments can all be read before one check.
	err error
}

var (
	factSyntax = regexp.MustCompile(`^(\w+)\s*\((.*)\)\s*\.$`)
	// argumentSyntax matches a quoted atom or a bare one, and passes over commas and a list's brackets.
	argumentSyntax = regexp.MustCompile(`'(?:[^']|'')*'|[^,\[\]\s']+`)
	// unquoted also drops full stops, as plain does, so that "st. louis" is spelled one way in every file.
	unquoted = strings.NewReplacer("''", "'", "'", "", ".", "")
)

func isComment(line string) bool {
	return line[0] == '%' || line[0] == '*' || strings.HasPrefix(line, "/*")
}

func parseFact(line importer.Line) (*fact, error) {
	match := factSyntax.FindStringSubmatch(line.Text)
	if match == nil {
		return nil, line.Errorf("expected a Prolog fact, as in city('texas','tx','austin',345496).")
	}
	name, arguments := match[1], match[2]
	f := &fact{name: strings.ToLower(name)}
	for _, arg := range argumentSyntax.FindAllString(arguments, -1) {
		if arg[0] == '\'' {
			arg = importer.Key(unquoted.Replace(arg))
		}
		f.args = append(f.args, arg)
	}
	return f, nil
}

// number reads the argument at index i.
func (f *fact) number(i int) *float64 {
	n, err := strconv.ParseFloat(f.args[i], 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		f.err = fmt.Errorf("argument %d of %s should be a number, not %q", i+1, f.name, f.args[i])
	}
	return &n
}
