// Package launch serves the project's own tools: it runs the binaries in bin/, and ends a tool on any error.
// The tools run from the root of the checkout, after make build.
package launch

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is Check for a call with a result.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// Usage is what a process took.
type Usage struct {
	Wall, CPU time.Duration
	State     *os.ProcessState
}

// Run runs a command line, whose words have no spaces, and sends its output to stdout.
func Run(stdout io.Writer, line string) Usage {
	return Must(Try(stdout, strings.Fields(line)...))
}

// Try is Run for a command that may fail, or has spaces in its words. The error includes its messages.
func Try(stdout io.Writer, words ...string) (Usage, error) {
	var stderr bytes.Buffer
	c := exec.Command(words[0], words[1:]...)
	c.Stdout = stdout
	c.Stderr = &stderr
	began := time.Now()
	err := c.Run()
	used := Usage{Wall: time.Since(began), State: c.ProcessState}
	if used.State != nil {
		used.CPU = used.State.UserTime() + used.State.SystemTime()
	}
	if err != nil {
		return used, fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &stderr)
	}
	return used, nil
}

// Part is a piece of a tool's work that can be asked for by name.
type Part struct {
	Name string
	Run  func()
	// OnRequest keeps a slow part from running unless it is named.
	OnRequest bool
}

// Chosen returns the parts that the command line names, in their own order, or the usual ones if it names none.
// what is the user's word for a part.
func Chosen(what string, parts []Part) []Part {
	asked := os.Args[1:]
	var names []string
	var chosen []Part
	for _, part := range parts {
		names = append(names, part.Name)
		if len(asked) == 0 && !part.OnRequest || slices.Contains(asked, part.Name) {
			chosen = append(chosen, part)
		}
	}
	for _, name := range asked {
		if !slices.Contains(names, name) {
			log.Fatalf("unknown %s %q; the %[1]ss are: %[3]s", what, name, strings.Join(names, " "))
		}
	}
	return chosen
}

// Row prints a row of a Markdown table.
func Row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// Head starts a Markdown table.
func Head(cells ...string) {
	Row(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}
