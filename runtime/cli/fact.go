package cli

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/p3-lang/p3/runtime/machine"
)

var (
	// factSyntax matches predicate['word'](arguments)=value, where the word and the value may be left out.
	factSyntax = regexp.MustCompile(`^\s*(?P<predicate>[\pL\pN_]+)` +
		`\s*(?:\[(?P<word>.*)\])?` +
		`\s*\((?P<arguments>.*)\)` +
		`\s*(?:=\s*(?P<value>.*?))?\s*$`)
	// argumentSyntax matches one argument. It needs quotes only if it has a comma.
	argumentSyntax = regexp.MustCompile(`'[^']*'|"[^"]*"|[^,\s][^,]*`)
)

// parseFact reads a fact as --force and :force take it. A fact with no value is true.
func parseFact(written string) (machine.Fact, error) {
	match := factSyntax.FindStringSubmatch(written)
	if match == nil {
		return machine.Fact{}, fmt.Errorf("%q is not a fact such as name(a, b)=true or name['word'](a)=false", written)
	}
	part := func(name string) string { return match[factSyntax.SubexpIndex(name)] }
	fact := machine.Fact{
		Predicate: part("predicate"),
		Word:      unquote(part("word")),
		Value:     cmp.Or(unquote(part("value")), "true"),
	}
	for _, arg := range argumentSyntax.FindAllString(part("arguments"), -1) {
		fact.Args = append(fact.Args, unquote(arg))
	}
	return fact, nil
}

func unquote(s string) string { return strings.Trim(s, ` '"`) }
