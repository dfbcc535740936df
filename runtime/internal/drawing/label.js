// Breaks an entity's name and traits into lines, and measures the box that holds them.

/** @import { GraphNode } from "./graph.js" */
/** @typedef {{ text: string, trait: boolean }} Line */
/** @typedef {GraphNode & { lines: Line[], x: number, y: number, width: number, height: number, frame?: Frame }} Box */
/** @typedef {{ x: number, y: number, width: number, height: number }} Frame A rectangle, by its centre. */

/** The font is that of .drawing text in drawing.css. */
export const fontSize = 15;
export const lineHeight = 18;
const font = `${fontSize}px system-ui, sans-serif`;
const padding = { x: 9, y: 7 };
/** A line breaks at a space after the first width, and is cut short at the second. */
const [breakWidth, cutWidth] = [110, 220];
const mostLines = 3;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = font;

/** @param {string} text */
const widthOf = (text) => ruler.measureText(text).width;

/** @param {string} line */
function cut(line) {
  if (widthOf(line) <= cutWidth) return line;
  const letters = [...line.slice(0, cutWidth / 2)];
  while (widthOf(`${letters.join("")}…`) > cutWidth) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * @param {string[]} words
 * @param {number} width
 */
function fill(words, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    const joins = lines.length === mostLines || (lines.length > 0 && widthOf(longer) <= width);
    if (joins) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * wrap widens the lines of a long text, so that the last does not get all that is left over.
 * @param {string} text
 */
function wrap(text) {
  const words = text.split(/\s+/).filter(Boolean);
  const evenWidth = (1.25 * widthOf(words.join(" "))) / mostLines;
  return fill(words, Math.min(Math.max(breakWidth, evenWidth), cutWidth)).map(cut);
}

/**
 * boxOf sizes a node, and leaves it to a layout to place it.
 * @param {GraphNode} node
 * @returns {Box}
 */
export function boxOf(node) {
  const lines = [
    ...wrap(node.name.trim() || node.id).map((text) => ({ text, trait: false })),
    ...wrap(node.traits.join(", ")).map((text) => ({ text, trait: true })),
  ];
  const width = Math.max(24, ...lines.map((line) => widthOf(line.text))) + 2 * padding.x;
  return { ...node, lines, x: 0, y: 0, width, height: lines.length * lineHeight + 2 * padding.y };
}
