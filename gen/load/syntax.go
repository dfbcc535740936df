package load

// This file places and rewords the YAML parser's errors.

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/toolchain"
)

var (
	yamlMessage   = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	anchors       = regexp.MustCompile(`&([\w-]+)`)
	// control matches the characters that YAML forbids.
	control = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\x{fffe}\x{ffff}]`)
	// oddSpace matches a no-break space in the indentation or after a key.
	oddSpace = regexp.MustCompile(`^(?: *|[^:#]*:)(\x{a0})`)
	// leadingTag matches a value that starts with "!".
	leadingTag = regexp.MustCompile(`^[^"'#]*?: +(![^\s,}]*)`)
	// The ways in which an unquoted expression trips YAML. The group is the text to quote.
	traps = []*regexp.Regexp{
		// key: lambda x: x
		regexp.MustCompile(`^\s*(?:- )?[^\s:#]+: +([^\s"'{|>#][^#]*: )`),
		// {key: set[entity]}
		regexp.MustCompile(`\{[^"']*: +([^\s"'\[{,][^"',:{]*\[)`),
		// {key: count(lambda x: x)}
		regexp.MustCompile(`\{[^"']*: +([^\s"',{][^"',{]*lambda|lambda)`),
		// key: [a] + b, or key: 'a' == b
		regexp.MustCompile(`^\s*(?:- )?[^\s:#]+: +(\[.*\] *[^\s#,}]|"[^"]*" *[^\s#,}]|'[^']*' *[^\s#,}'])`),
	}
)

// trapLines is how far past the line that the parser names a trap may be.
const trapLines = 8

// reportSyntax places a YAML error. The parser names the line of the problem, or of what encloses it, or none.
func reportSyntax(file *diag.File, err error, diags *diag.List) {
	at := diag.Pos{File: file, Line: 1, Column: 1}
	message := err.Error()
	found := yamlMessage.FindStringSubmatch(message)
	if found != nil {
		line, _ := strconv.Atoi(found[1]) // no line means the first
		at.Line = min(max(line, 1), len(file.Lines))
		message = message[len(found[0]):]
	}
	alias := unknownAnchor.FindStringSubmatch(message)
	switch {
	case alias != nil:
		reportAlias(at, alias[1], diags)
		return
	case strings.Contains(message, "control characters"):
		at = firstControl(at)
	case reportOddSpace(at, diags), reportTrap(at, message, diags):
		return
	case strings.HasPrefix(strings.TrimLeft(at.Source(), " "), "\t"):
		message = "indent with spaces, not tabs"
	case strings.HasPrefix(at.Source(), "```"):
		message = "remove the Markdown fence around the theory"
	}
	diags.Errorf(at, "invalid YAML: %s", message)
}

// atOffset moves at to a byte offset in its line.
func atOffset(at diag.Pos, offset int) diag.Pos {
	at.Column = utf8.RuneCountInString(at.Source()[:offset]) + 1
	return at
}

// firstControl returns the first forbidden character from the line of start on, or else start.
func firstControl(start diag.Pos) diag.Pos {
	for at := start; at.Line <= len(at.File.Lines); at.Line++ {
		span := control.FindStringIndex(at.Source())
		if span != nil {
			return atOffset(at, span[0])
		}
	}
	return start
}

// reportAlias finds an alias that has no anchor. The same letters may be a product or a comment elsewhere,
// so each place is respelled in turn until the parser complains of the new name.
func reportAlias(start diag.Pos, name string, diags *diag.List) {
	const marker = "-is-here"
	source := strings.Join(start.File.Lines, "\n")
	at := start
	alias := regexp.MustCompile(`\*` + regexp.QuoteMeta(name))
	for _, span := range alias.FindAllStringIndex(source, mostAliasTrials) {
		before := source[:span[0]]
		err := yaml.Unmarshal([]byte(source[:span[1]]+marker+source[span[1]:]), new(yaml.Node))
		if err != nil && strings.Contains(err.Error(), "'"+name+marker+"'") {
			at.Line = strings.Count(before, "\n") + 1
			lineStart := strings.LastIndex(before, "\n") + 1
			at = atOffset(at, len(before)-lineStart)
			source = before // only an anchor above the alias is worth suggesting
			break
		}
	}
	var earlier []string
	for _, found := range anchors.FindAllStringSubmatch(source, -1) {
		earlier = append(earlier, found[1])
	}
	diags.Errorf(at, "the alias *%s has no anchor &%s above it%s", name, name, toolchain.Suggest(name, earlier))
}

// mostAliasTrials bounds how often reportAlias parses the file.
const mostAliasTrials = 100

// reportOddSpace searches the lines around start for a space that only looks like YAML's, as pasted text may have.
func reportOddSpace(start diag.Pos, diags *diag.List) bool {
	at := start
	for at.Line = max(start.Line-1, 1); at.Line <= start.Line+1; at.Line++ {
		span := oddSpace.FindStringSubmatchIndex(at.Source())
		if span != nil {
			diags.Errorf(atOffset(at, span[2]), "invalid YAML: this is a no-break space; type an ordinary one")
			return true
		}
	}
	return false
}

// reportTrap searches the lines from start for a known trap, and reports whether there is one.
func reportTrap(start diag.Pos, message string, diags *diag.List) bool {
	last := min(start.Line+trapLines, len(start.File.Lines))
	for at := start; at.Line <= last; at.Line++ {
		line := at.Source()
		if parses(line) {
			continue
		}
		tag := leadingTag.FindStringSubmatchIndex(line)
		if tag != nil {
			diags.Errorf(atOffset(at, tag[2]), tagMessage, line[tag[2]:tag[3]])
			return true
		}
		for _, trap := range traps {
			span := trap.FindStringSubmatchIndex(line)
			if span != nil && !strings.Contains(message, "character") {
				diags.Errorf(atOffset(at, span[2]),
					"quote this, or put it in a | block: YAML reads part of it as its own syntax (%s)", message)
				return true
			}
		}
	}
	return false
}

// parses reports whether a line is YAML by itself.
func parses(line string) bool { return yaml.Unmarshal([]byte(line), new(yaml.Node)) == nil }
