package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The later pages go on in the module that the tutorial made.
func TestDocs(t *testing.T) {
	s := newShell(t)
	docs := inCheckout(t).in("docs")
	for _, page := range []string{"tutorial.md", "language.md", "lexicon.md", "shipping.md"} {
		s = s.follow(page, docs.read(page))
	}
}

func TestTheDetectorGuide(t *testing.T) {
	newShell(t).follow("detector.md", inCheckout(t).in("docs").read("detector.md"))
}

var fence = regexp.MustCompile("(?ms)^```(\\w+)(?: (file|append)=(\\S+))?\n(.*?)^```$")

// block is a fenced block of a page. One that belongs in a file is marked file=NAME or append=NAME.
type block struct{ language, action, file, content string }

func blocks(markdown string) []block {
	var all []block
	for _, match := range fence.FindAllStringSubmatch(markdown, -1) {
		all = append(all, block{language: match[1], action: match[2], file: match[3], content: match[4]})
	}
	return all
}

// save writes a block to its file, if it has one.
func (s shell) save(b block) {
	switch b.action {
	case "file":
		s.write(b.file, b.content)
	case "append":
		s.write(b.file, s.read(b.file)+b.content)
	}
}

// follow does what a reader of the page would: it saves each file, and runs each console block.
func (s shell) follow(page, markdown string) shell {
	commands := 0
	for _, b := range blocks(markdown) {
		s.save(b)
		if b.language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+b.content, "\n$ ")[1:] {
			s = s.step(page, step)
			commands++
		}
	}
	if commands == 0 {
		s.Fatalf("%s has no commands", page)
	}
	return s
}

// step runs a command, and looks in its output for the lines shown under it, in their order.
// Three dots stand for any text.
func (s shell) step(page, step string) shell {
	line, shown, _ := strings.Cut(step, "\n")
	if dir, ok := strings.CutPrefix(line, "cd "); ok {
		return s.in(dir)
	}
	// The pages name one platform; the test builds for the one that it can run.
	here := strings.NewReplacer("linux-amd64", platform, "linux/amd64", platform)
	output := s.run(here.Replace(line))
	rest := strings.Split(output, "\n")
	for want := range strings.Lines(here.Replace(shown)) {
		if strings.TrimSpace(want) == "..." {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(blur(want)), `\.\.\.`, ".*") + "$")
		i := slices.IndexFunc(rest, func(found string) bool { return pattern.MatchString(blur(found)) })
		if i < 0 {
			s.Errorf("%s: %s did not print %q:\n%s", page, line, want, output)
		}
		rest = rest[i+1:]
	}
	return s
}

var measured = regexp.MustCompile(`[-<>]?\d+\.\d+%?|[<>]?\d+%`)

// blur leaves out spacing, and the weights and probabilities that any change to training moves.
func blur(line string) string {
	return strings.Join(strings.Fields(measured.ReplaceAllString(line, "#")), " ")
}
