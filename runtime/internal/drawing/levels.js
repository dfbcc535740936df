// Lays a graph out in rows, with arrows pointing upward.
//
// An entity's row is the length of the longest chain of likely arrows that reaches it. An arrow that skips rows
// reserves a lane in each, which all arrows from the same entity share. dagre orders and places the boxes and lanes
// of each row, and the rows are then squeezed to fit the page. routes.js draws the arrows.
import { Graph, layout } from "./dagre.js";
import { isLikely } from "./graph.js";
import { loopRoom, route } from "./routes.js";

/** @import { Link } from "./graph.js" */
/** @import { Box } from "./label.js" */
/** @typedef {{ row: number, x: number, width: number, box?: Box }} Stop A box or a lane, and its room. */
/** @typedef {{ link: Link, stops: Stop[], downward: boolean }} Course A link's stops, from its lower end up. */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { degrees: number }} Tip */
/** @typedef {{ link: Link, path: string, tip: Tip, reach: Point[] }} Arrow Its reach is its outermost points. */

const boxGap = 16;
const laneWidth = 9;

/**
 * inLevels places the boxes, and returns the arrows between them.
 * @param {Box[]} boxes
 * @param {Link[]} links
 * @param {number} room The width to fit into, if the rows allow it.
 * @returns {Arrow[]}
 */
export function inLevels(boxes, links, room) {
  const linked = new Set(links.flatMap((link) => [link.from, link.to]));
  const looped = new Set(links.filter((link) => link.from === link.to).map((link) => link.from));
  const levels = levelsOf(oneWay(links.filter((link) => isLikely(link.fact))));
  /** @type {Map<string, Stop>} */
  const stops = new Map();
  for (const box of boxes.filter(({ id }) => linked.has(id))) {
    const width = box.width + boxGap + (looped.has(box.id) ? 2 * loopRoom : 0);
    stops.set(JSON.stringify(box.id), { row: levels.get(box.id) ?? 0, x: 0, width, box });
  }
  const courses = links.map((link) => courseOf(link, stops));
  arrange([...stops.values()], courses);
  const width = squeeze([...stops.values()], room);
  const arrows = route([...stops.values()], courses);
  shelve(
    boxes.filter(({ id }) => !linked.has(id)),
    Math.max(width, room),
    links.length ? 3 * boxGap : 0,
  );
  return arrows;
}

/**
 * oneWay leaves out any relation that always runs both ways, as bordering does. It has no above or below.
 * @param {Link[]} links
 */
function oneWay(links) {
  return [...Map.groupBy(links, (link) => link.kind).values()].flatMap((ofKind) => {
    const pairs = new Set(ofKind.map(({ from, to }) => JSON.stringify([from, to])));
    return ofKind.every(({ from, to }) => pairs.has(JSON.stringify([to, from]))) ? [] : ofKind;
  });
}

/**
 * levelsOf finds each entity's longest chain. It passes over an arrow that would close a cycle, and takes the
 * likeliest arrows first, so that it is a doubtful one that points downward.
 * @param {Link[]} links
 */
function levelsOf(links) {
  /** @type {Map<string, string[]>} */
  const sources = new Map();
  const restsOn = (/** @type {string} */ start, /** @type {string} */ goal) => {
    const below = new Set([start]);
    for (const id of below) sources.get(id)?.forEach((source) => below.add(source));
    return below.has(goal);
  };
  for (const { from, to } of links.toSorted((a, b) => b.fact.probability - a.fact.probability)) {
    if (!restsOn(from, to)) sources.set(to, [...(sources.get(to) ?? []), from]);
  }
  /** @type {Map<string, number>} */
  const levels = new Map();
  /** @type {(id: string) => number} */
  const levelOf = (id) => {
    const level = levels.get(id) ?? 1 + Math.max(-1, ...(sources.get(id) ?? []).map(levelOf));
    levels.set(id, level);
    return level;
  };
  for (const id of sources.keys()) levelOf(id);
  return levels;
}

/**
 * courseOf lists a link's stops, and adds any lane that is new. Links share a lane only if they look alike.
 * @param {Link} link
 * @param {Map<string, Stop>} stops
 * @returns {Course}
 */
function courseOf(link, stops) {
  const [from, to] = [link.from, link.to].map((id) => /** @type {Stop} */ (stops.get(JSON.stringify(id))));
  const downward = from.row > to.row;
  const [lower, upper] = downward ? [to, from] : [from, to];
  const lanes = [];
  for (let row = lower.row + 1; row < upper.row; row++) {
    const key = JSON.stringify([lower.box?.id, downward, link.kind, isLikely(link.fact), row]);
    const lane = stops.get(key) ?? { row, x: 0, width: laneWidth };
    stops.set(key, lane);
    lanes.push(lane);
  }
  return { link, stops: [lower, ...lanes, upper], downward };
}

/**
 * arrange gives each stop its x. Every edge that dagre gets joins two adjacent rows, so its ranks are our rows.
 * @param {Stop[]} stops
 * @param {Course[]} courses
 */
function arrange(stops, courses) {
  const numbers = new Map(stops.map((stop, i) => [stop, i]));
  const nameOf = (/** @type {Stop} */ stop) => `stop ${numbers.get(stop)}`;
  const graph = new Graph();
  graph.setGraph({ nodesep: 0, edgesep: 0, ranker: "tight-tree" });
  for (const stop of stops) graph.setNode(nameOf(stop), { width: stop.width, height: 1 });
  for (const course of courses) {
    course.stops.slice(1).forEach((upper, i) => {
      const lower = course.stops[i];
      if (lower.row < upper.row) graph.setEdge(nameOf(lower), nameOf(upper), {});
    });
  }
  layout(graph);
  for (const stop of stops) stop.x = graph.node(nameOf(stop)).x;
}

/**
 * squeeze narrows the layout as far as its fullest row allows, but no further than room. It returns the width.
 * @param {Stop[]} stops
 * @param {number} room
 */
function squeeze(stops, room) {
  const rows = [
    ...Map.groupBy(
      stops.toSorted((a, b) => a.x - b.x),
      (stop) => stop.row,
    ).values(),
  ];
  const fullest = Math.max(0, ...rows.map((row) => row.reduce((sum, stop) => sum + stop.width, 0)));
  const extent = Math.max(1, ...stops.map((stop) => stop.x + stop.width / 2));
  const width = Math.max(fullest, Math.min(1.3 * extent, room));
  for (const row of rows) pack(row, width / extent, width);
  return width;
}

/**
 * pack moves each stop as near to its scaled place as the others let it. Stops that collide move as one block.
 * @param {Stop[]} row
 * @param {number} scale
 * @param {number} width
 */
function pack(row, scale, width) {
  /** @type {{ stops: Stop[], left: number, width: number }[]} */
  const blocks = [];
  const inside = (/** @type {number} */ left, /** @type {number} */ size) => Math.max(0, Math.min(left, width - size));
  for (const stop of row) {
    let block = { stops: [stop], left: inside(scale * stop.x - stop.width / 2, stop.width), width: stop.width };
    for (let last = blocks.at(-1); last && last.left + last.width > block.left; last = blocks.at(-1)) {
      const size = last.width + block.width;
      const left = (last.left * last.width + (block.left - last.width) * block.width) / size;
      block = { stops: [...last.stops, ...block.stops], left: inside(left, size), width: size };
      blocks.pop();
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    let left = block.left;
    for (const stop of block.stops) {
      stop.x = left + stop.width / 2;
      left += stop.width;
    }
  }
}

/**
 * shelve puts the boxes that have no link in lines, like words, under the rows.
 * @param {Box[]} boxes
 * @param {number} width
 * @param {number} top
 */
function shelve(boxes, width, top) {
  let [left, bottom] = [0, top];
  for (const box of boxes) {
    if (left > 0 && left + box.width > width) [left, top] = [0, bottom + boxGap];
    [box.x, box.y] = [left + box.width / 2, top + box.height / 2];
    left += box.width + boxGap;
    bottom = Math.max(bottom, top + box.height);
  }
}
