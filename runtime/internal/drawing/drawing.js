// A drawing of an environment, in which an answer's entities and links are lit up.
//
// It is one stop for the Tab key. Arrow keys go from entity to entity, and Enter or Space picks one.
import { fill, html, keepingFocus, svg } from "./dom.js";
import { factKey, graphOf, involvedIn, isLikely, kindOf } from "./graph.js";
import { boxOf } from "./label.js";
import { inLevels } from "./levels.js";
import { atBoxes } from "./scene.js";
import { colours, drawArrow, drawFrame, drawNode, sure, viewBoxOf } from "./shapes.js";
import { readable, Viewport } from "./viewport.js";

/** @import { Fact, Graph, Hints, Link, Marks, View } from "./graph.js" */
/** @import { Box } from "./label.js" */

/** From this many entities, the drawing offers to show only those of the answer. */
const crowded = 10;
/** @type {Record<string, number[]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Drawing {
  /** Called with the id of the entity or the key of the link that is picked, or with nothing. */
  onPick = (/** @type {string | undefined} */ key) => this.select(key);
  /** Words a link. An argument that is no entity's id stands for itself. */
  describe = (/** @type {Fact} */ fact) =>
    fact.args.map((id) => this.#boxes.get(id)?.name ?? id).join(` ${kindOf(fact)} `);

  #viewport = new Viewport();
  #answerOnly = /** @type {HTMLInputElement} */ (
    html("input", { type: "checkbox", onchange: () => this.#draw(false) })
  );
  #filter = html("label", {}, this.#answerOnly, "Only the answer");
  #legend = html("p", { class: "legend" });
  #hints;
  /** @type {View} */
  #view = { entities: [], facts: [] };
  /** @type {Marks} */
  #marks = {};
  /** @type {Map<string, Box>} */
  #boxes = new Map();
  /** @type {Link[]} */
  #links = [];
  /** @type {Map<string, SVGElement>} The nodes by their ids, and the arrows by their links' keys. */
  #shapes = new Map();
  /** @type {string | undefined} */
  #selected;
  /** What was last laid out, so that a new answer only changes colours. */
  #laidOut = "";

  /**
   * @param {HTMLElement} container
   * @param {Hints} hints
   */
  constructor(container, hints) {
    this.#hints = hints;
    this.pane = this.#viewport.pane;
    container.classList.add("drawing");
    fill(container, this.pane, html("div", { class: "tools" }, this.#legend, this.#filter, this.#viewport.buttons));
    this.pane.addEventListener("click", (event) => this.onPick(keyAt(event.target)));
    this.pane.addEventListener("keydown", (event) => this.#onKey(event));
    this.pane.addEventListener("focusin", (event) => this.#setTabStop(keyAt(event.target)));
  }

  /**
   * @param {View} view
   * @param {Marks} [marks]
   */
  show(view, marks = {}) {
    const hasSameEntities = view.entities === this.#view.entities;
    const hasNewMarks = JSON.stringify(marks) !== JSON.stringify(this.#marks);
    [this.#view, this.#marks] = [view, marks];
    this.#draw(hasSameEntities && !this.#answerOnly.checked);
    if (hasNewMarks && !this.#selected) this.#reveal(involvedIn(marks));
  }

  /**
   * flash pans to some shapes, and draws the eye to them.
   * @param {string[]} keys Entities' ids, or links' keys.
   */
  flash(keys) {
    for (const shape of this.#reveal(keys)) shape.animate({ opacity: [1, 0.15, 1] }, { duration: 500, iterations: 2 });
  }

  /** @param {string[]} keys */
  #reveal(keys) {
    const shapes = keys.flatMap((key) => this.#shapes.get(key) ?? []);
    this.#viewport.reveal(shapes);
    return shapes;
  }

  /** @param {string | undefined} key */
  select(key) {
    this.#selected = key;
    this.#mark();
  }

  /** @param {string} [key] With none, or one that is not drawn, the focus goes where it last was. */
  focus(key) {
    const shape =
      this.#shapes.get(key ?? "") ?? /** @type {SVGElement | null} */ (this.pane.querySelector("[tabindex='0']"));
    if (!shape) return;
    shape.focus({ preventScroll: true });
    this.#viewport.reveal([shape]);
  }

  /** @param {boolean} keepZoom */
  #draw(keepZoom) {
    this.#filter.hidden = this.#view.entities.length < crowded || !involvedIn(this.#marks).length;
    const graph = graphOf(this.#view, this.#hints, this.#marks, this.#answerOnly.checked);
    const isScene = this.#hints.layout !== "levels" && graph.nodes.every((node) => node.box?.length === 4);
    const lit = new Set(this.#marks.lit?.map(factKey));
    // In a scene everything is related to everything, and arrows would hide the boxes.
    if (isScene && graph.links.length > 2 * graph.nodes.length) {
      graph.links = graph.links.filter((link) => lit.has(link.key) || link.fact.forced);
    }
    const kinds = [...new Set(graph.links.map((link) => link.kind))];
    const description = JSON.stringify([graph.nodes, graph.links]);
    if (description !== this.#laidOut) {
      this.#laidOut = description;
      keepingFocus(
        this.pane,
        () => this.#layOut(graph, isScene, kinds, keepZoom),
        () => this.focus(),
      );
    }
    this.#mark();
    fill(this.#legend, this.#keyOf(graph.links, kinds), remarksOn(graph, this.#view));
  }

  /**
   * @param {Graph} graph
   * @param {boolean} isScene
   * @param {string[]} kinds
   * @param {boolean} keepZoom
   */
  #layOut({ nodes, links }, isScene, kinds, keepZoom) {
    const boxes = nodes.map(boxOf);
    this.#boxes = new Map(boxes.map((box) => [box.id, box]));
    this.#links = links;
    this.#shapes = new Map();
    if (!boxes.length) {
      fill(this.pane, html("p", {}, "There is nothing to draw."));
      return;
    }
    const margins = 40;
    const width = (this.pane.offsetWidth || 640) - margins;
    const arrows = isScene ? atBoxes(boxes, links, width) : inLevels(boxes, links, Math.max(width, 320 / readable));
    for (const arrow of arrows) {
      const { key, fact, kind } = arrow.link;
      this.#shapes.set(key, drawArrow(arrow, this.describe(fact), colourOf(kind, kinds)));
    }
    const edges = svg("g", {}, [...this.#shapes.values()]);
    for (const box of boxes) this.#shapes.set(box.id, drawNode(box));
    const label = "Drawing. Arrow keys move between entities, and Enter picks one.";
    const picture = svg(
      "svg",
      { viewBox: viewBoxOf(boxes, arrows), role: "group", "aria-label": label },
      boxes.map((box) => box.frame && drawFrame(box, box.frame)),
      edges,
      boxes.map((box) => this.#shapes.get(box.id)),
    );
    this.#viewport.show(/** @type {SVGSVGElement} */ (picture), keepZoom);
    this.#setTabStop(this.#boxes.has(this.#selected ?? "") ? this.#selected : boxes[0].id);
  }

  /**
   * keyOf says what each kind of arrow means.
   * @param {Link[]} links
   * @param {string[]} kinds
   */
  #keyOf(links, kinds) {
    return [...Map.groupBy(links, (link) => link.kind)].map(([kind, [{ fact }]]) => {
      const args = this.#hints.reversed?.includes(fact.predicate) ? ["B", "A"] : ["A", "B"];
      return html("span", { "data-colour": colourOf(kind, kinds) }, `A → B: ${this.describe({ ...fact, args })}. `);
    });
  }

  #mark() {
    const facts = this.#marks.lit?.filter((fact) => fact.value !== "false") ?? [];
    const lit = new Set([...facts.map(factKey), ...facts.flatMap((fact) => fact.args)]);
    const [answer, named] = [new Set(this.#marks.answer), new Set(this.#marks.named)];
    const touching = this.#links.filter((link) => link.from === this.#selected || link.to === this.#selected);
    const near = new Set(touching.map((link) => link.key));
    const frames = [...this.pane.querySelectorAll(".frame")].map((frame) => [frame.getAttribute("data-of"), frame]);
    for (const [key, shape] of /** @type {[string, Element][]} */ ([...this.#shapes, ...frames])) {
      shape.classList.toggle("lit", lit.has(key));
      shape.classList.toggle("answer", answer.has(key));
      shape.classList.toggle("named", named.has(key));
      shape.classList.toggle("near", near.has(key));
      shape.classList.toggle("selected", key === this.#selected);
    }
    // What is lit must lie on top of the other arrows in its lanes. Moving an element would take its focus.
    for (const arrow of this.pane.querySelectorAll(".edge:is(.lit, .near, .selected):not(:focus)")) {
      arrow.parentElement?.append(arrow);
    }
    this.pane.classList.toggle("has-lit", near.size > 0 || this.#links.some((link) => lit.has(link.key)));
  }

  /** @param {string | undefined} key */
  #setTabStop(key) {
    if (!this.#boxes.has(key ?? "")) return;
    for (const id of this.#boxes.keys()) this.#shapes.get(id)?.setAttribute("tabindex", id === key ? "0" : "-1");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = keyAt(event.target);
    if (key === undefined) return;
    if (event.key === "Enter" || event.key === " ") this.onPick(key);
    else if (event.key === "Escape") this.onPick(undefined);
    else if (Object.hasOwn(directions, event.key)) this.focus(this.#next(key, event.key));
    else return;
    event.preventDefault();
  }

  /**
   * next finds where an arrow key leads. Left and right go through all entities in reading order, so that each can
   * be reached, and up and down go to the nearest.
   * @param {string} key
   * @param {string} pressed
   */
  #next(key, pressed) {
    const from = this.#boxes.get(key);
    if (!from) return this.#links.find((link) => link.key === key)?.to;
    const [dx, dy] = directions[pressed];
    const boxes = [...this.#boxes.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    if (dx) return boxes[boxes.indexOf(from) + dx]?.id;
    const distance = (/** @type {Box} */ box) => Math.hypot(box.x - from.x, 3 * (box.y - from.y));
    return boxes.filter((box) => dy * (box.y - from.y) > 0).sort((a, b) => distance(a) - distance(b))[0]?.id;
  }
}

/**
 * keyAt names the entity or link that an element is part of.
 * @param {EventTarget | null} target
 */
export function keyAt(target) {
  const shape = target instanceof Element ? target.closest(".node, .edge") : null;
  return shape?.getAttribute("data-key") ?? undefined;
}

/** @type {(kind: string, kinds: string[]) => number} */
const colourOf = (kind, kinds) => (kinds.length > 1 ? 1 + (kinds.indexOf(kind) % colours) : 0);

/**
 * @param {Graph} graph
 * @param {View} view
 */
function remarksOn({ nodes, links, totalLinks }, view) {
  const isPart = nodes.length < view.entities.length;
  const hasUnsure = links.some(({ fact }) => isLikely(fact) && fact.probability < sure);
  const notes = [
    isPart && `Showing ${nodes.length} of ${view.entities.length}.`,
    !isPart && links.length < totalLinks && `Showing ${links.length} of ${totalLinks} links.`,
    hasUnsure && "Dashed arrows are unsure.",
    links.some(({ fact }) => !isLikely(fact)) && "Dotted ones are probably not there.",
  ];
  return notes.filter(Boolean).join(" ");
}
