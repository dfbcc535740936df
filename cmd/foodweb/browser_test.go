package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
)

// page is a tab in a headless Chromium.
type page struct {
	*testing.T
	ctx context.Context
}

// patience bounds the wait for Chromium to start, or for a page to change. Only a test that fails waits it out,
// so it allows for a machine that is very busy.
const patience = 2 * time.Minute

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	t.Skip("no Chromium on the PATH, so the pages are not tested in a browser")
	return ""
}

func browser(t *testing.T) page {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)),
		chromedp.WSURLReadTimeout(patience),
		chromedp.NoSandbox, // the sandbox cannot start in most containers, and the pages are our own
	)
	ctx, stop := context.WithTimeout(context.Background(), 4*patience)
	t.Cleanup(stop)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return page{T: t, ctx: ctx}
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// await waits for a JavaScript expression to be true.
func (p page) await(condition string) {
	p.Helper()
	poll := chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(patience))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		text, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.Fatalf("%s: %v\n%s", condition, err, text)
	}
}

// open loads the playground, and waits for the answer to the question that it starts with.
func (p page) open(url string) {
	p.do(chromedp.EmulateViewport(1280, 1000), chromedp.Navigate(url))
	p.await(`document.querySelector("#answer").className === ""`)
}

func (p page) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

func (p page) fill(selector, text string) {
	script := fmt.Sprintf("document.querySelector(%q).value = %q", selector, text)
	must(chromedp.Run(p.ctx, chromedp.Evaluate[string](script)))
}

func (p page) ask(question, answer string) {
	p.Helper()
	p.fill("#question", question)
	p.click("#ask .primary")
	p.answers(answer)
}

func (p page) answers(want string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#answer").textContent.toLowerCase().includes(%q)`, want))
}

func TestPlaygroundForcesAFact(t *testing.T) {
	p := browser(t)
	p.open(serve(t, self()))
	p.ask(question, sentence)
	p.await(`document.querySelector("#reading").textContent === "Understood as: What eats the mouse?"`)
	p.click(`[data-fact="eats(snake, mouse)"] .tip`)
	p.answers("the hawk eats the mouse.")
	p.click("#forced button")
	p.answers(sentence)
}

func TestPlaygroundOfANewTheory(t *testing.T) {
	p := browser(t)
	dir := filepath.Join(t.TempDir(), "fruit")
	finish(t, exec.Command("go", "run", "../p3", "new", dir, "--replace", must(filepath.Abs("../.."))), 0)
	finish(t, exec.Command("go", "build", "-C", dir, "-o", "served", "."), 0)
	p.open(serve(t, exec.Command(filepath.Join(dir, "served"))))
	p.ask("which plums are ripe", "victoria")
	p.ask("how many apples are ripe", "two apples are ripe")
	p.click(`.node[data-fact="ripe(gala)"]`)
	p.answers("one apple is ripe")
}

const markup = "<i class=injected>owl</i>"

func TestHTMLStaysText(t *testing.T) {
	p := browser(t)
	p.open(serve(t, self()))
	p.click("#edit")
	p.fill("#source", "eater,food\nmouse,grass\n"+markup+",mouse")
	p.click("#use")
	p.await(`document.querySelector("#editor").hidden`)
	p.fill("#options", markup+" | grass")
	p.ask(question, markup)
	p.fill("#question", question+" "+markup)
	p.click("#ask .primary")
	p.await(`document.querySelector("#derivation").textContent.includes("injected")`)
	staysText := fmt.Sprintf(`document.body.textContent.includes(%q) && !document.querySelector(".injected")`, markup)
	p.await(staysText + ` && document.querySelector("#picture").textContent.includes("<i class")`)
}

func (p page) upload(path string) {
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{path}))
}

func (p page) shows(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector(%q).innerText.includes(%q)`, selector, text))
}

func (p page) editorHolds(text string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#source").value === %q`, text))
}

const draft = "my own draft"

func TestAnUploadIsRefusedAsOnTheCommandLine(t *testing.T) {
	p := browser(t)
	dir := t.TempDir()
	p.open(serve(t, self()))
	p.fill("#source", draft)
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
		p.await(fmt.Sprintf(`document.querySelector("#error").textContent === %q`, want))
		p.editorHolds(draft)
	}
	p.upload(write(dir, "large.txt", strings.Repeat("a", 4<<20)))
	p.shows("#error", "--max-bytes")
	p.ask(question, sentence)
	p.upload(write(dir, "web.txt", "héron eats mouse"))
	p.answers("héron")
	p.editorHolds("héron eats mouse")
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
	p.fill("#source", draft)
	p.upload(write(t.TempDir(), "web.bin", binary))
	p.shows("#notes", "Rows eat columns.")
	p.ask(question, "owl")
	p.ask("what eats the grass", "mouse")
	p.click("#edit")
	p.shows("#editor", "web.bin is in use")
	p.editorHolds(draft)
}
