// Turns a layout into SVG.
import { classes, svg } from "./dom.js";
import { isLikely } from "./graph.js";
import { lineHeight } from "./label.js";
import { rim } from "./scene.js";

/** @import { Box, Frame } from "./label.js" */
/** @import { Arrow } from "./levels.js" */

/** A link that is less likely than this is dashed. */
export const sure = 0.9;
/** How many colours drawing.css has for kinds of link. */
export const colours = 5;

/** @param {Frame} frame */
const corner = ({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height });

/** @param {Box} box */
export function drawNode(box) {
  const top = box.y - ((box.lines.length - 1) * lineHeight) / 2;
  const shown = box.lines.map((line) => line.text).join(" ");
  const attributes = {
    class: classes({ node: true, doubted: box.doubted }),
    "data-key": box.id,
    role: "button",
    tabindex: -1,
    // Someone who steers by voice says what they see, so the name must hold that.
    "aria-label": shown.includes("…") ? `${shown} (${box.name})` : shown,
  };
  return svg(
    "g",
    attributes,
    svg("rect", { ...corner(box), rx: 8 }),
    box.lines.map(({ text, trait }, i) =>
      svg("text", { x: box.x, y: top + i * lineHeight, class: classes({ trait }) }, `${text} `),
    ),
  );
}

/**
 * drawFrame draws where a thing is in its scene, with a line to its label.
 * @param {Box} box
 * @param {Frame} frame
 */
export function drawFrame(box, frame) {
  const [from, to] = [rim(box, frame), rim(frame, box)];
  const isInside = Math.abs(box.x - frame.x) < frame.width / 2 && Math.abs(box.y - frame.y) < frame.height / 2;
  return svg(
    "g",
    { class: "frame", "data-of": box.id },
    svg("rect", corner(frame)),
    !isInside && svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }),
  );
}

/**
 * @param {Arrow} arrow
 * @param {string} description
 * @param {number} colour
 */
export function drawArrow({ link, path, tip }, description, colour) {
  const { probability, forced } = link.fact;
  const attributes = {
    class: classes({ edge: true, unsure: probability < sure, unlikely: !isLikely(link.fact), forced }),
    "data-key": link.key,
    "data-colour": colour,
    role: "button",
    tabindex: -1,
    "aria-label": description,
  };
  return svg(
    "g",
    attributes,
    svg("title", {}, description),
    svg("path", { class: "grip", d: path }),
    svg("path", { class: "shaft", d: path }),
    svg("path", {
      class: "tip",
      d: "M0 0L-11 -5V5Z",
      transform: `translate(${tip.x} ${tip.y}) rotate(${tip.degrees})`,
    }),
  );
}

/**
 * viewBoxOf holds the boxes, their frames, and the arrows that stand out from them.
 * @param {Box[]} boxes
 * @param {Arrow[]} arrows
 */
export function viewBoxOf(boxes, arrows) {
  const margin = 14;
  const rects = boxes.flatMap((box) => (box.frame ? [box, box.frame] : [box])).map(corner);
  for (const { reach } of arrows) rects.push(...reach.map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
  const least = (/** @type {number[]} */ all) => all.reduce((a, b) => Math.min(a, b));
  const most = (/** @type {number[]} */ all) => all.reduce((a, b) => Math.max(a, b));
  const [left, top] = [least(rects.map(({ x }) => x)), least(rects.map(({ y }) => y))];
  const [right, bottom] = [
    most(rects.map(({ x, width }) => x + width)),
    most(rects.map(({ y, height }) => y + height)),
  ];
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].join(" ");
}
