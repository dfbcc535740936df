package data

import (
	"bytes"
	"hash/crc32"
	"io"
	"os"
	"unicode/utf8"

	"github.com/p3-lang/p3/runtime/internal/files"
)

// lineIndex notes where a file's lines are, so that any can be read again. It keeps no file open.
type lineIndex struct {
	path string
	// start is the length of the byte-order mark, if there is one.
	start int64
	spans []span
}

// span is the place of a line. Its sum shows whether the file has changed.
type span struct {
	offset         int64
	length, number int
	sum            uint32
}

const byteOrderMark = "\ufeff"

// newLineIndex returns an empty index, or nil for a file that cannot have one: a pipe, or a file in UTF-16.
func newLineIndex(path string) *lineIndex {
	if !isRegular(path) {
		return nil
	}
	head := make([]byte, len(byteOrderMark))
	err := withFile(path, func(_ string, r io.Reader) error {
		_, err := io.ReadFull(r, head)
		return err
	})
	switch {
	case err != nil:
		return nil
	case bytes.Equal(head, []byte(byteOrderMark)):
		return &lineIndex{path: path, start: int64(len(head))}
	case !utf8.Valid(head[:1]):
		return nil
	}
	return &lineIndex{path: path}
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// build goes through the file, and notes each line before it is visited.
func (x *lineIndex) build(visit func(files.Line) error) error {
	return eachLine(x.path, func(line files.Line) error {
		x.spans = append(x.spans, span{
			offset: x.start + line.Offset,
			length: len(line.Text),
			number: line.Number,
			sum:    crc32.ChecksumIEEE([]byte(line.Text)),
		})
		return visit(line)
	})
}

// read visits some lines, by their places in the index.
func (x *lineIndex) read(places []int, visit func(files.Line) error) error {
	if len(places) == 0 {
		return nil
	}
	f, err := os.Open(x.path)
	if err != nil {
		return err
	}
	defer f.Close()
	for _, place := range places {
		s := x.spans[place]
		line := files.Line{File: x.path, Number: s.number}
		text := make([]byte, s.length)
		if _, err := f.ReadAt(text, s.offset); err != nil && err != io.EOF {
			return line.Errorf("%w", err)
		}
		if crc32.ChecksumIEEE(text) != s.sum {
			return line.Errorf("the file has changed since it was first read")
		}
		line.Text = string(text)
		if err := visit(line); err != nil {
			return err
		}
	}
	return nil
}

func eachLine(path string, visit func(files.Line) error) error {
	return withFile(path, func(path string, r io.Reader) error { return files.EachLine(path, r, visit) })
}

// measure counts the lines of a file that hold anything, and their bytes.
func measure(path string) (lines, size int, err error) {
	err = eachLine(path, func(line files.Line) error {
		lines++
		size += len(line.Text)
		return nil
	})
	return lines, size, err
}
