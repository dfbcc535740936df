// Draws what was read from a picture over the picture: a box for each label, and each arrow's path.
import { classes, percent, svg } from "./drawing/dom.js";

/** @typedef {{ entity: string, text: string, box: number[], score: number, unsure: boolean }} Label */
/** @typedef {{ from: string, to: string, score: number }} Link */
/** @typedef {{ path: number[][], links: Link[], unsure: boolean, faint: boolean }} Arrow */
/** @typedef {{ width: number, height: number, labels: Label[], arrows: Arrow[] }} Seen */
/** @typedef {Seen & { id: string, doubt?: string }} Picture */

const longestLabel = 40;

/** @type {(tag: string, shape: Record<string, string | number>) => SVGElement[]} */
const traced = (tag, shape) => ["halo", "line"].map((name) => svg(tag, { class: name, ...shape }));

/**
 * drawLabel puts the text under its box, where it can be compared with the picture's, or above it at the bottom edge.
 * @param {Label} label
 * @param {number} size
 * @param {number} height
 */
function drawLabel({ text, box: [left, top, right, bottom], score, unsure }, size, height) {
  const pad = size / 6;
  const y = bottom + 1.5 * size < height ? bottom + 0.85 * size : top - 0.85 * size;
  const box = { x: left - pad, y: top - pad, width: right - left + 2 * pad, height: bottom - top + 2 * pad, rx: pad };
  const shown = text.length > longestLabel ? `${text.slice(0, longestLabel - 1)}…` : text;
  return svg(
    "g",
    { class: classes({ label: true, unsure }) },
    svg("title", {}, `${text}: ${percent(score)}`),
    traced("rect", box),
    svg("text", { x: (left + right) / 2, y, "font-size": size }, shown),
  );
}

/**
 * @param {Arrow} arrow
 * @param {number} size
 * @param {Map<string, string>} names
 */
function drawArrow({ path, links, unsure, faint }, size, names) {
  if (path.length < 2) return undefined;
  const [x, y] = path[path.length - 1];
  // The last few pixels may wander, so the head takes its direction from further back.
  const [fromX, fromY] = path.findLast(([a, b]) => Math.hypot(x - a, y - b) >= size) ?? path[0];
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
  const readings = links.map((link) => `${names.get(link.from)} → ${names.get(link.to)}: ${percent(link.score)}`);
  return svg(
    "g",
    { class: classes({ arrow: true, unsure }), opacity: faint ? 0.35 : undefined },
    svg("title", {}, readings.join("\n") || "Not tied to two labels"),
    traced("polyline", { points: path.join(" ") }),
    svg("path", { class: "head", d: `M0 0L${-size} ${-size / 2.4}V${size / 2.4}Z`, transform }),
  );
}

/**
 * @param {Picture} picture
 * @param {string} base64 The file's bytes, from which a browser finds the format.
 * @param {number} room The width on the screen, by which the labels are sized.
 */
export function overlay({ width, height, labels, arrows }, base64, room) {
  const tallest = 620; // as in style.css
  const size = 13 * Math.max(width / room, height / tallest);
  const names = new Map(labels.map((label) => [label.entity, label.text]));
  const description = "The picture, and what was read from it";
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    svg("rect", { width, height, fill: "#fff" }),
    svg("image", { href: `data:image/png;base64,${base64}`, width, height, preserveAspectRatio: "none" }),
    arrows.map((arrow) => drawArrow(arrow, size, names)),
    labels.map((label) => drawLabel(label, size, height)),
  );
}
