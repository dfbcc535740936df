package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
)

func (p page) upload(path string) {
	p.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{path}))
}

func (p page) editorHolds(text string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#source").value === %q`, text))
}

func (p page) reload() {
	p.Helper()
	p.do(chromedp.Reload())
}

// choose picks a sheet from the list, by its name.
func (p page) choose(name string) {
	p.Helper()
	find := `[...document.querySelector("#sheet").options].find((option) => option.text === %q).value`
	p.fill("#sheet", p.evaluate(fmt.Sprintf(find, name)))
}

// save gives the name and the content of the file that the page offers.
func (p page) save() (name, text string) {
	p.Helper()
	p.evaluate(`HTMLAnchorElement.prototype.click = function () { window.savedName = this.download };
		URL.createObjectURL = (blob) => { window.saved = blob }; window.savedName = ""`)
	p.click("#save")
	p.await(`savedName !== ""`)
	return p.evaluate("savedName"), p.evaluate("saved.text()")
}

func TestNothingTypedIsLost(t *testing.T) {
	const draft = "# my notes\nstoat eats mouse\n"
	p := playground(t)
	p.typeWeb(draft)
	p.ask(question, "stoat")

	p.choose("meadow.json")
	p.answers(sentence)
	p.choose("Untitled")
	p.answers("stoat")
	p.editorHolds(draft)

	// Even a text that cannot be read, and was typed a moment before.
	p.fill("#source", draft+"->")
	p.reload()
	p.editorHolds(draft + "->")
	p.shows("#source-error", "line 3")
	p.fill("#source", draft)
	p.answers("stoat")

	p.click("#forget")
	p.answers(sentence)
	p.click("#undo")
	p.answers("stoat")
	if name, text := p.save(); name != "Untitled.txt" || text != draft {
		t.Errorf("saved %q as %s", text, name)
	}

	p.choose("pond.txt")
	p.fill("#source", "owl eats mouse")
	p.answers("owl")
	p.choose("pond.txt")
	p.editorHolds(foodweb.Domain().Examples[1].Text)
	p.choose("My pond")
	p.answers("owl")
}

func TestALinkAndASavedFileReproduceTheCorrectedWeb(t *testing.T) {
	const want = "the héron eats the mouse."
	p := playground(t)
	p.typeWeb("héron eats mouse\nsnake eats mouse")
	p.fill("#options", "héron\nsnake")
	p.ask(question, "snake")
	p.pick("snake")
	p.click(`[aria-label="Remove: snake eats mouse"]`)
	p.answers(want)
	name, text := p.save()
	saved := write(t.TempDir(), name, text)
	contains(t, strings.ToLower(succeed(t, "ask", question, "--env", saved)), want)

	p.click("#share")
	p.has("#link")
	link := p.evaluate(`document.querySelector("#link").value`)
	other := browser(t)
	other.open(link)
	other.answers(want)
	other.shows("#chance", "“héron”")

	other.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link[:len(link)-12]))
	other.shows("#file-error", "damaged")
	other.answers(want)
}

func TestAnUploadIsRefusedAsOnTheCommandLine(t *testing.T) {
	const draft = "stoat eats mouse"
	p := playground(t)
	dir := t.TempDir()
	p.typeWeb(draft)
	for name, content := range map[string]string{
		"windows.txt": "owl eats mouse\nh\xe9ron eats frog\n",
		"picture.png": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"empty.txt":   "",
	} {
		path := write(dir, name, content)
		c := self("ask", question, "--env", name)
		c.Dir = dir
		_, message := finish(t, c, 1)
		p.upload(path)
		want := strings.TrimSpace(strings.TrimPrefix(message, "foodweb: "))
		p.await(fmt.Sprintf(`document.querySelector("#file-error").textContent === %q`, want))
		p.editorHolds(draft)
	}
	p.upload(write(dir, "large.txt", strings.Repeat("a", 4<<20)))
	p.shows("#file-error", "--max-bytes")
	p.upload(write(dir, "odd.p3.json", `{"name": 3}`))
	p.shows("#file-error", "odd.p3.json is not one that this page saved")
	p.ask(question, "stoat")
	p.upload(write(dir, "web.txt", "\uFEFFhéron eats mouse\r\n"))
	p.answers("héron")
	p.editorHolds("héron eats mouse\n")
}

func TestPlaygroundWorksOnABinaryFile(t *testing.T) {
	const binary = "PK\x03\x04\xff\xfe\r\n\x00"
	d := foodweb.Domain()
	config := server.Config{Model: must(d.LoadModel("")), Examples: d.Examples, Limits: server.DefaultLimits()}
	config.Read = func(ctx context.Context, file string, raw []byte) (*world.Env, error) {
		if string(raw) != binary {
			return d.ParseEnvironment(ctx, file, raw)
		}
		env := must(d.ParseEnvironment(ctx, "web.txt", []byte("owl eats mouse\nmouse eats grass")))
		env.Notes = []string{"Rows eat columns."}
		return env, nil
	}
	s := httptest.NewServer(must(server.Handler(config)))
	t.Cleanup(s.Close)
	p := browser(t)
	p.open(s.URL)
	p.upload(write(t.TempDir(), "web.bin", binary))
	p.shows("#notes", "Rows eat columns.")
	p.ask(question, "owl")
	p.ask("what eats the grass", "mouse")
	p.click("#edit")
	p.shows("#editor", "web.bin cannot be shown as text")
}
