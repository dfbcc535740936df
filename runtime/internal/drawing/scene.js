// Lays out entities that have boxes: each box is drawn to scale, and its label takes the nearest free place.

/** @import { Link } from "./graph.js" */
/** @import { Box, Frame } from "./label.js" */
/** @import { Arrow } from "./levels.js" */

const labelGap = 3;
const tallest = 460;
/** Labels may cover about this share of the scene before it is drawn larger. */
const crowding = 0.22;

/**
 * atBoxes places the labels, and returns the arrows between them.
 * @param {Box[]} labels
 * @param {Link[]} links
 * @param {number} room The width to fit into, if the labels allow it.
 * @returns {Arrow[]}
 */
export function atBoxes(labels, links, room) {
  frame(labels, room);
  /** @type {Box[]} */
  const placed = [];
  // A small thing has few places from which its label is plainly its own, so it chooses first.
  for (const label of labels.toSorted((a, b) => area(frameOf(a)) - area(frameOf(b)))) {
    place(label, placed, labels.map(frameOf));
    placed.push(label);
  }
  const byID = new Map(labels.map((label) => [label.id, label]));
  const pairs = Map.groupBy(
    links.filter((link) => link.from !== link.to),
    (link) => JSON.stringify(link.fact.args),
  );
  return [...pairs.values()].flatMap((between) =>
    between.map((link, i) => {
      const [from, to] = [link.from, link.to].map((id) => /** @type {Box} */ (byID.get(id)));
      return curve(link, from, to, 0.1 + 0.14 * i);
    }),
  );
}

/** @param {Frame} frame */
const area = ({ width, height }) => width * height;

/** @param {Box} label */
const frameOf = (label) => /** @type {Frame} */ (label.frame);

/** @type {(boxes: number[][], axis: number) => number} */
const spanOf = (boxes, axis) =>
  Math.max(...boxes.map((box) => box[axis + 2])) - Math.min(...boxes.map((box) => box[axis])) || 1;

/**
 * frame scales the entities' boxes.
 * @param {Box[]} labels
 * @param {number} room
 */
function frame(labels, room) {
  const boxes = labels.map((label) => /** @type {number[]} */ (label.box));
  // Panels each have coordinates of their own, and stand side by side.
  const panels = [...new Set(labels.map((label) => label.panel))];
  const pitch = 1.15 * spanOf(boxes, 0);
  const corners = boxes.map((box, i) =>
    box.map((at, side) => (side % 2 ? at : at + pitch * panels.indexOf(labels[i].panel))),
  );
  const span = (/** @type {number} */ axis) => spanOf(corners, axis);
  const fitting = Math.min((0.9 * room) / span(0), tallest / span(1));
  const needed = Math.sqrt(labels.reduce((sum, label) => sum + area(label), 0) / crowding / (span(0) * span(1)));
  const scale = Math.max(fitting, Math.min(needed, 4 * fitting));
  labels.forEach((label, i) => {
    const [left, top, right, bottom] = corners[i].map((coordinate) => scale * coordinate);
    const [width, height] = [Math.max(right - left, 4), Math.max(bottom - top, 4)];
    label.frame = { x: (left + right) / 2, y: (top + bottom) / 2, width, height };
  });
}

/**
 * @param {Frame} a
 * @param {Frame} b
 */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + labelGap &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + labelGap;

/**
 * place tries the inside of a box that is roomy, then its sides, and then ever further out. It keeps clear of the
 * labels that are placed. While it stays near, it also keeps off other things, which it would seem to name.
 * @param {Box} label
 * @param {Box[]} placed
 * @param {Frame[]} frames
 */
function place(label, placed, frames) {
  const { x, y, width, height } = frameOf(label);
  const surrounds = (/** @type {Frame} */ other) =>
    Math.abs(other.x - x) < other.width / 2 &&
    Math.abs(other.y - y) < other.height / 2 &&
    area(other) >= width * height;
  const things = frames.filter((other) => !surrounds(other));
  const isClearOf = (/** @type {Frame[]} */ others) => !others.some((other) => overlap(label, other));
  const isFree = (/** @type {boolean} */ ofThings) => isClearOf(placed) && (!ofThings || isClearOf(things));
  [label.x, label.y] = [x - (width - label.width) / 2, y - (height - label.height) / 2];
  if (width > label.width && height > 1.5 * label.height && isFree(true)) return;
  const directions = [
    [1, 0],
    [-1, 0],
    [0, -1],
    [0, 1],
    [1, -1],
    [-1, -1],
    [1, 1],
    [-1, 1],
  ];
  for (let distance = 2 * labelGap; ; distance += 14) {
    for (const [dx, dy] of directions) {
      label.x = x + dx * ((width + label.width) / 2 + distance);
      label.y = y + dy * ((height + label.height) / 2 + distance);
      if (isFree(distance < 60)) return;
    }
  }
}

/**
 * rim is where a line from the centre of a rectangle toward a point leaves it.
 * @param {Frame} frame
 * @param {{ x: number, y: number }} toward
 */
export function rim({ x, y, width, height }, toward) {
  const [dx, dy] = [toward.x - x, toward.y - y];
  const share = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy), 1);
  return { x: x + share * dx, y: y + share * dy };
}

/**
 * @param {Link} link
 * @param {Box} from
 * @param {Box} to
 * @param {number} bend As a share of the length, so that arrows between the same two stay apart.
 * @returns {Arrow}
 */
function curve(link, from, to, bend) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const control = { x: from.x + dx / 2 - dy * bend, y: from.y + dy / 2 + dx * bend };
  const [start, tip] = [rim(from, control), rim(to, control)];
  const angle = Math.atan2(tip.y - control.y, tip.x - control.x);
  const end = { x: tip.x - 6 * Math.cos(angle), y: tip.y - 6 * Math.sin(angle) };
  const path = `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`;
  return { link, path, tip: { ...tip, degrees: (angle * 180) / Math.PI }, reach: [control] };
}
