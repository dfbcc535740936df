//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// session is a REPL on a real terminal.
type session struct {
	*testing.T
	process       *exec.Cmd
	keyboard, tty *os.File
	before        *term.State
	screen        chan string
	unread        string
}

func startREPL(t *testing.T) *session {
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("no terminal:", err)
	}
	s := &session{T: t, process: self("repl"), keyboard: keyboard, tty: tty, screen: make(chan string, 1000)}
	s.before = must(term.GetState(int(tty.Fd())))
	home := t.TempDir() // for the history
	s.process.Env = append(s.process.Env, "HOME="+home, "XDG_CACHE_HOME="+home)
	s.process.Env = append(s.process.Env, "P3_MAX_STEPS=1000000000000") // so that a query can last
	s.process.Stdin, s.process.Stdout, s.process.Stderr = tty, tty, tty
	s.process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(s.process.Start())
	t.Cleanup(func() {
		_ = s.process.Process.Kill() // it has ended, unless the test failed
		tty.Close()
		keyboard.Close()
	})
	go func() {
		buffer := make([]byte, 4096)
		for n, err := keyboard.Read(buffer); err == nil; n, err = keyboard.Read(buffer) {
			s.screen <- string(buffer[:n])
		}
	}()
	s.await(prompt)
	return s
}

const prompt = "foodweb> "

func (s *session) press(keys string) { must(io.WriteString(s.keyboard, keys)) }

// await returns what appears on the screen before want does.
func (s *session) await(want string) (before string) {
	s.Helper()
	for !strings.Contains(s.unread, want) {
		select {
		case more := <-s.screen:
			s.unread += more
		case <-time.After(time.Minute):
			s.Fatalf("no %q in %q", want, s.unread)
		}
	}
	before, s.unread, _ = strings.Cut(s.unread, want)
	return before
}

func (s *session) ends(status int) {
	s.Helper()
	timer := time.AfterFunc(time.Minute, func() { _ = s.process.Process.Kill() })
	defer timer.Stop()
	err := s.process.Wait()
	if s.process.ProcessState.ExitCode() != status {
		s.Fatalf("%v, want status %d", err, status)
	}
	if !reflect.DeepEqual(must(term.GetState(int(s.keyboard.Fd()))), s.before) {
		s.Error("the terminal was not restored")
	}
}

// keepBusy gives the REPL a line that cannot finish, and returns once it has begun.
func (s *session) keepBusy() {
	path := filepath.Join(s.TempDir(), "pipe")
	check(syscall.Mkfifo(path, 0o600))
	s.press(":env " + path + "\r")
	pipe := must(os.OpenFile(path, os.O_WRONLY, 0))
	s.Cleanup(func() { pipe.Close() })
}

func TestCtrlCReturnsToThePrompt(t *testing.T) {
	s := startREPL(t)
	for range 3 {
		s.keepBusy()
		s.press("\x03")
		s.await("interrupted")
		s.await(prompt)
	}
	s.press(":half a line\x03" + question + "\r")
	s.await(sentence)
	s.await(prompt)
	s.press("\x04")
	s.ends(0)
}

func TestCtrlCCancelsAQuery(t *testing.T) {
	s := startREPL(t)
	// This tries every way to pick twelve entities. It builds no value, so no limit on memory ends it first.
	const variables = "abcdefghijkl"
	form := "false"
	for _, variable := range variables {
		form = fmt.Sprintf("%s or %c != %[2]c", form, variable)
	}
	for _, variable := range variables {
		form = fmt.Sprintf("exists(lambda %c: %s)", variable, form)
	}
	s.press("= " + form + "\r")
	// Nothing shows that the query has begun, and a Ctrl-C that comes too early does not reach it.
	for range 600 {
		if strings.Contains(s.unread, "interrupted") {
			break
		}
		select {
		case more := <-s.screen:
			s.unread += more
		case <-time.After(100 * time.Millisecond):
			s.press("\x03")
		}
	}
	s.await("interrupted")
	s.await(prompt)
	s.press(question + "\r")
	s.await(sentence)
}

func TestSIGTERMEndsTheREPL(t *testing.T) {
	for _, busy := range []bool{false, true} {
		s := startREPL(t)
		if busy {
			s.keepBusy()
		}
		check(s.process.Process.Signal(syscall.SIGTERM))
		s.ends(130)
	}
}

func TestTheEditorEchoesNoControls(t *testing.T) {
	s := startREPL(t)
	s.press("what\u202e eats\u009b the mouse\r")
	shown := s.await(sentence)
	if strings.ContainsAny(shown, "\u202e\u009b") {
		t.Errorf("%q", shown)
	}
}

func TestSIGTERMEndsAREPLThatWaitsOnAPipe(t *testing.T) {
	c := self("repl")
	in := must(c.StdinPipe())
	out := must(c.StdoutPipe())
	check(c.Start())
	must(io.WriteString(in, "= 1\n"))
	must(out.Read(make([]byte, 1)))
	check(c.Process.Signal(syscall.SIGTERM))
	err := c.Wait()
	if c.ProcessState.ExitCode() != 130 {
		t.Error(err)
	}
}

func TestTheREPLRefusesALineThatIsTooLong(t *testing.T) {
	c := self("repl")
	c.Env = append(c.Env, "P3_MAX_LINE_BYTES=10000")
	c.Stdin = strings.NewReader(strings.Repeat("a", 20_000))
	_, messages := finish(t, c, 1)
	contains(t, messages, "P3_MAX_LINE_BYTES")
}
