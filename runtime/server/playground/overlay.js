// Draws what was read from a picture over the picture: a box for each label, and each arrow's path.
import { percent, svg } from "./dom.js";

const traced = (tag, shape) => ["halo", "line"].map((name) => svg(tag, { class: name, ...shape }));

// A label's text goes under its box, where it can be compared with the picture's, or above it at the bottom edge.
function drawLabel({ text, box: [left, top, right, bottom], score, unsure }, size, height) {
  const pad = size / 6;
  const y = bottom + 1.5 * size < height ? bottom + 0.85 * size : top - 0.85 * size;
  return svg("g", { class: unsure ? "label unsure" : "label" },
    svg("title", {}, `${text}: ${percent(score)}`),
    traced("rect", { x: left - pad, y: top - pad, width: right - left + 2 * pad, height: bottom - top + 2 * pad, rx: pad }),
    svg("text", { x: (left + right) / 2, y, "font-size": size }, text.length > 40 ? `${text.slice(0, 39)}…` : text));
}

function drawArrow({ path, links, unsure, faint }, size, names) {
  if (path.length < 2) return undefined;
  const [x, y] = path.at(-1);
  // The last few pixels may wander, so the head takes its direction from further back.
  const [fromX, fromY] = path.findLast(([a, b]) => Math.hypot(x - a, y - b) >= size) ?? path[0];
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const [before, after] = [path[Math.floor((path.length - 1) / 2)], path[Math.ceil((path.length - 1) / 2)]];
  const readings = links.map((link) => `${names.get(link.from)} → ${names.get(link.to)}: ${percent(link.score)}`);
  return svg("g", { class: unsure ? "arrow unsure" : "arrow", opacity: faint ? 0.35 : undefined },
    svg("title", {}, readings.join("\n") || "Not tied to two labels"),
    traced("polyline", { points: path.join(" ") }),
    svg("path", { class: "head", d: `M0 0L${-size} ${-size / 2.4}V${size / 2.4}Z`, transform: `translate(${x} ${y}) rotate(${degrees})` }),
    unsure && !faint && svg("text", { x: (before[0] + after[0]) / 2, y: (before[1] + after[1]) / 2, "font-size": size }, links.length ? percent(links[0].score) : "?"));
}

// overlay takes a view's picture, and the file's bytes in base64. A browser finds the format from those.
export function overlay(picture, base64) {
  const { width, height, labels, arrows } = picture;
  const size = Math.max(width, height) / 52;
  const names = new Map(labels.map((label) => [label.entity, label.text]));
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The picture, and what was read from it" },
    svg("rect", { width, height, fill: "#fff" }),
    svg("image", { href: `data:image/png;base64,${base64}`, width, height, preserveAspectRatio: "none" }),
    arrows.map((arrow) => drawArrow(arrow, size, names)),
    labels.map((label) => drawLabel(label, size, height)));
}
