package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	code = regexp.MustCompile("`[^`]*`")
)

func TestLinksLeadSomewhere(t *testing.T) {
	s := inCheckout(t)
	for _, name := range pages(t) {
		prose := code.ReplaceAllString(parse(s.read(name)).prose, "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := fs.Stat(os.DirFS(checkout), target); err != nil {
				t.Errorf("%s links to %s, which is not there", name, match[1])
			} else if anchor != "" && !slices.Contains(parse(s.read(target)).anchors, anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", name, match[1])
			}
		}
		if name != readme && !strings.Contains(s.read(readme), "]("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
}

var (
	pageName = regexp.MustCompile(`docs/[a-z]+\.md`)
	testName = regexp.MustCompile("`((?:Test|Fuzz)[A-Z]\\w+)`")
)

func TestCodeAndPagesNameEachOtherRightly(t *testing.T) {
	s := inCheckout(t)
	manual := pages(t)
	var tests strings.Builder
	for _, name := range projectFiles(t) {
		isTest := strings.HasSuffix(name, "_test.go")
		if isTest {
			tests.WriteString(s.read(name))
		}
		if isTest || path.Ext(name) != ".go" && name != "Makefile" {
			continue
		}
		for _, named := range pageName.FindAllString(s.read(name), -1) {
			if !slices.Contains(manual, named) {
				t.Errorf("%s names %s, which is not there", name, named)
			}
		}
	}
	for _, name := range manual {
		for _, match := range testName.FindAllStringSubmatch(s.read(name), -1) {
			if !strings.Contains(tests.String(), "func "+match[1]+"(") {
				t.Errorf("%s names the test %s, which is not there", name, match[1])
			}
		}
	}
}

func projectFiles(t *testing.T) []string {
	t.Helper()
	names, err := listProject()
	if err != nil {
		t.Fatal(err)
	}
	return names
}
