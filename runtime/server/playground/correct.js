// Works out the sheet that a correction leads to.
//
// An uncertain fact is corrected by forcing it, which leaves the user's text alone. One of the theory's certain facts
// cannot be forced, so its row is changed in the environment's JSON.
import { theory } from "./api.js";
import { factKey } from "./drawing/graph.js";
import { phrase } from "./wording.js";

/** @import { Fact } from "./drawing/graph.js" */
/** @import { Reading } from "./reading.js" */

/** @param {Fact} fact */
export const isCertain = (fact) => !Object.hasOwn(theory.values, fact.predicate);

/**
 * forcedWith gives a sheet's corrections with some more. One that only says what is sure already is no correction.
 * @param {Reading} reading
 * @param {Fact[]} facts
 */
export function forcedWith({ sheet, view }, facts) {
  const forced = new Map(sheet.forced.map((fact) => [factKey(fact), fact]));
  for (const { predicate, word, args, value } of facts) {
    const key = factKey({ predicate, word, args });
    const seen = view.facts.find((fact) => factKey(fact) === key);
    const undoes = forced.has(key) && (seen ? seen.value === value && seen.probability === 1 : value === "false");
    forced.delete(key);
    if (!undoes) forced.set(key, { predicate, word, args, value });
  }
  return [...forced.values()];
}

/**
 * textWith gives a sheet's JSON with some certain facts added or, if they are false, taken out.
 * @param {Reading} reading
 * @param {Fact[]} facts
 */
export function textWith({ sheet, view }, facts) {
  const environment = parse(sheet.text ?? "");
  const names = new Map(view.entities.map((entity) => [entity.id, entity.name]));
  for (const fact of facts) {
    const refusal = new Error(`“${phrase(fact)}” cannot be changed in the drawing. Change it in the text.`);
    if (!environment) throw refusal;
    environment.facts ??= {};
    /** @type {(string[] | Record<string, string>)[]} */
    const rows = environment.facts[fact.predicate] ?? [];
    const argsOf = (/** @type {string[] | Record<string, string>} */ row) =>
      Array.isArray(row) ? row : theory.arguments[fact.predicate].map((name) => row[name]);
    const others = rows.filter(
      (row) => !argsOf(row).every((arg, i) => arg === fact.args[i] || arg === names.get(fact.args[i])),
    );
    if (fact.value === "false" && others.length === rows.length) throw refusal;
    environment.facts[fact.predicate] = fact.value === "false" ? others : [...others, fact.args];
  }
  return JSON.stringify(environment, null, 1);
}

/**
 * parse keeps each number as it is written, since JavaScript would round a long one.
 * @param {string} text
 */
function parse(text) {
  try {
    return JSON.parse(text, (_, value, { source }) =>
      typeof value === "number" && source ? JSON.rawJSON(source) : value,
    );
  } catch {
    return undefined;
  }
}
