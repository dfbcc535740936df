package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a terminal might obey r rather than show it: a C0 or C1 control other than
// a newline or a tab, or a control of text direction.
func IsControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return unicode.Is(unicode.Bidi_Control, r)
}

// Escape spells each control in s as \uXXXX, and replaces bytes that are not UTF-8.
// JSON and logical forms read that spelling back, so they keep their meaning.
func Escape(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, IsControl) {
		return s
	}
	var escaped strings.Builder
	for _, r := range s {
		if IsControl(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
