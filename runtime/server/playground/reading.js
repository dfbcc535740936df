// Has the server read a sheet, and applies the sheet's corrections to what it sees.
import { call } from "./api.js";
import { factKey } from "./drawing/graph.js";
import { base64 } from "./files.js";

/** @import { View, Where } from "./api.js" */
/** @import { Fact, ViewedFact } from "./drawing/graph.js" */
/** @import { Sheet } from "./sheets.js" */
/** @typedef {{ sheet: Sheet, where: Where, view: View }} Reading */

/** @type {Reading[]} The latest, so that a correction or an undo does not send a picture again. */
let recent = [];

/** @type {(a: Sheet, b: Sheet) => boolean} */
const haveSameSource = (a, b) => a.id === b.id && a.text === b.text;

/**
 * @param {Sheet} sheet
 * @returns {Promise<Where>}
 */
async function whereOf({ example, file, named, name, text = "" }) {
  if (example) return { example };
  if (file) return { file };
  // Some formats are known by their extension, and errors name the file.
  return named ? { file: { name, base64: await base64(new Blob([text])) } } : { environment: text };
}

/** @param {Sheet} sheet */
export const isRead = (sheet) => recent.some((reading) => haveSameSource(reading.sheet, sheet));

/**
 * @param {Sheet} sheet
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reading>}
 */
export async function read(sheet, signal) {
  const known = recent.find((reading) => haveSameSource(reading.sheet, sheet));
  if (known) return { ...known, sheet };
  const where = await whereOf(sheet);
  /** @type {View} */
  const view = await call("view", where, {}, signal);
  const reading = { sheet, where: { ...where, picture: view.picture?.id }, view };
  recent = [reading, ...recent.filter((other) => other.sheet.id !== sheet.id)].slice(0, 8);
  return reading;
}

/**
 * corrections are those of a sheet that still apply. One about a name that was deleted from the text waits for it to
 * come back.
 * @param {Reading} reading
 * @returns {Fact[]}
 */
export function corrections({ sheet, view }) {
  const ids = new Set(view.entities.map((entity) => entity.id));
  return sheet.forced.filter((fact) => fact.args.every((id) => ids.has(id)));
}

/**
 * corrected is the view with its corrections. As in any view, a yes-or-no fact has the probability of yes.
 * @param {Reading} reading
 * @returns {View}
 */
export function corrected(reading) {
  /** @type {Map<string, ViewedFact>} */
  const facts = new Map(reading.view.facts.map((fact) => [factKey(fact), fact]));
  for (const fact of corrections(reading)) {
    const isDenied = fact.value === "false";
    facts.set(factKey(fact), {
      ...fact,
      value: isDenied ? "true" : fact.value,
      probability: isDenied ? 0 : 1,
      forced: true,
    });
  }
  return { ...reading.view, facts: [...facts.values()] };
}

/**
 * typed is the text of a file that holds the environment with its corrections. The theory must write such files,
 * or else the reading must be a picture's, with no corrections.
 * @param {Reading} reading
 * @returns {Promise<string>}
 */
export async function typed(reading) {
  const view = await call("view", reading.where, { force: corrections(reading), typed: true });
  return view.typed;
}
