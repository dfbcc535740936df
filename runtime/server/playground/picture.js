// Draws an environment: entities as nodes, and relations as arrows weighted by their probability.
import { factKey, percent, svg } from "./dom.js";

const mostNodes = 40;
const nodeHeight = 32;
const clip = (text) => (text.length > 24 ? `${text.slice(0, 23)}…` : text);

// A large environment shows what the answer is about, and what that touches.
function choose(entities, links, focus) {
  // With no boxes to go by, fewer nodes fit before their arrows tangle.
  if (entities.length <= (entities.every((entity) => entity.box) ? mostNodes : mostNodes / 2)) return entities;
  const shown = new Set([...focus].slice(0, mostNodes));
  const wanted = shown.size ? Math.min(mostNodes, shown.size + 3) : 12;
  for (const link of links) {
    if (shown.size < wanted && (!focus.size || link.ends.some((id) => focus.has(id)))) link.ends.forEach((id) => shown.add(id));
  }
  return shown.size ? entities.filter((entity) => shown.has(entity.id)) : entities.slice(0, wanted);
}

function placeAtBoxes(nodes) {
  for (const node of nodes) [node.x, node.y] = [(node.box[0] + node.box[2]) / 2, (node.box[1] + node.box[3]) / 2];
  const span = (axis) => Math.max(...nodes.map((n) => n[axis])) - Math.min(...nodes.map((n) => n[axis])) || 1;
  const scale = Math.min((480 + 10 * nodes.length) / span("x"), (320 + 10 * nodes.length) / span("y"));
  for (const node of nodes) [node.x, node.y] = [node.x * scale, node.y * scale];
}

// With no boxes, arrows point upward through layers, and each node sits near those that point to it.
function placeInLayers(nodes, links) {
  const likely = links.filter((link) => link.probability >= 0.5);
  const layers = [];
  for (let left = nodes; left.length; ) {
    const waits = (node) => likely.filter((link) => link.to === node && left.includes(link.from)).length;
    const fewest = Math.min(...left.map(waits));
    const layer = left.filter((node) => waits(node) === fewest).slice(0, fewest ? 3 : 4);
    left = left.filter((node) => !layer.includes(node));
    layers.push(layer);
  }
  layers.forEach((layer, level) => {
    const pull = (node) => likely.filter((link) => link.to === node).reduce((sum, link) => sum + (link.from.x ?? 0), 0);
    layer.sort((a, b) => pull(a) - pull(b));
    const gap = Math.max(...layer.map((node) => node.width), 110) + 36;
    layer.forEach((node, i) => {
      node.x = (i - (layer.length - 1) / 2) * gap + (likely.length ? (level % 2) * 50 : 0);
      node.y = likely.length ? -95 * level : 95 * level;
    });
  });
}

// Relations that run both ways have no top or bottom, and on a ring no arrow passes through a node.
function placeOnRing(nodes) {
  const radius = 110 + 14 * nodes.length;
  nodes.forEach((node, i) => {
    const angle = (2 * Math.PI * i) / nodes.length;
    [node.x, node.y] = [1.25 * radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const mutual = (links) => links.some((a) => links.some((b) => a.from === b.to && a.to === b.from && Math.min(a.probability, b.probability) >= 0.5));

// rim is where a line toward a point leaves a node and the traits listed under it.
function rim(node, toward) {
  const [dx, dy] = [toward.x - node.x, toward.y - node.y];
  const t = Math.min((node.width / 2 + 5) / Math.abs(dx), (nodeHeight / 2 + 5 + (dy > 0 ? 15 * node.listed.length : 0)) / Math.abs(dy), 0.5);
  return { x: node.x + t * dx, y: node.y + t * dy };
}

function clickable(fact, label, toggle) {
  if (fact.certain) return {};
  return {
    role: "button", tabindex: 0, "aria-label": label, "data-fact": label, onclick: () => toggle(fact),
    onkeydown: (event) => event.key === "Enter" && toggle(fact),
  };
}

function drawLink(link, bend, labelled, { describe, toggle }) {
  const [dx, dy] = [link.to.x - link.from.x, link.to.y - link.from.y];
  const control = { x: link.from.x + dx / 2 - dy * bend, y: link.from.y + dy / 2 + dx * bend };
  const [start, tip] = [rim(link.from, control), rim(link.to, control)];
  const angle = Math.atan2(tip.y - control.y, tip.x - control.x);
  const end = { x: tip.x - 8 * Math.cos(angle), y: tip.y - 8 * Math.sin(angle) };
  const d = `M${start.x} ${start.y} Q${control.x} ${control.y} ${end.x} ${end.y}`;
  const state = ["edge", link.read && "read", link.forced && "forced", link.forced && !link.probability && "denied"];
  const doubtful = !link.forced && link.probability < 0.95;
  const note = [labelled && (link.word || link.predicate), doubtful && percent(link.probability)].filter(Boolean).join(" ");
  return svg("g", { class: state.filter(Boolean).join(" "), ...clickable(link, describe(link), toggle) },
    svg("title", {}, `${describe(link)}: ${percent(link.probability)}`),
    svg("path", { class: "grip", d }),
    svg("g", { opacity: link.forced ? 1 : 0.3 + 0.7 * link.probability },
      svg("path", { class: "shaft", d, "stroke-width": link.forced ? 2.5 : 0.8 + 2 * link.probability }),
      svg("path", { class: "tip", d: "M0 0L-12 -5.5L-12 5.5Z", transform: `translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})` })),
    note && svg("text", { class: "note", x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 }, note));
}

// A theory's only test of an entity, such as whether it is real, fades the node. Other traits are listed under it,
// and so is that one where there are no arrows to look at.
function traitsOf(entity, facts) {
  const traits = facts.filter((fact) => fact.args.length === 1 && fact.args[0] === entity.id);
  const sole = traits.length === 1 && traits[0].value === "true" && !traits[0].word && !traits[0].certain ? traits[0] : undefined;
  const listed = sole ? (facts.some((fact) => fact.args.length > 1) ? [] : [sole]) : traits.filter((trait) => trait.probability >= 0.3 || trait.forced).slice(0, 3);
  return { sole, listed };
}

function drawNode(node, { answer, named, describe, toggle }) {
  const { sole, listed } = node;
  const state = ["node", answer.has(node.id) && "answer", named.has(node.id) && "named", sole?.probability < 0.5 && "doubted", sole?.forced && "forced"];
  return svg("g", { transform: `translate(${node.x} ${node.y})` },
    svg("g", { class: state.filter(Boolean).join(" "), ...(sole ? clickable(sole, describe(sole), toggle) : {}) },
      svg("title", {}, sole ? `${describe(sole)}: ${percent(sole.probability)}` : node.name),
      svg("rect", { x: -node.width / 2, y: -nodeHeight / 2, width: node.width, height: nodeHeight, rx: 9 }),
      svg("text", {}, clip(node.name))),
    listed.map((trait, i) => svg("text", { class: "note", y: 27 + 14 * i, ...clickable(trait, describe(trait), toggle) },
      `${trait.value === "true" ? trait.word || trait.predicate : trait.value} ${percent(trait.probability)}`)));
}

// draw takes each fact with the probability of its value, and the sets of entities to highlight.
export function draw(entities, allFacts, hints, context) {
  const ids = new Set(entities.map((entity) => entity.id));
  const facts = allFacts.filter((fact) => !hints.hidden?.includes(fact.predicate) && fact.args.every((id) => ids.has(id)));
  let links = facts
    .filter((fact) => fact.args.length === 2 && fact.args[0] !== fact.args[1] && (fact.probability >= 0.05 || fact.forced))
    .map((fact) => ({ ...fact, ends: hints.reversed?.includes(fact.predicate) ? fact.args.toReversed() : fact.args }));
  const nodes = choose(entities, links, new Set([...context.named, ...context.answer]))
    .map((entity) => ({ ...entity, ...traitsOf(entity, facts), width: 26 + 8.2 * clip(entity.name).length }));
  if (!nodes.length) return svg("svg", { viewBox: "0 0 600 60" }, svg("text", { x: 300, y: 30 }, "This environment has no entities."));
  const byID = new Map(nodes.map((node) => [node.id, node]));
  links = links.map((link) => ({ ...link, from: byID.get(link.ends[0]), to: byID.get(link.ends[1]) })).filter((link) => link.from && link.to);
  if (nodes.every((node) => node.box)) placeAtBoxes(nodes);
  else if (mutual(links)) placeOnRing(nodes);
  else placeInLayers(nodes, links);

  const labelled = new Set(links.map((link) => factKey({ ...link, args: [] }))).size > 1;
  const drawn = new Map();
  const edges = links.map((link, i) => {
    const pair = JSON.stringify(link.ends);
    drawn.set(pair, (drawn.get(pair) ?? 0) + 1);
    // One label serves a relation that runs both ways.
    const echo = links.slice(0, i).some((other) => other.from === link.to && other.to === link.from && other.predicate === link.predicate && other.word === link.word);
    return drawLink(link, 0.14 * drawn.get(pair) - 0.06, labelled && !echo, context);
  });
  const [left, right] = [Math.min(...nodes.map((n) => n.x - n.width / 2)), Math.max(...nodes.map((n) => n.x + n.width / 2))];
  const [top, bottom] = [Math.min(...nodes.map((n) => n.y)) - 30, Math.max(...nodes.map((n) => n.y)) + 52];
  const width = Math.max(right - left + 30, 600);
  return svg("svg", { viewBox: `${(left + right - width) / 2} ${top} ${width} ${bottom - top}`, role: "group", "aria-label": "The environment" },
    edges, nodes.map((node) => drawNode(node, context)));
}
