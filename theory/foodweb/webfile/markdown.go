package webfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
)

// block is the text inside a fence.
type block struct {
	language string
	// The fences are on these lines, and the text is content[start:end].
	firstLine, lastLine int
	start, end          int
}

var drawingLanguages = wordSet("mermaid dot graphviz gv")

func hasFence(content string) bool {
	for line := range strings.Lines(content) {
		if strings.HasPrefix(strings.TrimLeft(line, " "), "```") || strings.HasPrefix(line, "~~~mermaid") {
			return true
		}
	}
	return false
}

// findBlock returns the one fenced drawing, or else the one fenced block.
func (b *builder) findBlock(content string) (block, error) {
	var drawings, others []block
	var open *block
	number := 0
	offset := 0
	for line := range strings.Lines(content) {
		number++
		offset += len(line)
		bare := strings.TrimSpace(line)
		if !strings.HasPrefix(bare, "```") && !strings.HasPrefix(line, "~~~") {
			continue
		}
		if open == nil {
			open = &block{language: strings.Trim(bare, "`~{} "), firstLine: number, start: offset}
			continue
		}
		open.lastLine = number
		open.end = offset - len(line)
		if drawingLanguages[strings.ToLower(open.language)] {
			drawings = append(drawings[:min(len(drawings), 1)], *open)
		} else {
			others = append(others[:min(len(others), 1)], *open)
		}
		open = nil
	}
	if open != nil {
		return block{}, b.errorf(open.firstLine, "this fence is never closed")
	}
	if len(drawings) == 0 {
		drawings = others
	}
	if len(drawings) > 1 {
		return block{}, b.errorf(drawings[1].firstLine, "this is a second fenced block; keep only the web")
	}
	return drawings[0], nil
}

// readMarkdown reads the web inside a fence. The prose around it is skipped, unless it adds a link.
func (b *builder) readMarkdown(content string) error {
	found, err := b.findBlock(content)
	if err != nil {
		return err
	}
	// Empty lines keep the line numbers right.
	inside := strings.Repeat("\n", found.firstLine) + content[found.start:found.end]
	if err := b.readText(inside); err != nil {
		return err
	}
	number := 0
	for line := range strings.Lines(content) {
		number++
		if number >= found.firstLine && number <= found.lastLine || len(line) > longestName {
			continue
		}
		if err := b.ctx.Err(); err != nil {
			return err
		}
		if b.byConvention && b.reversesArrows(line) {
			return b.errorf(number, `this says that arrows point to the food; label them "eats"`)
		}
		line = bareLine(strings.TrimSpace(line))
		s, err := parseStatement(line)
		if err == nil && statesLink(line) && b.wouldAdd(s) {
			return b.errorf(number, "%s is outside the fence, and the web lacks it; add it there or remove it",
				quote(line))
		}
	}
	b.remark("Read only the fenced block", fmt.Sprintf("lines %d to %d", found.firstLine, found.lastLine))
	return nil
}

// wouldAdd reports whether a statement gives an organism of the web a link that the web lacks.
func (b *builder) wouldAdd(s statement) bool {
	for i, stated := range s.senses {
		foods := b.findAll(s.lists[i])
		eaters := b.findAll(s.lists[i+1])
		if stated == eats {
			foods, eaters = eaters, foods
		}
		isKnown := func(id int) bool { return id >= 0 }
		if !s.arrows && !slices.ContainsFunc(slices.Concat(foods, eaters), isKnown) {
			continue
		}
		for _, food := range foods {
			for _, eater := range eaters {
				if !b.linked[Link{Food: food, Eater: eater}] {
					return true
				}
			}
		}
	}
	return false
}

// findAll returns the organism of each typed name, or -1.
func (b *builder) findAll(names []string) []int {
	ids := make([]int, len(names))
	for i, name := range names {
		id, known := b.byKey[importer.Key(name)]
		if !known {
			id, known = b.byKey[typedKey(name)]
		}
		if !known {
			id = -1
		}
		ids[i] = id
	}
	return ids
}
