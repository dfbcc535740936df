package webfile

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// checkArchive bounds what excelize will hold in memory, and returns what it learns on the way.
func checkArchive(ctx context.Context, raw []byte) (*contents, error) {
	const mostParts = 5000
	if bytes.Count(raw, []byte("PK\x01\x02")) > mostParts {
		return nil, errors.New("the workbook has too many parts; save the sheet with the web as CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, fmt.Errorf("cannot read the workbook: %w", err)
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "xl/workbook.xml" }) {
		return nil, errors.New("this is a zip archive, but no .xlsx workbook; save the sheet as .xlsx or CSV")
	}
	size := 0
	for _, part := range archive.File {
		size += int(min(part.UncompressedSize64, uint64(limit.FileBytes.Max)+1))
		if err := checkSize("the unzipped workbook", size, workbookBytesPerLink); err != nil {
			return nil, fmt.Errorf("%w; a larger sheet can be read as CSV", err)
		}
	}
	found := &contents{size: int64(size), merges: map[string][]merge{}, parts: map[string]string{}}
	elements := elementCount{found: found}
	for _, part := range archive.File {
		if err := elements.check(ctx, part); err != nil {
			return nil, fmt.Errorf("cannot read the workbook: %w", err)
		}
	}
	return found, nil
}

// elementCount counts XML elements. Those inside cells and rows are streamed, and most others are kept in memory.
type elementCount struct {
	streamed, kept int
	found          *contents
}

// check refuses a part that is costly or damaged: excelize ends a sheet at a fault in silence.
func (c *elementCount) check(ctx context.Context, part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if !strings.HasSuffix(part.Name, ".xml") && !strings.HasSuffix(part.Name, ".rels") {
		return nil
	}
	count := &c.kept
	if strings.HasPrefix(part.Name, "xl/worksheets/") {
		count = &c.streamed
	}
	// One tag with millions of attributes would otherwise be built whole.
	const longestToken = 1 << 20
	source := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(source)
	depth := 0
	uncomputed := false
	isText := false // a formula may rightly give an empty text
	element := ""
	for {
		source.N = longestToken
		next, err := decoder.Token()
		if source.N == 0 {
			return errors.New("a tag or a text in it is too long")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch t := next.(type) {
		case xml.StartElement:
			depth++
			*count++
			element = t.Name.Local
			uncomputed = uncomputed || element == "f"
			if err := c.checkLimits(ctx, depth); err != nil {
				return err
			}
			c.found.add(part.Name, t)
			if element == "c" {
				uncomputed = false
				isText = slices.ContainsFunc(t.Attr, func(a xml.Attr) bool { return a.Value == "str" })
			}
		case xml.CharData:
			uncomputed = uncomputed && element != "v"
		case xml.EndElement:
			depth--
			if t.Name.Local == "c" && uncomputed && !isText {
				return errors.New("a formula has no saved result; open the workbook in a spreadsheet and save it")
			}
		}
	}
}

func (c *elementCount) checkLimits(ctx context.Context, depth int) error {
	if err := limit.Nesting.Check(depth); err != nil {
		return err
	}
	if err := checkSize("the number of cells", c.streamed, elementsPerLink); err != nil {
		return err
	}
	if err := checkSize("the number of styles and texts", c.kept, mentionsPerLink); err != nil {
		return err
	}
	return ctx.Err()
}
