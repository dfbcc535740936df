// Package files reads text as people save it, and writes files so that a crash
// or a full disk leaves the old ones whole.
package files

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/limit"
)

var errEncoding = errors.New("the text is not UTF-8; save the file as UTF-8")

func decoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file's bytes into text with \n line ends. It leaves Unicode composition to whoever
// parses the text, because composing would join a mark to the last letter of an escape such as \n.
func Decode(name string, raw []byte) (string, error) {
	decoded, _, err := transform.Bytes(decoder(), raw)
	if err != nil {
		return "", fmt.Errorf("%s:%d: %w", name, bytes.Count(decoded, []byte("\n"))+1, errEncoding)
	}
	return newlines.Replace(string(decoded)), nil
}

// Read returns a file's bytes, unless there are more than most allows.
func Read(path string, most *limit.Limit) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > int64(most.Max) {
		return nil, fmt.Errorf("%s: %w", path, most)
	}
	raw, err := io.ReadAll(io.LimitReader(f, int64(most.Max)+1))
	if err == nil && len(raw) > most.Max {
		err = fmt.Errorf("%s: %w", path, most)
	}
	return raw, err
}

// ReadText reads and decodes a whole file.
func ReadText(path string) (string, error) {
	raw, err := Read(path, limit.FileBytes)
	if err != nil {
		return "", err
	}
	return Decode(path, raw)
}

// Line is a trimmed line of a file.
type Line struct {
	File   string
	Number int
	Text   string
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
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 0, min(64<<10, limit.LineBytes.Max)), limit.LineBytes.Max)
	searched := 0 // without it, a long line is searched again after each short read
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	line := Line{File: name}
	for scanner.Scan() {
		for piece := range strings.SplitSeq(strings.TrimRight(scanner.Text(), "\r"), "\r") {
			line.Number++
			line.Text = strings.TrimSpace(piece)
			if line.Text == "" || line.Text[0] == '#' || strings.HasPrefix(line.Text, "//") {
				continue
			}
			if err := visit(line); err != nil {
				return err
			}
		}
	}
	line.Number++
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return line.Errorf("%w", limit.LineBytes)
	} else if scanner.Err() != nil {
		return line.Errorf("%w", scanner.Err())
	}
	return nil
}

// EachTextLine is EachLine over a whole file in a format with no escapes, whose text it composes.
func EachTextLine(path string, visit func(Line) error) error {
	content, err := ReadText(path)
	if err != nil {
		return err
	}
	return EachLine(path, strings.NewReader(norm.NFC.String(content)), visit)
}

// Digest identifies a decoded text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}
