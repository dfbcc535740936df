// Package files reads text as people save it, and writes files so that a crash
// or a full disk leaves the old ones whole.
//
// Text may have a byte order mark, which may say that it is UTF-16, and any system's
// line ends. Every read is bounded by a limit. A file is written under a hidden name
// beside its place, synced, and then renamed into it.
package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/p3-lang/p3/runtime/limit"
)

var errEncoding = errors.New("the text is not UTF-8; save the file as UTF-8")

// decoder obeys and drops a byte order mark, and fails on what is then not UTF-8.
func decoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file's bytes into text with \n line ends. It leaves Unicode composition to whoever
// parses the text, because composing would join a mark to the last letter of an escape such as \n.
func Decode(name string, raw []byte) (string, error) {
	if utf8.Valid(raw) && !bytes.HasPrefix(raw, []byte("\ufeff")) { // the usual case needs no decoder
		return newlines.Replace(string(raw)), nil
	}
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
	// The size refuses a large file without reading it. A pipe has none, so reading is bounded too.
	info, err := f.Stat()
	if err == nil && info.Size() > int64(most.Max) {
		return nil, fmt.Errorf("%s: %w", path, most)
	}
	raw, err := io.ReadAll(io.LimitReader(f, int64(most.Max)+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > most.Max {
		return nil, fmt.Errorf("%s: %w", path, most)
	}
	return raw, nil
}

// ReadText reads and decodes a whole file.
func ReadText(path string) (string, error) {
	raw, err := Read(path, limit.FileBytes)
	if err != nil {
		return "", err
	}
	return Decode(path, raw)
}

// Digest identifies a decoded text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}
