// Every piece of the page is built here, from nodes and text. Nothing is ever parsed as HTML.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [property, v] of Object.entries(value)) node.style.setProperty(property, v);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// chance words an answer's probability and its margin, with the figures that the terminal gives.
const tenths = (p) => `${(100 * p).toFixed(1)}%`;
export const chance = (p, margin) => (margin >= 1 ? "not known to be likely."
  : `${tenths(p)}${margin < 0.0005 ? "" : ` ± ${tenths(margin)}`} likely.`);

export const percent = (p) => (p > 0 && p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`);

// factKey names an instance, whatever its value.
export const factKey = (fact) => JSON.stringify([fact.predicate, fact.word ?? "", fact.args]);

export function spell(value) {
  if (Array.isArray(value)) return value.length ? value.map(spell).join(", ") : "none";
  if (value !== null && typeof value === "object") return `(${Object.values(value).map(spell).join(" ")})`;
  return String(value);
}

export const bar = (share, label, detail) =>
  html("div", { class: "bar", style: { "--share": `${100 * share}%` } },
    html("span", {}, label, detail && html("small", {}, detail)), html("b", {}, percent(share)));
