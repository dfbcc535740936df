package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// open loads the playground, and waits for the answer to the question that it starts with.
func (p page) open(url string) {
	p.Helper()
	p.do(chromedp.EmulateViewport(1280, 1000), chromedp.Navigate(url))
	p.has("#answer:not(.pending)")
}

// playground opens that of a new food-web server.
func playground(t *testing.T) page {
	p := browser(t)
	p.open(serve(t, self()))
	return p
}

func (p page) ask(question, answer string) {
	p.Helper()
	p.fill("#question", question)
	p.click("#ask .primary")
	p.answers(answer)
}

// answers waits for an answer, and for its reasons.
func (p page) answers(want string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector("#answer")?.textContent.toLowerCase().includes(%q)`, want))
	p.await(`document.querySelector("#result[aria-busy=false]") !== null && !document.querySelector("#why .busy")`)
}

// typeWeb starts a new sheet, and waits for it to be drawn.
func (p page) typeWeb(text string) {
	p.Helper()
	p.click("#new")
	p.await(`document.querySelector("#figure").hidden`)
	p.evaluate(`document.querySelector(".pane svg")?.classList.add("old"); ""`)
	p.fill("#source", text)
	p.has("#figure:not([hidden]) .pane svg:not(.old)")
}

func node(name string) string { return fmt.Sprintf(`.node[aria-label^=%q]`, name) }

func (p page) pick(name string) {
	p.Helper()
	p.click(node(name))
}

func (p page) focusIsOn(selector string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.activeElement.matches(%q)`, selector))
}

// tabTo presses Tab until the focus is on something.
func (p page) tabTo(selector string) {
	p.Helper()
	for range 60 {
		if p.evaluate(fmt.Sprintf(`String(document.activeElement.matches(%q))`, selector)) == "true" {
			return
		}
		p.press(kb.Tab)
	}
	p.Fatalf("Tab never reaches %s", selector)
}

const chain = "grass -> mouse -> snake -> hawk\ngrass -> rabbit -> fox\n"

func TestTheAnswerComesFirstWithOneProbabilityAndItsLinksLit(t *testing.T) {
	p := playground(t)
	p.fill("#options", "the snake\nthe frog")
	p.ask(question, sentence)
	p.shows("#reading", "Understood as: What eats the mouse?")
	p.shows("#why", "eat")
	p.has(`.edge.lit[aria-label="snake eats mouse"]`)
	p.has(`.edge:not(.lit)[aria-label="frog eats grasshopper"]`)
	p.has(node("snake") + ".answer")
	shown := p.evaluate("document.body.innerText")
	if chances := regexp.MustCompile(`[\d.]+%( ± [\d.]+%)?`).FindAllString(shown, -1); len(chances) != 1 {
		t.Errorf("the page shows the probabilities %q", chances)
	}
	if strings.Contains(shown, "λ") {
		t.Error("a logical form is shown outside the details")
	}
	p.accessible()

	p.fill("#options", "")
	p.click("#details summary")
	p.shows("#workings", "λ")
	p.accessible()
	p.click(`[aria-label="Force eats(snake, mouse) to be false"]`)
	p.answers("the hawk eats the mouse")
	p.focusIsOn(`[aria-label="Force eats(snake, mouse) to be false"][aria-pressed=true]`)
}

func TestLinksAreAddedRemovedAndReversedWithTheMouse(t *testing.T) {
	p := playground(t)
	p.typeWeb(chain)
	p.click("#edit")
	p.ask(question, "the snake eats the mouse")

	var x, y [2]float64
	for i, name := range []string{"mouse", "fox"} {
		centre := p.evaluate(fmt.Sprintf(`{
			const { x, y, width, height } = document.querySelector(%q).getBoundingClientRect();
			[x + width / 2, y + height / 2].join(" ")
		}`, node(name)))
		must(fmt.Sscan(centre, &x[i], &y[i]))
	}
	p.do(
		chromedp.MouseEvent("mousePressed", x[0], y[0], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", x[1], y[1], chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", x[1], y[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
	p.answers("the snake and the fox eat")
	p.has(`.edge.lit[aria-label="fox eats mouse"]`)

	p.click(`.edge[aria-label="snake eats mouse"] .tip`)
	p.click(`[aria-label="Reverse: snake eats mouse"]`)
	p.answers("the fox eats the mouse")
	p.click(`[aria-label="Remove: mouse eats snake"]`)
	p.await(`!document.querySelector('.edge[aria-label="mouse eats snake"]')`)
	p.editorHolds(chain)

	for range 3 {
		p.click("#undo")
	}
	p.answers("the snake eats the mouse")
	p.click("#redo")
	p.answers("the snake and the fox eat")
}

func TestEverythingWorksFromTheKeyboard(t *testing.T) {
	p := playground(t)
	p.typeWeb(chain)
	p.fill("#question", "")
	p.tabTo("#question")
	p.press("What eats the mo")
	p.shows("#completions", "mouse")
	p.accessible()
	p.press(kb.ArrowDown + kb.Enter + kb.Enter)
	p.answers("the snake eats the mouse")

	p.tabTo(".node")
	p.press(strings.Repeat(kb.ArrowUp, 3))
	p.focusIsOn(node("hawk"))
	p.press(" ")
	p.accessible()
	p.tabTo("#selection .chips button")
	p.press(" ")
	p.focusIsOn(node("hawk"))
	for p.evaluate("document.activeElement.ariaLabel") != "mouse" {
		p.press(kb.ArrowRight)
	}
	p.press(kb.Enter)
	p.answers("the snake and the hawk eat")
	p.has(`.edge.lit[aria-label="hawk eats mouse"]`)
	p.focusIsOn(node("mouse"))

	p.press(" ")
	p.tabTo(`[aria-label="Remove: snake eats mouse"]`)
	p.press(" ")
	p.answers("the hawk eats the mouse")
	p.await(`!document.querySelector('.edge[aria-label="snake eats mouse"]')`)
	p.focusIsOn("#selection")
	p.press(kb.Escape)
	p.focusIsOn(".node")
	p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.answers("the snake and the hawk eat")
	p.focusIsOn(".node")
}

func TestSuggestionsFollowTheWeb(t *testing.T) {
	p := playground(t)
	p.typeWeb("kelp -> urchin -> otter -> orca")
	p.await(`/kelp|urchin|otter|orca/.test(document.querySelector("#suggestions").innerText)`)
	p.await(`!/mouse|hawk|snake|rabbit/.test(document.querySelector("#suggestions").innerText)`)
	p.click("#suggestions button:last-child")
	p.await(`document.querySelector("#question").value === document.activeElement.textContent`)
	p.has("#result[aria-busy=false] #chance")
}

func TestALongAnswerIsATable(t *testing.T) {
	p := playground(t)
	p.typeWeb("owl eats ant, bee, cod, dab, eel, fly, gnu, hen, jay, kid, lark, mole, newt, pike")
	p.ask("What does the owl eat?", "the owl eats")
	p.await(`document.querySelectorAll("#result tbody tr").length === 14`)
	p.shows("#result table", "pike")
	p.accessible()
}

func TestOnAPhoneErrorsAreInSightAndTextIsReadable(t *testing.T) {
	p := playground(t)
	p.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile))
	inSight := func(selector string) {
		t.Helper()
		p.await(fmt.Sprintf(`(({ top, bottom, height }) => height > 0 && top >= 0 && bottom <= innerHeight)(
			document.querySelector(%q).getBoundingClientRect())`, selector))
	}
	p.typeWeb(randomWeb(1, 30))
	p.await(`document.documentElement.scrollWidth <= innerWidth`)
	p.await(`document.querySelector(".node text").getScreenCTM().a * 15 >= 11.99`)
	p.ask("How many producers are there?", "producer")
	inSight("#answer")
	p.accessible()

	p.fill("#source", "owl eats mouse\nmouse grass ->")
	p.shows("#source-error", "line 2")
	inSight("#source-error")
	p.has("#answer.pending") // the last answer was about another web
	p.accessible()
	p.upload(write(t.TempDir(), "empty.txt", ""))
	inSight("#file-error")
}

func TestPlaygroundOfANewTheory(t *testing.T) {
	p := browser(t)
	dir := filepath.Join(t.TempDir(), "fruit")
	finish(t, exec.Command("go", "run", "../p3", "new", dir, "--replace", must(filepath.Abs("../.."))), 0)
	finish(t, exec.Command("go", "build", "-C", dir, "-o", "served", "."), 0)
	p.open(serve(t, exec.Command(filepath.Join(dir, "served"))))
	p.ask("which plums are ripe", "victoria")
	p.ask("how many apples are ripe", "two apples are ripe")
	p.pick("gala")
	p.click(`[aria-label="No: gala is ripe"]`)
	p.answers("one apple is ripe")
	p.accessible()

	// This domain has no file that holds a correction, so the page saves one of its own.
	name, text := p.save()
	p.click("#corrections button")
	p.answers("two apples are ripe")
	p.upload(write(t.TempDir(), name, text))
	p.answers("one apple is ripe")
}

func TestHTMLStaysText(t *testing.T) {
	p := playground(t)
	p.upload(write(t.TempDir(), "<img class=injected>.csv", "eater,food\nmouse,grass\n"+markup+",mouse"))
	p.shows("#sheet", "<img class=injected>.csv")
	p.fill("#options", markup+"\ngrass")
	p.ask(question, markup)
	p.shows("#why", markup)
	p.click("#details summary")
	p.shows("#workings", markup)
	p.pick("<i")
	p.click(`#selection [aria-label^="Reverse"]`)
	p.shows("#corrections", markup)
	p.click("#share")
	p.shows("#kept", "<img")
	p.fill("#question", question+" "+markup)
	p.click("#ask .primary")
	p.shows("#workings .proof", "injected")
	p.fill("#question", "What eats <i")
	p.shows("#completions", markup)
	p.await(`document.querySelector(".pane").textContent.includes("<i") && !document.querySelector(".injected")`)
}
