package emit

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
)

// standardMethods have signatures that go vet insists on, and that no theory's function can have.
var standardMethods = strings.Fields(`GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadRune
	UnmarshalJSON UnmarshalXML UnreadByte UnreadRune WriteByte`)

// scope hands out Go identifiers. It is the only place that makes one from a user's name.
type scope struct {
	parent *scope
	// taken holds the names of this scope, each with the last number that was tried after it.
	taken map[string]int
	// inner holds the names that scopes within this one have taken. They would hide a name claimed later.
	inner map[string]bool
}

func newScope(parent *scope, reserved ...string) *scope {
	s := &scope{parent: parent, taken: map[string]int{}, inner: map[string]bool{}}
	for _, name := range reserved {
		s.taken[name] = 1
	}
	return s
}

func (s *scope) has(name string) bool {
	return s != nil && (s.taken[name] > 0 || s.parent.has(name))
}

// claim takes the wanted name, or if that is not free, the same with a number after it.
func (s *scope) claim(wanted string) string {
	name := wanted
	for s.has(name) || s.inner[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil || name == "init" {
		s.taken[wanted] = max(s.taken[wanted], 1) + 1
		name = wanted + strconv.Itoa(s.taken[wanted])
	}
	s.taken[name] = max(s.taken[name], 1)
	if s.parent != nil {
		s.parent.inner[name] = true
	}
	return name
}

func (s *scope) private(name string) string { return s.claim(camel(name, unicode.ToLower, "v")) }
func (s *scope) public(name string) string  { return s.claim(Exported(name)) }

// Exported is the Go name of a theory's name, unless another has taken it.
func Exported(name string) string { return camel(name, unicode.ToUpper, "X") }

// camel joins a name's words. The prefix goes before a name that cannot start in the wanted case.
func camel(name string, first func(rune) rune, prefix string) string {
	var joined []rune
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, word := range strings.FieldsFunc(name, separates) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		joined = append(joined, letters...)
	}
	if len(joined) > 0 {
		joined[0] = first(joined[0])
		if unicode.IsLetter(joined[0]) && unicode.IsUpper(joined[0]) == token.IsExported(prefix) {
			return string(joined)
		}
	}
	return prefix + string(joined)
}

// PackageName is the name of a theory's generated package.
func PackageName(theory string) string {
	name := strings.ToLower(camel(theory, unicode.ToLower, "v"))
	if token.IsKeyword(name) || name == "main" || name == "init" || name == "documentation" {
		name += "theory"
	}
	return name
}
