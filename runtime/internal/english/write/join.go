package write

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// join puts spaces between the words that are not empty.
func join(words ...string) string {
	size := len(words)
	for _, word := range words {
		size += len(word)
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, word := range words {
		if word != "" && joined.Len() > 0 {
			joined.WriteByte(' ')
		}
		joined.WriteString(word)
	}
	return joined.String()
}

// when gives text if it applies, and otherwise nothing.
func when(applies bool, text string) string { return either(applies, text, "") }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// series writes "a, b and c".
func series(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return join(strings.Join(items[:last], ", "), conjunction, items[last])
}

func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
