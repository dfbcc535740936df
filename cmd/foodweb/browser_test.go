package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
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

// evaluate runs a script that gives a string, or a promise of one.
func (p page) evaluate(script string) string {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%.200s: %v", script, err)
	}
	return result
}

func (p page) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// press types at whatever has the focus.
func (p page) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// fill puts a text in a field, as pasting does.
func (p page) fill(selector, text string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(`{
		const field = document.querySelector(%q);
		field.value = %q;
		field.dispatchEvent(new Event(field.matches("select") ? "change" : "input", { bubbles: true }));
		""
	}`, selector, text))
}

func (p page) shows(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, text))
}

func (p page) has(selector string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector(%q) !== null`, selector))
}

// markup would add an element of the class "injected", if it were parsed.
const markup = "<i class=injected>owl</i>"

// axePath is where `make lint` installs axe-core.
const axePath = "../../build/node_modules/axe-core/axe.min.js"

// accessible fails on anything serious that axe-core finds in the page as it is now.
func (p page) accessible() {
	p.Helper()
	axe, err := os.ReadFile(axePath)
	if err != nil {
		p.Log("axe-core is missing, so access is not checked; `make build/node_modules` installs it")
		return
	}
	p.evaluate(string(axe) + `;""`)
	findings := p.evaluate(`axe.run().then(({ violations }) => violations
		.filter(({ impact }) => impact === "serious" || impact === "critical")
		.map(({ id, nodes }) => id + ": " + nodes.map((node) => node.target + " " + node.failureSummary)).join("\n"))`)
	if findings != "" {
		p.Errorf("axe-core found:\n%.3000s", findings)
	}
}
