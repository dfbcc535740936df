package main

// This file does what a reader of a page would.

import (
	"bufio"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// followAll follows some parts of the manual, one after another.
func (s shell) followAll(parts ...string) shell {
	for _, part := range parts {
		s = s.follow(part, readPart(s.T, part))
	}
	return s
}

// follow saves each file, and runs each shell block as a subtest. It returns the shell as the last command left it.
func (s shell) follow(name string, blocks []block) shell {
	whole := s.T
	for _, b := range blocks {
		s.save(b)
		commands := slices.DeleteFunc(b.commands(), func(c command) bool { return excuseFor(c) != "" })
		if len(commands) == 0 {
			continue
		}
		passed := whole.Run(strings.TrimPrefix(name, "docs/"), func(t *testing.T) {
			skipIfLacking(t, b.content)
			for _, c := range commands {
				s = s.under(t).step(c, whole)
			}
		})
		if !passed {
			whole.FailNow() // what follows builds on it
		}
		s = s.under(whole)
	}
	return s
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

func skipIfLacking(t *testing.T, commands string) {
	if _, err := os.Stat(os.Getenv("P3_DATA")); err != nil && strings.Contains(commands, "$P3_DATA") {
		t.Skip("the real data is not part of the project; set P3_DATA to a directory that has it")
	}
	for sign, program := range map[string]string{".png": "tesseract", "curl ": "curl", "sha256sum ": "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(commands, sign) {
			t.Skipf("no %s on the PATH", program)
		}
	}
}

// The pages name one platform, and the tests build for the one that they can run.
var onThisPlatform = strings.NewReplacer("linux-amd64", platform, "linux/amd64", platform)

const usualAddress = "127.0.0.1:8080"

var serves = regexp.MustCompile(`^\S+ serve\b`)

// step runs one command. A server that it starts lasts as long as the whole test.
func (s shell) step(c command, whole *testing.T) shell {
	line := onThisPlatform.Replace(c.line)
	if dir, ok := strings.CutPrefix(line, "cd "); ok {
		return s.in(dir)
	}
	if assignment, ok := strings.CutPrefix(line, "export "); ok {
		name, _, _ := strings.Cut(assignment, "=")
		return s.with(name + "=" + s.run(line+"; printenv "+name))
	}
	if serves.MatchString(line) {
		s.server = s.serve(line, whole)
		return s
	}
	if strings.Contains(line, "curl ") {
		line = s.toOwnServer(line)
	}
	s.expectShown(line, s.run(line), onThisPlatform.Replace(c.shown))
	return s
}

// serve starts a server on a free port of loopback, whatever the line says, and returns its address.
func (s shell) serve(line string, whole *testing.T) string {
	server := exec.CommandContext(whole.Context(), "sh", "-ec", "exec "+line+" --addr 127.0.0.1:0")
	server.Dir = s.dir
	server.Env = s.env
	messages, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		s.Fatal(err)
	}
	whole.Cleanup(func() { _ = server.Wait() }) // the end of the test has killed it
	var said []string
	for lines := bufio.NewScanner(messages); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "listening on http://"); ok {
			return address
		}
		said = append(said, lines.Text())
	}
	s.Fatalf("%s did not listen:\n%s", line, strings.Join(said, "\n"))
	return ""
}

// toOwnServer sends a page's request to the server that the page started, and has any error's status fail it.
func (s shell) toOwnServer(line string) string {
	if s.server == "" || !strings.Contains(line, usualAddress) {
		s.Fatalf("%s does not go to a server that a page has started, at %s", line, usualAddress)
	}
	return strings.NewReplacer(usualAddress, s.server, "curl ", "curl --fail-with-body --noproxy '*' ").Replace(line)
}

// expectShown looks in a command's output for the lines shown under it, in their order. Three dots stand for any text.
func (s shell) expectShown(line, output, shown string) {
	rest := strings.Split(output, "\n")
	for want := range strings.Lines(shown) {
		if strings.TrimSpace(want) == "..." {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(blur(want)), `\.\.\.`, ".*") + "$")
		i := slices.IndexFunc(rest, func(found string) bool {
			return pattern.MatchString(blur(found)) && isNear(want, found)
		})
		if i < 0 {
			s.Errorf("%s did not print %q:\n%s", line, want, output)
		}
		rest = rest[i+1:]
	}
}

var (
	measured   = regexp.MustCompile(`[-<>]?\d+\.\d+%?|[<>]?\d+%`)
	percentage = regexp.MustCompile(`([\d.]+)%`)
)

// blur leaves out spacing, and the weights and probabilities that any change to training moves.
func blur(line string) string {
	return strings.Join(strings.Fields(measured.ReplaceAllString(line, "#")), " ")
}

// isNear reports whether the first percentage that a page shows in a line is within two points of the real one.
func isNear(want, found string) bool {
	first := func(line string) float64 {
		match := percentage.FindStringSubmatch(line)
		if match == nil {
			return math.NaN()
		}
		number, _ := strconv.ParseFloat(match[1], 64)
		return number
	}
	return math.IsNaN(first(want)) || math.Abs(first(want)-first(found)) <= 2
}
