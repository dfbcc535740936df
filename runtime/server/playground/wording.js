// Puts facts into words.
import { theory } from "./api.js";
import { kindOf } from "./drawing/graph.js";

/** @import { Entity, Fact } from "./drawing/graph.js" */

/** @type {Map<string, string>} */
let names = new Map();

/**
 * useNames takes the names of the environment on show. Namesakes get their ids too.
 * @param {Entity[]} entities
 */
export function useNames(entities) {
  const called = Map.groupBy(entities, (entity) => entity.name);
  const isUnique = (/** @type {string} */ name) => called.get(name)?.length === 1;
  names = new Map(entities.map(({ id, name }) => [id, name && isUnique(name) ? name : `${name} [${id}]`.trim()]));
}

/** @param {string} id */
export const nameOf = (id) => names.get(id) ?? id;

/**
 * call writes an instance as a theory does.
 * @param {Fact} fact
 */
export const callOf = (fact) => `${fact.word || fact.predicate}(${fact.args.map(nameOf).join(", ")})`;

/**
 * phrase words an instance as if it were true.
 * @param {Fact} fact
 */
export function phrase(fact) {
  const template = theory.phrases[fact.predicate] ?? (fact.args.length === 2 ? "{0} {kind} {1}" : "{0}: {kind}");
  const [first, second] = fact.args.map(nameOf);
  /** @type {Record<string, string | undefined>} */
  const slots = { 0: first, 1: second, kind: kindOf(fact), word: fact.word, value: fact.value.replaceAll("_", " ") };
  return template.replace(/\{(\w+)\}/g, (_, slot) => slots[slot] ?? "");
}

/** @param {string} text */
export function asSentence(text) {
  const capitalised = text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}
