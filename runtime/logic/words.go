package logic

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"
)

// Keywords are the words of the language's own syntax, which cannot be names.
var Keywords = strings.Fields("and break continue elif else for if in lambda not or pass return while")

// unusedKeywords are reserved by Starlark but mean nothing here, so a theory may use them as names.
var unusedKeywords = strings.Fields(
	"as async await class def del except finally from global import is load nonlocal raise try with yield")

// lexeme matches a string, a comment or a word, so that no word is found inside the first two.
var lexeme = regexp.MustCompile(strings.Join([]string{
	`"""(?s:\\.|[^\\])*?"""`,
	`'''(?s:\\.|[^\\])*?'''`,
	`"(?s:\\.|[^"\\\n])*"`,
	`'(?s:\\.|[^'\\\n])*'`,
	`#.*`,
	`[\pL\d_]+`,
}, "|"))

// masked spells a keyword with a full-width first letter. It has as many letters, so columns do not move.
func masked(keyword string) string {
	return string(rune(keyword[0])-'a'+'ａ') + keyword[1:]
}

// maskKeywords makes each unused keyword an identifier for Starlark's scanner.
func maskKeywords(source string) string {
	// Few sources have one, and this look is far quicker than the expression's.
	words := strings.FieldsFunc(source, func(r rune) bool { return r < 'a' || r > 'z' })
	if !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(unusedKeywords, word) }) {
		return source
	}
	return lexeme.ReplaceAllStringFunc(source, func(word string) string {
		if slices.Contains(unusedKeywords, word) {
			return masked(word)
		}
		return word
	})
}

// unmask gives an identifier back the spelling that maskKeywords took.
func unmask(name *syntax.Ident) {
	if name.Name == "" || name.Name[0] < utf8.RuneSelf {
		return
	}
	for _, keyword := range unusedKeywords {
		if masked(keyword) == name.Name {
			name.Name = keyword
		}
	}
}

// composeOutsideStrings composes the accents in names, since Starlark's scanner takes no combining
// mark. Strings must wait until their escapes are read, or a mark would join the n of \n.
func composeOutsideStrings(source string) string {
	if norm.NFC.IsNormalString(source) {
		return source
	}
	var composed strings.Builder
	done := 0
	for _, span := range lexeme.FindAllStringIndex(source, -1) {
		start, end := span[0], span[1]
		if source[start] == '"' || source[start] == '\'' {
			composed.WriteString(norm.NFC.String(source[done:start]))
			composed.WriteString(source[start:end])
			done = end
		}
	}
	composed.WriteString(norm.NFC.String(source[done:]))
	return composed.String()
}

// CommentStart returns the byte offset of the comment in a line of code, or -1.
func CommentStart(line string) int {
	for _, span := range lexeme.FindAllStringIndex(line, -1) {
		if line[span[0]] == '#' {
			return span[0]
		}
	}
	return -1
}

// habits maps spellings from other languages to the one to use. The first that a source has is reported.
var habits = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{pattern: regexp.MustCompile(`!([^=]|$)`), advice: `write "not" in place of "!"`},
	{pattern: regexp.MustCompile(`&&`), advice: `write "and" in place of "&&"`},
	{pattern: regexp.MustCompile(`\|\|`), advice: `write "or" in place of "||"`},
	{pattern: regexp.MustCompile(`\bis +(not|None|True|False)\b`), advice: `write "==" or "!=" in place of "is"`},
}

// advise returns what to add to a syntax error in source, if it has a known habit.
func advise(source string) string {
	code := lexeme.ReplaceAllStringFunc(source, func(found string) string {
		if strings.ContainsAny(found[:1], `"'#`) {
			return "_"
		}
		return found
	})
	for _, habit := range habits {
		if habit.pattern.MatchString(code) {
			return "; " + habit.advice
		}
	}
	return ""
}
