// Package webfile reads who eats whom from the files in which people keep food webs: typed lines, edge lists,
// matrices, Excel workbooks, Graphviz's DOT and Mermaid flowcharts.
//
// The content decides the format. A drawing announces itself with a keyword. A table is found by splitting the first
// rows at each separator in turn, until they show a header that gives a direction or names above numbers. Anything
// else is typed lines. Each reader hands names and links to one builder, which counts them against the limits before
// it stores them. No reader passes over what it does not understand: it refuses the line, and whatever it leaves out
// on purpose goes into the notes.
package webfile

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
)

// Web is what a file says.
type Web struct {
	// Names are the organisms, in lower case. Some may have no links.
	Names []string
	Links []Link
	// Notes say which way the links were read, and then what was left out or merged.
	Notes []string
}

// Link says that one organism eats another. Both are positions in Names.
type Link struct{ Food, Eater int }

// Decode returns a file's text. If it is not text, the error says what it seems to be.
func Decode(file string, raw []byte) (string, error) {
	// Decoding makes copies, so a web that is too large is refused first. JSON has limits of its own.
	isJSON := bytes.HasPrefix(bytes.TrimLeft(raw, "\ufeff \t\r\n"), []byte("{"))
	err := checkSize("the file", len(raw), textBytesPerLink)
	if err != nil && !isJSON {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	content, err := importer.Decode(file, raw)
	if err == nil && !strings.ContainsRune(content, 0) {
		return content, nil
	}
	if bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")) {
		return "", fmt.Errorf("%s: this seems to be an old or encrypted Office file; save it as plain .xlsx or CSV",
			file)
	}
	kind := http.DetectContentType(raw)
	if strings.HasPrefix(kind, "text/") && err != nil {
		return "", err
	}
	if strings.HasPrefix(kind, "text/") || kind == "application/octet-stream" {
		return "", fmt.Errorf("%s: this is not UTF-8 text; %s", file, formats)
	}
	return "", fmt.Errorf("%s: this is not text, and seems to be %s; %s", file, kind, formats)
}

const formats = "give the web as typed lines, CSV, .xlsx, DOT or Mermaid, or as a picture in PNG, JPEG, GIF or WebP"

// ReadText reads a web in any of the text formats. Lines must end in \n, as Decode leaves them.
func ReadText(ctx context.Context, file, content string) (*Web, error) {
	if err := checkSize("the file", len(content), textBytesPerLink); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	b := newBuilder(ctx, file)
	read := b.readText
	if hasFence(content) {
		read = b.readMarkdown
	}
	if err := read(content); err != nil {
		return nil, err
	}
	return b.finish()
}

func (b *builder) readText(content string) error {
	start := strings.TrimSpace(content)
	switch {
	case strings.HasPrefix(start, "<") || strings.HasPrefix(start, "%PDF-"):
		return fmt.Errorf("%s: this seems to be XML, HTML or PDF; %s", b.file, formats)
	case isSketch(start):
		return b.readSentences(content)
	case isDOT(content):
		return b.readDOT(content)
	case isMermaid(content):
		return b.readMermaid(content)
	}
	found, err := b.findTextTable(content)
	if err != nil {
		return err
	}
	if found != nil {
		return found.read(b)
	}
	return b.readSentences(content)
}

// guard turns a library's panic over a faulty file into an error. It must be deferred.
func guard(file string, err *error) {
	cause := recover()
	if cause != nil {
		*err = fmt.Errorf("%s: the file is damaged: %v", file, cause)
	}
}
