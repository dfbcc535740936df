// Gives the rows of a layout their heights, and draws the arrows.
//
// Within a row an arrow only runs straight up or down, in its own box's column or in a lane, and it bends only in the
// gaps between rows. So it cannot pass through a box. The bottom row ends at y = 0, and the others lie above it.

/** @import { Box } from "./label.js" */
/** @import { Arrow, Course, Stop } from "./levels.js" */
/** @typedef {{ top: number, bottom: number }} Band */

/** How far an arrow from a box to itself stands out. */
export const loopRoom = 24;
/** An arrow runs straight for this far from a row, which holds its head. */
const stub = 11;
const [leastGap, mostGap] = [58, 190];

/**
 * route gives each box its place, and returns the arrows.
 * @param {Stop[]} stops
 * @param {Course[]} courses
 * @returns {Arrow[]}
 */
export function route(stops, courses) {
  const bands = bandsOf(stops, courses);
  for (const { box, x, row } of stops) {
    if (box) [box.x, box.y] = [x, (bands[row].top + bands[row].bottom) / 2];
  }
  const ports = portsOf(courses);
  return courses.map((course) => {
    const [first, last] = endsOf(course);
    if (first === last) return loop(course);
    const [start, end] = /** @type {number[]} */ (ports.get(course));
    return first.row === last.row ? arch(course, start, end, bands[first.row]) : climb(course, start, end, bands);
  });
}

/** @param {Course} course */
const endsOf = ({ stops }) => [stops[0], stops[stops.length - 1]];

/** @param {Stop} stop One that is not a lane. */
const boxAt = (stop) => /** @type {Box} */ (stop.box);

/**
 * bandsOf stacks the rows. A gap is taller where arrows go far sideways, so that they do not merge.
 * @param {Stop[]} stops
 * @param {Course[]} courses
 */
function bandsOf(stops, courses) {
  /** @type {number[]} */
  const heights = [];
  for (const { row, box } of stops) heights[row] = Math.max(heights[row] ?? 0, box?.height ?? 0);
  const gaps = heights.map(() => leastGap);
  for (const course of courses) {
    course.stops.slice(1).forEach((upper, i) => {
      const { row, x } = course.stops[i];
      gaps[row] = Math.max(gaps[row], Math.min(mostGap, 2 * stub + Math.abs(upper.x - x) / 7));
    });
  }
  let bottom = 0;
  return heights.map((height, row) => {
    const band = { top: bottom - height, bottom };
    bottom = band.top - gaps[row];
    return band;
  });
}

/**
 * portsOf spreads the arrows along each side of a box, in the order of where they lead. It gives each course the x
 * of its two ends. Courses that leave by one lane share a port.
 * @param {Course[]} courses
 */
function portsOf(courses) {
  const ports = new Map(courses.map((course) => [course, [0, 0]]));
  const ends = courses.flatMap((course) => {
    const [first, last] = endsOf(course);
    const [second, lastButOne] = [course.stops[1], course.stops[course.stops.length - 2]];
    if (first === last) return [];
    return [
      { course, end: 0, stop: first, onTop: true, toward: second.x, port: second.box ? {} : second },
      { course, end: 1, stop: last, onTop: first.row === last.row, toward: lastButOne.x, port: {} },
    ];
  });
  for (const side of Map.groupBy(ends, ({ stop, onTop }) => `${onTop} ${boxAt(stop).id}`).values()) {
    const order = [...new Set(side.toSorted((a, b) => a.toward - b.toward).map(({ port }) => port))];
    const box = boxAt(side[0].stop);
    const pitch = Math.min(18, (box.width - 12) / order.length);
    for (const { course, end, port } of side) {
      /** @type {number[]} */ (ports.get(course))[end] = box.x + pitch * (order.indexOf(port) - (order.length - 1) / 2);
    }
  }
  return ports;
}

/**
 * @param {Course} course
 * @param {number} start
 * @param {number} end
 * @param {Band[]} bands
 * @returns {Arrow}
 */
function climb(course, start, end, bands) {
  const [lower, upper] = endsOf(course).map(boxAt);
  const [low, high] = [lower.y - lower.height / 2, upper.y + upper.height / 2];
  const xs = [start, ...course.stops.slice(1, -1).map((lane) => lane.x), end];
  let path = `M${start} ${low - (course.downward ? stub / 2 : 0)}`;
  course.stops.slice(1).forEach(({ row }, i) => {
    const leaves = bands[row - 1].top - (course.downward ? stub : stub / 3);
    const arrives = bands[row].bottom + stub;
    const bend = (leaves - arrives) * 0.45;
    path += `V${leaves}C${xs[i]} ${leaves - bend} ${xs[i + 1]} ${arrives + bend} ${xs[i + 1]} ${arrives}`;
  });
  path += `V${high + (course.downward ? 0 : stub / 2)}`;
  const tip = course.downward ? { x: start, y: low, degrees: 90 } : { x: end, y: high, degrees: -90 };
  return { link: course.link, path, tip, reach: xs.map((x) => ({ x, y: low })) };
}

/**
 * arch joins two boxes of one row.
 * @param {Course} course
 * @param {number} start
 * @param {number} end
 * @param {Band} band
 * @returns {Arrow}
 */
function arch(course, start, end, band) {
  const [from, to] = endsOf(course).map(boxAt);
  const [foot, peak] = [band.top - stub, band.top - leastGap + stub];
  const tip = { x: end, y: to.y - to.height / 2, degrees: 90 };
  const curve = `C${start} ${peak} ${end} ${peak} ${end} ${foot}`;
  const path = `M${start} ${from.y - from.height / 2}V${foot}${curve}V${tip.y - stub / 2}`;
  return { link: course.link, path, tip, reach: [{ x: end, y: peak }] };
}

/**
 * @param {Course} course
 * @returns {Arrow}
 */
function loop({ link, stops }) {
  const { x, y, width } = boxAt(stops[0]);
  const right = x + width / 2;
  const path = `M${right} ${y - 9}h${loopRoom - 8}a8 8 0 0 1 0 16H${right + stub / 2}`;
  return { link, path, tip: { x: right, y: y + 7, degrees: 180 }, reach: [{ x: right + loopRoom, y }] };
}
