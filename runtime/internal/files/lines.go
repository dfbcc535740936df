package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/limit"
)

// Line is a trimmed line of a file.
type Line struct {
	File   string
	Number int
	Text   string
	// Offset counts the bytes before Text, as UTF-8 and with no byte-order mark. Only EachLine sets it.
	Offset int64
}

// Place is the line's file:number.
func (l Line) Place() string { return fmt.Sprintf("%s:%d", l.File, l.Number) }

// Errorf makes an error that starts with the line's place.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.Place(), fmt.Errorf(format, args...))
}

// EachLine streams the lines of r that are neither blank nor a # or // comment.
// Like Decode, it does not compose them.
func EachLine(name string, r io.Reader, visit func(Line) error) error {
	scanner := bufio.NewScanner(transform.NewReader(r, encodings.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 0, min(64<<10, limit.LineBytes.Max)), limit.LineBytes.Max)
	var lines lineSplitter
	scanner.Split(lines.split)
	line := Line{File: name}
	for scanner.Scan() {
		offset := lines.start
		// A carriage return alone ends a line too.
		for piece := range strings.SplitSeq(strings.TrimRight(scanner.Text(), "\r"), "\r") {
			line.Number++
			line.Text = strings.TrimSpace(piece)
			line.Offset = offset + int64(len(piece)-len(strings.TrimLeftFunc(piece, unicode.IsSpace)))
			offset += int64(len(piece) + len("\r"))
			if line.Text == "" || line.Text[0] == '#' || strings.HasPrefix(line.Text, "//") {
				continue
			}
			if err := visit(line); err != nil {
				return err
			}
		}
	}
	err := scanner.Err()
	if err == nil {
		return nil
	}
	if errors.Is(err, bufio.ErrTooLong) {
		err = limit.LineBytes
	}
	line.Number++ // the fault is in the line that was not finished
	return line.Errorf("%w", err)
}

// lineSplitter cuts a stream into lines.
type lineSplitter struct {
	searched int
	// start is the offset of the last line, and next that of the one to come.
	start, next int64
}

// split is bufio.ScanLines, but does not search a long line again after each short read.
func (s *lineSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	if !atEOF && bytes.IndexByte(data[s.searched:], '\n') < 0 {
		s.searched = len(data)
		return 0, nil, nil
	}
	s.searched = 0
	length, line, err := bufio.ScanLines(data, atEOF)
	s.start = s.next
	s.next += int64(length)
	return length, line, err
}

// EachTextLine is EachLine over a whole file in a format with no escapes, whose text it composes.
func EachTextLine(path string, visit func(Line) error) error {
	content, err := ReadText(path)
	if err != nil {
		return err
	}
	return EachLine(path, strings.NewReader(norm.NFC.String(content)), visit)
}
