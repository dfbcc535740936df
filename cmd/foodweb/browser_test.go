package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

type page struct {
	*testing.T
	ctx context.Context
}

func browser(t *testing.T) page {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
		// Chromium's sandbox cannot start in most containers, and the pages are our own.
		ctx, quit := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox)...)
		ctx, closeTab := chromedp.NewContext(ctx)
		t.Cleanup(func() { closeTab(); quit(); stop() })
		return page{t, ctx}
	}
	t.Skip("no Chromium on the PATH, so the pages are not tested in a browser")
	return page{}
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p page) await(condition string) {
	p.Helper()
	if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(20*time.Second))); err != nil {
		text, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.Fatalf("%s: %v\n%s", condition, err, text)
	}
}

func (p page) open(url string) {
	p.do(chromedp.EmulateViewport(1280, 1000), chromedp.Navigate(url))
	p.await(`document.querySelector("#answer").className === ""`)
}

func (p page) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

func (p page) fill(selector, text string) {
	must(chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).value = %q", selector, text))))
}

func (p page) ask(question, answer string) {
	p.Helper()
	p.fill("#question", question)
	p.click("#ask .primary")
	p.answers(answer)
}

func (p page) answers(want string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#answer").textContent === %q`, want))
}

func TestPlaygroundForcesAFact(t *testing.T) {
	p := browser(t)
	p.open(serve(t, self()))
	p.ask(question, "snake, hawk")
	p.click(`[data-fact="eats(snake, mouse)"] .tip`)
	p.answers("hawk")
	p.click("#forced button")
	p.answers("snake, hawk")
}

func TestPlaygroundOfANewTheory(t *testing.T) {
	p, dir := browser(t), filepath.Join(t.TempDir(), "fruit")
	finish(t, exec.Command("go", "run", "../p3", "new", dir, "--replace", must(filepath.Abs("../.."))), 0)
	finish(t, exec.Command("go", "build", "-C", dir, "-o", "served", "."), 0)
	p.open(serve(t, exec.Command(filepath.Join(dir, "served"))))
	p.ask("which plums are ripe", "victoria")
	p.ask("how many apples are ripe", "2")
	p.click(`.node[data-fact="ripe(gala)"]`)
	p.answers("1")
}

const markup = "<i class=injected>owl</i>"

func TestHTMLStaysText(t *testing.T) {
	p := browser(t)
	p.open(serve(t, self()))
	p.click("#edit")
	p.fill("#source", "mouse eats grass\n"+markup+" eats mouse")
	p.click("#use")
	p.await(`document.querySelector("#editor").hidden`)
	p.fill("#options", markup+" | grass")
	p.ask(question, markup)
	p.fill("#question", question+" "+markup)
	p.click("#ask .primary")
	p.await(`document.querySelector("#derivation").textContent.includes("injected")`)
	staysText := fmt.Sprintf(`document.body.textContent.includes(%q) && !document.querySelector(".injected")`, markup)
	p.await(staysText + ` && document.querySelector("#picture").textContent.includes("<i class")`)

	report := filepath.Join(t.TempDir(), "report.html")
	wrong := fmt.Sprintf(`{"id": %q, "environment": "meadow", "text": %q, "options": [%[1]q, "hawk"], "answer": 0}`, markup, question+" "+markup)
	succeed(t, "eval", "--data", dataSet(t, wrong), "--report", report)
	p.do(chromedp.Navigate("file://" + report))
	p.click(".cause > summary")
	p.click(".cause details summary")
	p.await(staysText + ` && ["4 of 5", "95% interval", "Calibration", "Learning curve", "Logical forms"].every((part) => document.body.innerText.includes(part))`)
}
