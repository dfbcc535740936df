package webfile

// Inside double quotes, a backslash takes the meaning from a mark. A name with such an escape is taken as it stands:
// it is neither a list nor a placeholder.

import (
	"strings"
	"unicode/utf8"
)

// escapable are the marks that a backslash can precede. Before anything else it is itself.
const escapable = `\,;#/>→ ` + quotes

// escapeName returns what goes between the quotes. It always has an escape.
func escapeName(name string) string {
	var escaped strings.Builder
	for _, r := range name {
		if r != ' ' && strings.ContainsRune(escapable, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	if escaped.Len() == len(name) {
		escaped.WriteString(`\ `)
	}
	return escaped.String()
}

// scanQuoted reads up to a closing quote. It returns the token, and the length with that quote, or 0 if there is none.
func scanQuoted(s string) (token, int) {
	var text strings.Builder
	t := token{kind: quotedToken}
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		at += size
		if isQuote(r) {
			t.text = text.String()
			return t, at
		}
		if next, size := utf8.DecodeRuneInString(s[at:]); r == '\\' && strings.ContainsRune(escapable, next) {
			r, t.literal = next, true
			at += size
		}
		text.WriteRune(r)
	}
	return t, 0
}
