// Talks to the server.

/** @import { Entity, Fact, Hints, ViewedFact } from "./drawing/graph.js" */
/** @import { Picture } from "./overlay.js" */
/** @import { Explanation } from "./details.js" */
/** @typedef {{ name: string, base64: string }} Upload */
/** @typedef {{ example?: string, environment?: string, file?: Upload, picture?: string }} Where */
/** @typedef {{ entities: Entity[], facts: ViewedFact[], notes?: string[], picture?: Picture, typed?: string }} View */
/** @typedef {{ sentence: string, facts: Fact[], unsure?: boolean }} Ground */
/** @typedef {{ grounds: Ground[], named: string[], more?: number, partial?: boolean }} Why */

/**
 * @typedef {object} Answer
 * @property {number | null} answer
 * @property {unknown} denotation
 * @property {unknown} [denotation_ids]
 * @property {number | null} probability
 * @property {number} margin
 * @property {string | null} sentence
 * @property {string | null} reading
 * @property {boolean} exact
 * @property {number} pruned
 * @property {string} [reason]
 * @property {boolean} [guess]
 * @property {string[]} [suggestions]
 * @property {{ denotation: unknown, probability: number }[]} denotations
 * @property {{ text: string, probability: number }[]} [options]
 * @property {Why} [why]
 * @property {Explanation} [explanation]
 */

/**
 * @typedef {object} Theory
 * @property {string} name
 * @property {string} doc
 * @property {{ name: string, text?: string }[]} examples
 * @property {string} [opens]
 * @property {Hints} drawing
 * @property {Record<string, string[]>} values
 * @property {Record<string, string[]>} arguments
 * @property {Record<string, string>} phrases
 * @property {string[]} words
 * @property {number} max_bytes
 * @property {boolean} reads_pictures
 * @property {boolean} writes
 */

/** @type {Theory} */
export const theory = await (await fetch("v1/theory")).json();

/** @param {string} what */
export const tooLarge = (what) =>
  new Error(`${what} does not fit in a request of ${theory.max_bytes} bytes; --max-bytes raises the limit`);

/**
 * @param {string} name
 * @param {Where} body
 * @param {AbortSignal} [signal]
 */
async function post(name, body, signal) {
  const encoded = new Blob([JSON.stringify(body)]);
  // The server hangs up on a request that is too large, and a browser then hides its message.
  if (encoded.size > theory.max_bytes) throw tooLarge(body.file?.name ?? "the text");
  try {
    return await fetch(`v1/${name}`, { method: "POST", body: encoded, signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error("The server did not answer. Is it still running? Your work is kept.", { cause: error });
  }
}

/**
 * call throws the server's message if it refuses.
 * @param {"ask" | "view" | "suggest"} name
 * @param {Where} where With both a picture's id and its file, the file is sent only if the id is forgotten.
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
export async function call(name, where, fields, signal) {
  let response = await post(name, { ...fields, ...(where.picture ? { picture: where.picture } : where) }, signal);
  if (response.status === 404 && where.picture) response = await post(name, { ...fields, file: where.file }, signal);
  const result = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(result.error);
  return result;
}

/** A Turn lets one task run at a time, so that a slow reply never replaces a newer one. */
export class Turn {
  #controller = new AbortController();

  /** take stops the task before, and returns the signal of the next. */
  take() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
