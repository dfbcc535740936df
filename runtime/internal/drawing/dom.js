// Every piece of a page is built here, from nodes and text. Nothing is ever parsed as HTML.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {Record<string, string | number | boolean | undefined | Function | Style>} Attributes */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {Attributes} attributes Those that begin with "on" are listeners, and an undefined one is left out.
 * @param {(Child | Child[])[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (typeof value === "object") {
      for (const [property, setting] of Object.entries(value)) node.style.setProperty(property, String(setting));
    } else if (value !== undefined) {
      node.setAttribute(name, String(value));
    }
  }
  return fill(node, ...children);
}

/**
 * fill replaces a node's children, and passes over those that are false or missing.
 * @template {Element} T
 * @param {T} node
 * @param {(Child | Child[])[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) node.append(typeof child === "number" ? String(child) : child);
  }
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Child | Child[])[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * classes names the flags that are set.
 * @param {Record<string, unknown>} flags
 */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/**
 * keepingFocus redraws a part of the page, and gives the focus back to the element with the same data-key.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 * @param {() => void} [otherwise] Places the focus if that element is gone. By default, the part takes it.
 */
export function keepingFocus(part, redraw, otherwise = () => part.focus({ preventScroll: true })) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  redraw();
  if (!focused || focused.isConnected) return;
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  const successor = /** @type {HTMLElement | null} */ (part.querySelector(`[data-key="${key}"]`));
  if (successor) successor.focus({ preventScroll: true });
  else otherwise();
}

/**
 * percent never rounds what is possible to 0%, or what is doubtful to 100%.
 * @param {number} share
 * @param {number} [places]
 */
export function percent(share, places = 0) {
  const roundingError = 1e-12;
  const step = 10 ** -places;
  const rounded = (100 * share).toFixed(places);
  if (Number(rounded) === 0 && share > roundingError) return `<${step}%`;
  if (Number(rounded) === 100 && share < 1 - roundingError) return `>${100 - step}%`;
  return `${rounded}%`;
}

/**
 * chance words an answer's probability and its margin, with the figures that the terminal gives.
 * @param {number} probability
 * @param {number} margin
 */
export function chance(probability, margin) {
  const negligible = 0.0005;
  if (margin >= 1) return "probability unknown";
  return margin < negligible ? percent(probability, 1) : `${percent(probability, 1)} ± ${percent(margin, 1)}`;
}

/**
 * @param {unknown} value A denotation, or a part of one.
 * @returns {string}
 */
export function spell(value) {
  if (Array.isArray(value))
    return value.length ? value.map(spell).join(value.some(Array.isArray) ? "; " : ", ") : "none";
  if (value === null) return "no value";
  if (typeof value === "object") return `(${Object.values(value).map(spell).join(" ")})`;
  return String(value);
}
