// Zooms and pans a drawing. Panning is the browser's own scrolling, so touch, wheels and scroll bars all work.
import { html } from "./dom.js";
import { fontSize } from "./label.js";

/** A drawing opens no smaller than this, at which its labels have 12 pixels. */
export const readable = 12 / fontSize;
const [largest, step] = [3, 1.3];

export class Viewport {
  #scale = 1;
  /** @type {SVGSVGElement | undefined} */
  #picture;

  constructor() {
    this.pane = html("div", { class: "pane" });
    /** @type {(name: string, text: string, onclick: () => void) => HTMLElement} */
    const button = (name, text, onclick) => html("button", { type: "button", "aria-label": name, onclick }, text);
    this.buttons = [
      button("Zoom out", "−", () => this.zoom(this.#scale / step)),
      button("Zoom in", "+", () => this.zoom(this.#scale * step)),
      button("Fit the whole drawing", "Fit", () => this.zoom(this.#fitting())),
    ];
    this.pane.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.pane.addEventListener("pointerdown", (event) => this.#onGrab(event));
    this.pane.addEventListener("keydown", (event) => this.#onKey(event));
    this.#listenForPinches();
  }

  /**
   * @param {SVGSVGElement} picture
   * @param {boolean} keepZoom
   */
  show(picture, keepZoom) {
    const { scrollLeft, scrollTop } = this.pane;
    this.#picture = picture;
    this.pane.replaceChildren(picture);
    this.#resize(keepZoom ? this.#scale : Math.max(readable, Math.min(1.15, this.#fitting())));
    if (keepZoom) this.pane.scrollTo(scrollLeft, scrollTop);
    else this.pane.scrollTo((this.pane.scrollWidth - this.pane.clientWidth) / 2, this.pane.scrollHeight);
  }

  /**
   * zoom keeps one point of the screen still: the middle of the pane, unless another is given.
   * @param {number} scale
   * @param {{ clientX: number, clientY: number }} [still]
   */
  zoom(scale, still) {
    if (!this.#picture) return;
    const pane = this.pane.getBoundingClientRect();
    const { clientX, clientY } = still ?? { clientX: pane.x + pane.width / 2, clientY: pane.y + pane.height / 2 };
    const before = this.#picture.getBoundingClientRect();
    this.#resize(Math.max(Math.min(this.#fitting(), readable / 2), Math.min(scale, largest)));
    const after = this.#picture.getBoundingClientRect();
    this.pane.scrollBy(
      after.x + ((clientX - before.x) * after.width) / before.width - clientX,
      after.y + ((clientY - before.y) * after.height) / before.height - clientY,
    );
  }

  /**
   * reveal pans to some elements, unless they are all in sight. If they do not fit together, it goes to the first.
   * @param {Element[]} elements
   */
  reveal(elements) {
    if (!elements.length) return;
    const pane = this.pane.getBoundingClientRect();
    const rects = elements.map((element) => element.getBoundingClientRect());
    /** @type {(start: "left" | "top", end: "right" | "bottom") => number} */
    const shift = (start, end) => {
      let [low, high] = [Math.min(...rects.map((rect) => rect[start])), Math.max(...rects.map((rect) => rect[end]))];
      if (high - low > pane[end] - pane[start]) [low, high] = [rects[0][start], rects[0][end]];
      return low >= pane[start] && high <= pane[end] ? 0 : (low + high - pane[start] - pane[end]) / 2;
    };
    this.pane.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  #fitting() {
    const { width, height } = this.#picture?.viewBox.baseVal ?? { width: 1, height: 1 };
    const tallest = parseFloat(getComputedStyle(this.pane).maxHeight) || height;
    const border = 4;
    return Math.min((this.pane.offsetWidth - border) / width, (tallest - border) / height);
  }

  /** @param {number} scale */
  #resize(scale) {
    this.#scale = scale;
    this.#picture?.setAttribute("width", String(scale * this.#picture.viewBox.baseVal.width));
    this.#picture?.setAttribute("height", String(scale * this.#picture.viewBox.baseVal.height));
  }

  /** @param {WheelEvent} event A pinch on a trackpad comes as a wheel with Ctrl. */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(this.#scale * step ** Math.max(-1, Math.min(1, -event.deltaY / 40)), event);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    /** @type {Record<string, number>} */
    const scale = { "+": this.#scale * step, "=": this.#scale * step, "-": this.#scale / step, 0: this.#fitting() };
    if (event.ctrlKey || event.metaKey || !Object.hasOwn(scale, event.key)) return;
    this.zoom(scale[event.key]);
    this.reveal([/** @type {Element} */ (event.target)]);
  }

  /** @param {PointerEvent} event */
  #onGrab(event) {
    const onPaper = event.target === this.#picture;
    if (event.pointerType !== "mouse" || event.button !== 0 || !onPaper) return;
    const released = new AbortController();
    const { signal } = released;
    addEventListener("pointermove", (move) => this.pane.scrollBy(-move.movementX, -move.movementY), { signal });
    addEventListener("pointerup", () => released.abort(), { signal });
  }

  #listenForPinches() {
    let last = 0;
    const onTouch = (/** @type {TouchEvent} */ event) => {
      if (event.touches.length !== 2) return;
      const [a, b] = event.touches;
      const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      if (event.type === "touchmove" && last > 0) this.zoom((this.#scale * spread) / last, middle);
      last = spread;
    };
    this.pane.addEventListener("touchstart", onTouch, { passive: true });
    this.pane.addEventListener("touchmove", onTouch, { passive: true });
  }
}
