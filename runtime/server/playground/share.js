// Packs a sheet and its question into a link or a file, and unpacks them.
//
// A link holds everything after its "#", which a browser does not send to any server.
import { theory, tooLarge } from "./api.js";
import { base64, download, stem } from "./files.js";
import { corrections, typed } from "./reading.js";

/** @import { Reading } from "./reading.js" */
/** @import { Sheet } from "./sheets.js" */
/** @typedef {Omit<Sheet, "id"> & { question: string, options: string }} Parcel */

const linkMark = "#p3=";
export const parcelExtension = ".p3.json";
/** Chromium opens no longer address. */
const longestLink = 2_000_000;

/** @type {(sheet: Sheet, question: string, options: string) => Parcel} */
function parcelOf({ name, example, text, named, file, forced }, question, options) {
  return { name, example, text: example ? undefined : text, named, file, forced, question, options };
}

/**
 * light is a sheet with its text in place of a picture, which would make a link too long to send.
 * A picture that is too doubtful stays, since its text would pass for a checked one.
 * @param {Sheet} sheet
 * @param {Reading | undefined} reading
 * @returns {Promise<Sheet>}
 */
export async function light(sheet, reading) {
  if (!sheet.file || !reading || reading.view.picture?.doubt) return sheet;
  const named = { id: sheet.id, name: `${stem(sheet.name)}, as text` };
  if (theory.writes) return { ...named, text: await typed(reading), forced: [] };
  return reading.view.typed ? { ...named, text: reading.view.typed, forced: sheet.forced } : sheet;
}

/**
 * @param {Sheet} sheet
 * @param {string} question
 * @param {string} options
 */
export async function linkTo(sheet, question, options) {
  const json = new Blob([JSON.stringify(parcelOf(sheet, question, options))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const code = (await base64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > longestLink) throw new Error(`${sheet.name} is too large for a link. Save it to a file instead.`);
  return location.origin + location.pathname + linkMark + code;
}

/** fromLink unpacks the page's address, if it holds anything. */
export async function fromLink() {
  if (!location.hash.startsWith(linkMark)) return undefined;
  const code = location.hash.slice(linkMark.length).replaceAll("-", "+").replaceAll("_", "/");
  // From here on the sheet is the user's, and a reload must not put the link's back over it.
  history.replaceState(null, "", location.pathname);
  let size = 0;
  const bound = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > 2 * theory.max_bytes) throw tooLarge("the link");
      controller.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([Uint8Array.from(atob(code), (letter) => letter.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bound);
    return unpack(await new Response(json).text(), "This link");
  } catch (error) {
    if (size > 2 * theory.max_bytes) throw tooLarge("the link");
    throw new Error("This link is damaged. Was a part of it left out when it was copied?", { cause: error });
  }
}

/**
 * unpack takes only the fields of a parcel, and only if they have their types.
 * @param {string} json
 * @param {string} source What to call it in an error.
 * @returns {Parcel}
 */
export function unpack(json, source) {
  try {
    const { name, example, text, named, file, forced, question, options } = JSON.parse(json);
    const parcel = parcelOf({ id: "", name, example, text, named: Boolean(named), file, forced }, question, options);
    const texts = [name, question, options, example ?? text ?? file.base64];
    for (const { predicate, value, args, word = "" } of parcel.forced)
      texts.push(predicate, value, word, ...args.values());
    if (texts.some((field) => typeof field !== "string")) throw new TypeError("a field is not a string");
    return parcel;
  } catch (error) {
    throw new Error(`${source} is not one that this page saved, or has been changed since.`, { cause: error });
  }
}

/**
 * save writes a file that the command line reads too, if it can hold the sheet whole. It returns the file's name.
 * @param {Sheet} sheet
 * @param {Reading | undefined} reading
 * @param {string} question
 * @param {string} options
 */
export async function save(sheet, reading, question, options) {
  const isCorrected = reading !== undefined && corrections(reading).length > 0;
  let text = isCorrected ? undefined : sheet.text;
  const keepsName = text !== undefined && (sheet.named || sheet.example) && stem(sheet.name) !== sheet.name;
  if (text === undefined && reading && (theory.writes || (reading.view.picture && !isCorrected)))
    text = await typed(reading);
  let name = keepsName ? sheet.name : stem(sheet.name) + (text?.trimStart().startsWith("{") ? ".json" : ".txt");
  if (text === undefined) {
    name = stem(sheet.name) + parcelExtension;
    text = JSON.stringify(parcelOf(sheet, question, options));
  }
  download(name, text);
  return name;
}
