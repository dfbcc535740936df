// Lets the user pick an entity or a link in the drawing, and add, remove or reverse links.
import { theory } from "./api.js";
import { isCertain } from "./correct.js";
import { fill, html, keepingFocus, svg } from "./drawing/dom.js";
import { keyAt } from "./drawing/drawing.js";
import { factKey, isLikely, leastDrawn } from "./drawing/graph.js";
import { sure } from "./drawing/shapes.js";
import { nameOf, phrase } from "./wording.js";

/** @import { View } from "./api.js" */
/** @import { Drawing } from "./drawing/drawing.js" */
/** @import { Fact, ViewedFact } from "./drawing/graph.js" */

/** The end of a new link that is still to be picked. */
const blank = "…";

/** The relations that hold or do not hold between two entities. */
const relations = Object.entries(theory.phrases)
  .filter(
    ([name, template]) =>
      template.includes("{1}") && !/\{(word|value)\}/.test(template) && !theory.drawing.hidden?.includes(name),
  )
  .map(([name]) => name);

/** @type {(fact: Fact, value: string) => Fact} */
const valued = (fact, value) => ({ ...fact, value });

/** @param {Fact} fact */
const isYesOrNo = (fact) => isCertain(fact) || theory.values[fact.predicate].includes("true");

export class Selection {
  /** @type {View} */
  #view = { entities: [], facts: [] };
  /** @type {string | undefined} An entity's id, or a link's key. */
  #key;
  /** @type {Fact | undefined} A link that has a blank end. */
  #adding;
  #drawing;
  #panel;
  #correct;

  /**
   * @param {Drawing} drawing
   * @param {HTMLElement} panel
   * @param {(facts: Fact[]) => void} correct
   */
  constructor(drawing, panel, correct) {
    this.#drawing = drawing;
    this.#panel = panel;
    this.#correct = correct;
    drawing.onPick = (key) => this.#onPick(key);
    drawing.pane.addEventListener("pointerdown", (event) => this.#onGrab(event));
    for (const part of [drawing.pane, panel]) part.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#select(this.#isEntity(this.#key) || this.#link() ? this.#key : undefined);
  }

  /** @param {string | undefined} key */
  #isEntity = (key) => this.#view.entities.some((entity) => entity.id === key);
  #link = () => this.#view.facts.find((fact) => fact.probability >= leastDrawn && factKey(fact) === this.#key);

  /**
   * @param {string | undefined} key
   * @param {Fact} [adding]
   */
  #select(key, adding) {
    [this.#key, this.#adding] = [key, adding];
    this.#drawing.select(key);
    this.#drawing.pane.classList.toggle("adding", adding !== undefined);
    const hadFocus = this.#panel.contains(document.activeElement);
    keepingFocus(this.#panel, () => fill(this.#panel, this.#content()));
    if (hadFocus && (key === undefined || adding)) this.#drawing.focus(key);
  }

  /** @param {string | undefined} key */
  #onPick(key) {
    const adding = this.#adding;
    if (adding && key !== undefined && this.#isEntity(key)) {
      this.#select(this.#key);
      this.#correct([{ ...adding, args: adding.args.map((id) => (id === blank ? key : id)) }]);
      return;
    }
    this.#select(key);
    if (key === undefined) return;
    this.#panel.focus({ preventScroll: true });
    this.#panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const link = this.#link();
    if (event.key === "Escape") this.#select(undefined);
    else if (link && ["Delete", "Backspace"].includes(event.key)) this.#remove(link);
  }

  /**
   * onGrab lets a mouse drag a new arrow from one entity to another. A finger that drags pans the drawing.
   * @param {PointerEvent} event
   */
  #onGrab(event) {
    const from = keyAt(event.target);
    const picture = this.#drawing.pane.querySelector("svg");
    if (
      event.pointerType === "touch" ||
      event.button !== 0 ||
      !picture ||
      !from ||
      !this.#isEntity(from) ||
      !relations.length
    )
      return;
    const inPicture = (/** @type {PointerEvent} */ { x, y }) =>
      new DOMPoint(x, y).matrixTransform(picture.getScreenCTM()?.inverse());
    const start = inPicture(event);
    const line = svg("path", { class: "sketch" });
    const released = new AbortController();
    const { signal } = released;
    addEventListener(
      "pointermove",
      (move) => {
        const end = inPicture(move);
        line.setAttribute("d", `M${start.x} ${start.y}L${end.x} ${end.y}`);
        if (!line.isConnected) picture.append(line);
      },
      { signal },
    );
    addEventListener(
      "pointerup",
      (release) => {
        released.abort();
        line.remove();
        const to = keyAt(release.target);
        if (to && to !== from && this.#isEntity(to)) this.#connect(from, to);
      },
      { signal },
    );
  }

  /**
   * connect adds an arrow. If there are several kinds, it asks which.
   * @param {string} from
   * @param {string} to
   */
  #connect(from, to) {
    const links = relations.map((predicate) => ({
      predicate,
      args: theory.drawing.reversed?.includes(predicate) ? [to, from] : [from, to],
      value: "true",
    }));
    if (links.length === 1) {
      this.#correct(links);
      return;
    }
    fill(
      this.#panel,
      html(
        "div",
        { class: "chips" },
        links.map((link) => button(`Add: ${phrase(link)}`, factKey(link), () => this.#correct([link]))),
      ),
    );
    this.#panel.focus();
  }

  /** @param {Fact} fact */
  #remove(fact) {
    if (isYesOrNo(fact)) this.#correct([valued(fact, "false")]);
  }

  /** @param {Fact} fact */
  #reverse(fact) {
    const reversed = { ...fact, args: fact.args.toReversed() };
    if (this.#key === factKey(fact)) this.#key = factKey(reversed);
    this.#correct([valued(fact, "false"), reversed]);
  }

  #content() {
    const [id, link] = [this.#key, this.#link()];
    const close = button(this.#adding ? "Cancel" : "Done", "close", () => this.#select(this.#adding ? id : undefined));
    const heading = (/** @type {string} */ text) =>
      html("div", { class: "row" }, html("h2", { role: "status" }, text), close);
    if (id === undefined) {
      const adding = relations.length ? ", or drag from one box to another to add an arrow" : "";
      return [html("p", { class: "hint" }, `Pick a box or an arrow to correct it${adding}.`)];
    }
    if (this.#adding) return [heading(`Now pick the other one: ${phrase(this.#adding)}`)];
    if (link) return [heading("This arrow"), html("ul", {}, this.#row(link))];
    const facts = this.#view.facts.filter(
      (fact) =>
        fact.args.includes(id) &&
        fact.args.length <= 2 &&
        !theory.drawing.hidden?.includes(fact.predicate) &&
        (fact.args.length === 1 || fact.probability >= leastDrawn),
    );
    const additions = relations.flatMap((predicate) =>
      [
        [id, blank],
        [blank, id],
      ].map((args) => ({ predicate, args, value: "true" })),
    );
    return [
      heading(nameOf(id)),
      html(
        "div",
        { class: "chips" },
        additions.map((fact) => button(`Add: ${phrase(fact)}`, factKey(fact), () => this.#select(id, fact))),
      ),
      html(
        "ul",
        {},
        facts.toSorted((a, b) => b.args.length - a.args.length).map((fact) => this.#row(fact)),
      ),
    ];
  }

  /** @param {ViewedFact} fact */
  #row(fact) {
    const said = phrase(fact);
    /** @type {(text: string, onclick: () => void) => HTMLElement} */
    const action = (text, onclick) =>
      html("button", { "data-key": text + factKey(fact), "aria-label": `${text}: ${said}`, onclick }, text);
    const isLink = fact.args.length === 2;
    let doubt = "";
    if (fact.probability < sure) doubt = isLikely(fact) || !isYesOrNo(fact) ? "unsure" : "probably not";
    if (fact.probability === 0) doubt = "no";
    const actions = isYesOrNo(fact)
      ? [
          fact.probability < 0.99 && action(isLink ? "Confirm" : "Yes", () => this.#correct([fact])),
          fact.probability > 0 && action(isLink ? "Remove" : "No", () => this.#remove(fact)),
          isLink && fact.args[0] !== fact.args[1] && action("Reverse", () => this.#reverse(fact)),
        ]
      : [this.#values(fact, said)];
    return html("li", {}, html("span", {}, said, doubt && html("span", { class: "unsure" }, ` ${doubt}`)), actions);
  }

  /**
   * @param {ViewedFact} fact One that has several values.
   * @param {string} said
   */
  #values(fact, said) {
    const onchange = (/** @type {Event} */ event) =>
      this.#correct([valued(fact, /** @type {HTMLSelectElement} */ (event.target).value)]);
    return html(
      "select",
      { "data-key": factKey(fact), "aria-label": `In place of: ${said}`, onchange },
      theory.values[fact.predicate].map((value) =>
        html("option", { value, selected: value === fact.value || undefined }, value),
      ),
    );
  }
}

/** @type {(text: string, key: string, onclick: () => void) => HTMLElement} */
const button = (text, key, onclick) => html("button", { "data-key": key, onclick }, text);
