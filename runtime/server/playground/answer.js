// Shows an answer: its sentence, its reading, its one probability, and why.
import { chance, classes, html, spell } from "./drawing/dom.js";
import { asSentence } from "./wording.js";

/** @import { Answer, Ground, Why } from "./api.js" */

/** A list with more items than this is easier to read as a table. */
const longestInline = 8;
const longSentence = 110;

/**
 * verdict is the part that a screen reader announces.
 * @param {Answer} a
 */
export function verdict(a) {
  const rows = rowsOf(a.denotation);
  const option = a.answer === null ? undefined : a.options?.[a.answer].text;
  const sentence = a.sentence ?? option ?? "I cannot answer that.";
  const size = { long: sentence.length > longSentence || rows.length > 0 };
  return [
    html("p", { id: "answer", class: classes(size) }, sentence),
    a.reading && html("p", { id: "reading" }, html("span", {}, "Understood as: "), a.reading),
    a.reason && html("p", { id: "reason" }, asSentence(a.reason)),
    likelihood(a, option),
  ];
}

/**
 * @param {Answer} a
 * @param {string | undefined} option
 */
function likelihood(a, option) {
  // If no option fits, the sentence still has a probability.
  const probability = a.probability ?? (a.sentence ? a.denotations[0]?.probability : undefined);
  if (probability === undefined) return undefined;
  if (a.guess) return html("p", { id: "chance", class: "doubtful" }, "Do not rely on a guess.");
  const isKnown = a.margin < 1;
  const attributes = { id: "chance", class: classes({ doubtful: !isKnown || probability - a.margin < 0.9 }) };
  const subject = option === undefined ? "This answer" : `The option “${option}”`;
  if (!isKnown) return html("p", attributes, `${subject} is the best that was found. How likely it is, is not known.`);
  return html("p", attributes, `${subject} is `, html("b", {}, chance(probability, a.margin)), " likely.");
}

/**
 * rowsOf gives the items of a long answer, and none of a short one.
 * @param {unknown} denotation
 * @returns {unknown[]}
 */
function rowsOf(denotation) {
  if (!Array.isArray(denotation)) return [];
  const parts = denotation.flatMap((item) => (item && typeof item === "object" ? Object.values(item) : item));
  return denotation.length > 2 && parts.length > longestInline ? denotation : [];
}

/**
 * table has a column for each field, if the items are records.
 * @param {unknown[]} rows
 */
function table(rows) {
  const isRecord = (/** @type {unknown} */ row) => row !== null && typeof row === "object" && !Array.isArray(row);
  const fields = rows.every(isRecord) ? Object.keys(Object(rows[0])) : undefined;
  const cells = (/** @type {unknown} */ row) => (fields ? Object.values(Object(row)) : [row]).map(spell);
  const headings = ["No.", ...(fields ?? ["Answer"])];
  return html(
    "div",
    { class: "table", tabindex: 0, role: "group", "aria-label": "The whole answer" },
    html(
      "table",
      {},
      html("caption", {}, `All ${rows.length}`),
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          headings.map((heading) => html("th", { scope: "col" }, heading)),
        ),
      ),
      html(
        "tbody",
        {},
        rows.map((row, i) =>
          html(
            "tr",
            {},
            [i + 1, ...cells(row)].map((cell) => html("td", {}, cell)),
          ),
        ),
      ),
    ),
  );
}

/**
 * elaboration has a long answer's table, or what to ask in place of a question that was declined.
 * @param {Answer} a
 * @param {(question: string) => void} ask
 */
export function elaboration(a, ask) {
  const rows = rowsOf(a.denotation);
  return [
    rows.length > 0 && table(rows),
    ...(a.suggestions?.length
      ? [html("h2", {}, "Did you mean"), html("div", { class: "chips" }, chips(a.suggestions, ask))]
      : []),
  ];
}

/**
 * @param {string[]} questions
 * @param {(question: string) => void} ask
 */
export const chips = (questions, ask) =>
  questions.map((question) =>
    html("button", { type: "button", "data-key": question, onclick: () => ask(question) }, question),
  );

/**
 * @param {Why} why
 * @param {(ground: Ground) => void} show
 */
export function grounds(why, show) {
  if (!why.grounds.length) return [];
  const item = (/** @type {Ground} */ ground) =>
    html(
      "li",
      {},
      html(
        "button",
        { "data-key": ground.sentence, title: "Show this in the drawing", onclick: () => show(ground) },
        ground.sentence,
        ground.unsure && html("span", { class: "unsure" }, " unsure"),
      ),
    );
  return [
    html("h2", {}, "Why"),
    html("ul", {}, why.grounds.map(item)),
    Boolean(why.more) && html("p", { class: "hint" }, `And ${why.more} more.`),
    why.partial && html("p", { class: "hint" }, "The answer rests on too much for this list to be checked in full."),
  ];
}

/**
 * idsIn lists the strings in a denotation's ids, among which are its entities.
 * @param {unknown} value
 * @returns {string[]}
 */
export function idsIn(value) {
  if (value !== null && typeof value === "object") return Object.values(value).flatMap(idsIn);
  return typeof value === "string" ? [value] : [];
}
