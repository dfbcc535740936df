// Lists a report's questions. A question's parts are built only when it is opened.
import { fill, html } from "dom.js";
import { Drawing } from "drawing.js";

/** @import { Hints, Marks, View } from "../drawing/graph.js" */
/** @typedef {{answer: string, sentence?: string, reading?: string, reason?: string, probability?: number,
 *   chance?: string, kind: string, correct?: boolean}} Reply */
/** @typedef {{with: string, gave: string, verdict: string}} Trial */
/** @typedef {{title: string, head: string[], rows: string[][]}} Table */
/** @typedef {{start: number, end: number, category: string, form: string, children?: Derivation[]}} Derivation */
/** @typedef {{grounds?: string[], misperceived?: string[], seen: Marks, labelled?: Marks, labelledForm?: string,
 *   derivation?: Derivation, words?: string[], tables?: Table[]}} Workings */
/** @typedef {{id: string, environment: string, fold?: number, question: string, options?: string[], expected: string,
 *   reply: Reply, correct?: boolean, earlier?: Reply, cause?: string, trials?: Trial[], workings?: Workings,
 *   drawing?: number}} Entry */
/** @typedef {{seen?: View, labelled?: View, failure?: string}} Views */

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{entries: Entry[], drawings: Views[], hints: Hints, meanings: Record<string, string>}} */
const { entries, drawings, hints, meanings } = JSON.parse(byId("content").textContent ?? "");

/** How many more questions are listed at a time. */
const pageSize = 50;
/** The most characters of an answer in a question's closed row. */
const briefLength = 60;

/** @param {Entry} entry */
function changeOf({ correct, earlier }) {
  if (!earlier) return "";
  if (correct) return "fixed";
  return earlier.correct ? "broke" : "still wrong";
}

/**
 * @param {Entry} entry
 * @param {string} wanted A value of the menu "Show".
 */
function isShown(entry, wanted) {
  if (wanted === "wrong") return !entry.correct;
  if (wanted === "changed") return ["fixed", "broke"].includes(changeOf(entry));
  return changeOf(entry) === wanted;
}

/** @param {Entry} entry */
function textOf({ id, environment, question, options = [], expected, reply, earlier, cause }) {
  const said = [reply.answer, reply.sentence, reply.reading, reply.reason, earlier?.answer];
  return [id, environment, question, ...options, expected, cause, ...said].join("\n").toLowerCase();
}

const texts = new Map(entries.map((entry) => [entry, textOf(entry)]));
const { compare } = new Intl.Collator("en", { numeric: true });
const causeRanks = [...byId("cause").querySelectorAll("option")].map((option) => option.value);
const causeRank = (/** @type {Entry} */ entry) => causeRanks.indexOf(entry.cause ?? "");

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
const orders = {
  confidence: (a, b) => (b.reply.probability ?? -1) - (a.reply.probability ?? -1),
  cause: (a, b) => causeRank(a) - causeRank(b),
  id: (a, b) => compare(a.id, b.id),
};

/** @type {Entry[]} */
let chosen = [];
/** @type {Map<Entry, HTMLElement>} Rows are kept, so that one that is open stays so. */
const rows = new Map();

function choose() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const [cause, kind, change] = [byId("cause").value, byId("kind").value, byId("change")?.value ?? "wrong"];
  const all = entries.filter((entry) => isShown(entry, change));
  chosen = all
    .filter((entry) => (!cause || entry.cause === cause) && (!kind || entry.reply.kind === kind))
    .filter((entry) => words.every((word) => texts.get(entry)?.includes(word)))
    .sort(orders[byId("order").value]);
  fill(byId("count"), `${chosen.length} of ${all.length} match.`);
  fill(byId("list"));
  showMore();
}

/** showMore returns the first row that it adds. */
function showMore() {
  const shown = byId("list").childElementCount;
  const added = chosen.slice(shown, shown + pageSize).map(rowOf);
  byId("list").append(...added);
  const left = chosen.length - shown - added.length;
  fill(byId("more"), `Show ${Math.min(left, pageSize)} more of ${left}`).hidden = left === 0;
  return added[0];
}

/** @param {string} text */
const brief = (text) => (text.length > briefLength ? `${[...text].slice(0, briefLength).join("")}…` : text);

/** @param {Entry} entry */
function rowOf(entry) {
  const known = rows.get(entry);
  if (known) return known;
  const { reply } = entry;
  const change = changeOf(entry);
  const summary = html(
    "summary",
    {},
    entry.question,
    html(
      "span",
      { class: "line" },
      change && html("span", { class: `tag ${change === "still wrong" ? "" : change}` }, change),
      entry.cause && html("span", { class: "tag cause" }, entry.cause),
      html("span", { class: `tag ${entry.correct ? "" : reply.kind}` }, reply.kind),
      html("small", {}, brief(reply.answer), reply.chance && ` (${reply.chance})`),
      html("small", {}, `· expected ${brief(entry.expected)} ·`),
      html("small", { class: "id" }, entry.id),
    ),
  );
  const row = html("details", { class: "entry card" }, summary);
  row.addEventListener("toggle", () => open(row, entry), { once: true });
  rows.set(entry, row);
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Entry} entry
 */
function open(row, entry) {
  const picture = html("div");
  row.append(
    html(
      "div",
      { class: "opened" },
      html(
        "div",
        { class: "replies" },
        entry.earlier && replyOf("Before", entry.earlier, entry.earlier.correct),
        replyOf(entry.earlier ? "Now" : "Answer", entry.reply, entry.correct),
        expectedOf(entry),
      ),
      whyOf(entry),
      picture,
      entry.workings && detailsOf(entry.workings),
    ),
  );
  draw(picture, entry); // only now does it have a width
}

/**
 * @param {string} title
 * @param {Reply} reply
 * @param {boolean} [isRight]
 */
function replyOf(title, { answer, sentence, reading, reason, chance, kind }, isRight) {
  const verdict = isRight ? "right" : "wrong";
  return html(
    "div",
    { class: "reply" },
    html("h3", {}, `${title} (${kind === "declined" && !isRight ? kind : verdict})`),
    html("p", { class: "said" }, html("b", { class: verdict }, answer), chance && ` (${chance})`),
    sentence && html("p", {}, sentence),
    reason && html("p", {}, `Why: ${reason}`),
    reading && html("p", { class: "soft" }, `Understood as: ${reading}`),
  );
}

/** @param {Entry} entry */
function expectedOf({ expected, options, environment, fold }) {
  return html(
    "div",
    { class: "expected" },
    html("h3", {}, "Expected"),
    html("p", { class: "said" }, html("b", {}, expected)),
    options && html("p", { class: "soft" }, `Options: ${options.join(" | ")}`),
    html("p", { class: "soft" }, `Environment: ${environment}`, fold ? `, in fold ${fold}` : ""),
  );
}

/**
 * @param {string} title
 * @param {string[]} [items]
 */
const listOf = (title, items) =>
  items
    ? [
        html("h3", {}, title),
        html(
          "ul",
          {},
          items.map((item) => html("li", {}, item)),
        ),
      ]
    : [];

/** @param {string[]} names */
const headOf = (names) =>
  html(
    "thead",
    {},
    html(
      "tr",
      {},
      names.map((name) => html("th", { scope: "col" }, name)),
    ),
  );

/** @param {Entry} entry */
function whyOf({ cause, trials, workings }) {
  const meaningOf = (/** @type {string} */ name) => html("p", {}, html("b", {}, `${name}: `), meanings[name]);
  const trialOf = (/** @type {Trial} */ trial) =>
    html(
      "tr",
      {},
      html("td", {}, trial.with),
      html("td", {}, trial.gave),
      html("td", { class: ["right", "wrong"].includes(trial.verdict) ? trial.verdict : "soft" }, trial.verdict),
    );
  return html(
    "div",
    {},
    cause ? [html("h3", {}, "Why it is wrong"), ...cause.split(" + ").map(meaningOf)] : [],
    trials &&
      html(
        "table",
        { class: "trials" },
        headOf(["Asked again with", "It gave", "Result"]),
        html("tbody", {}, trials.map(trialOf)),
      ),
    listOf("What the model relied on", workings?.grounds),
    listOf("Facts that it read, and the labels contradict", workings?.misperceived),
  );
}

/**
 * @param {HTMLElement} place
 * @param {Entry} entry
 */
function draw(place, { drawing, workings }) {
  const views = drawing === undefined ? { failure: "This file had no room for it." } : drawings[drawing];
  const title = html("h3", {}, "Drawing");
  if (!views.seen) {
    fill(place, title, html("p", { class: "soft" }, views.failure));
    return;
  }
  const canvas = html("div");
  const buttons = [
    html("button", { onclick: () => show(0) }, "As the model saw it"),
    html("button", { onclick: () => show(1) }, "As labelled"),
  ];
  fill(place, title, views.labelled && html("div", { class: "switch" }, buttons), canvas);
  const picture = new Drawing(canvas, hints);
  /** @param {number} side */
  function show(side) {
    for (const [i, button] of buttons.entries()) button.setAttribute("aria-pressed", String(i === side));
    const view = side ? views.labelled : views.seen;
    if (view) picture.show(view, side ? workings?.labelled : workings?.seen);
  }
  show(0);
}

/** @param {Workings} workings */
function detailsOf({ labelledForm, derivation, words = [], tables = [] }) {
  if (!labelledForm && !derivation && !tables.length) return undefined;
  /** @type {(step: Derivation) => HTMLElement} */
  const stepOf = (step) =>
    html(
      "li",
      {},
      `${words.slice(step.start, step.end).join(" ")} `,
      html("code", { class: "soft" }, `${step.category} : ${step.form}`),
      step.children && html("ul", { class: "derivation" }, step.children.map(stepOf)),
    );
  return html(
    "details",
    {},
    html("summary", {}, "Details"),
    labelledForm ? [html("h3", {}, "Labelled form"), html("code", {}, labelledForm)] : [],
    tables.map(tableOf),
    derivation ? [html("h3", {}, "Derivation"), html("ul", { class: "derivation" }, stepOf(derivation))] : [],
  );
}

/** @param {Table} table */
function tableOf({ title, head, rows }) {
  const cellOf = (/** @type {string} */ cell) => html("td", { class: cell.endsWith("%") ? "number" : undefined }, cell);
  return html(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": title },
    html(
      "table",
      {},
      html("caption", {}, title),
      headOf(head),
      html(
        "tbody",
        {},
        rows.map((row) => html("tr", {}, row.map(cellOf))),
      ),
    ),
  );
}

byId("filters").addEventListener("input", choose);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => showMore().querySelector("summary")?.focus());
for (const button of document.querySelectorAll("#causes button")) {
  button.addEventListener("click", () => {
    const order = byId("order").value;
    /** @type {HTMLFormElement} */ (document.querySelector("#filters")).reset();
    byId("order").value = order;
    byId("cause").value = button.getAttribute("value") ?? "";
    choose();
    byId("questions").focus();
    byId("questions").scrollIntoView();
  });
}
choose();
