package main

// This file takes a page of the manual apart.

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// pages lists the manual, by paths in the checkout.
func pages(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	names := []string{"README.md", "CHANGELOG.md"}
	for _, path := range found {
		names = append(names, "docs/"+filepath.Base(path))
	}
	return names
}

var (
	heading     = regexp.MustCompile(`^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorOf is the name by which a link reaches a heading, as GitHub makes it.
func anchorOf(title string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

type page struct {
	anchors []string
	blocks  []block
	// prose is all that is outside the blocks.
	prose string
}

// block is a fenced block. One that belongs in a file is marked file=NAME or append=NAME.
type block struct {
	language, action, file, content string
	// section is the anchor of the heading above it.
	section string
}

func parse(markdown string) (p page) {
	var open *block
	section := ""
	for line := range strings.Lines(markdown) {
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && open == nil:
			language, mark, _ := strings.Cut(info, " ")
			action, file, _ := strings.Cut(mark, "=")
			open = &block{language: language, action: action, file: file, section: section}
		case isFence:
			p.blocks = append(p.blocks, *open)
			open = nil
		case open != nil:
			open.content += line
		default:
			p.prose += line
			if title := heading.FindStringSubmatch(line); title != nil {
				section = anchorOf(title[1])
				p.anchors = append(p.anchors, section)
			}
		}
	}
	return p
}

// readPart returns the blocks of a page, or with page#anchor those of one section.
func readPart(t *testing.T, part string) []block {
	t.Helper()
	name, section, _ := strings.Cut(part, "#")
	blocks := parse(inCheckout(t).read(name)).blocks
	return slices.DeleteFunc(blocks, func(b block) bool { return section != "" && b.section != section })
}

// command is a line to type, and what the page shows of its output.
type command struct{ line, shown string }

var comment = regexp.MustCompile(`(^|\s{2,})#.*`)

// commands reads a shell block. In a console block each follows "$ ", and in an sh block each line is one.
func (b block) commands() (all []command) {
	content := strings.ReplaceAll(b.content, "\\\n", " ")
	var entries []string
	switch b.language {
	case "console":
		entries = strings.Split("\n"+content, "\n$ ")[1:]
	case "sh":
		entries = strings.Split(content, "\n")
	}
	for _, entry := range entries {
		line, shown, _ := strings.Cut(entry, "\n")
		if line = comment.ReplaceAllString(line, ""); line != "" {
			all = append(all, command{line: line, shown: shown})
		}
	}
	return all
}
