package emit

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/imports"
)

// render gives each source's text. Laying it out is most of the compiler's work, so the files are done side by side.
func render(sources ...source) ([]File, error) {
	files := make([]File, len(sources))
	var group errgroup.Group
	for i, s := range sources {
		var raw bytes.Buffer
		if err := s.Render(&raw); err != nil {
			return nil, err
		}
		group.Go(func() error {
			formatted, err := layOut(s.name, raw.Bytes())
			files[i] = File{Name: s.name, Content: formatted, Mark: "// " + notice}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("p3 wrote invalid Go, which is a bug: %w", err)
	}
	return files, nil
}

// layOut formats a file as goimports would. That prints all that it is given twice, so it gets only the imports.
func layOut(name string, raw []byte) ([]byte, error) {
	const opening, closing = "\nimport (\n", "\n)\n"
	start := bytes.Index(raw, []byte(opening))
	if start < 0 {
		return format.Source(raw)
	}
	end := start + bytes.Index(raw[start:], []byte(closing)) + len(closing)
	options := &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8}
	head, err := imports.Process(name, raw[:end], options)
	if err != nil {
		return nil, err
	}
	return format.Source(slices.Concat(head, raw[end:]))
}
