// Shows how an answer was worked out, for those who ask. Each list of shares adds up to its whole.
import { html, percent, spell } from "./drawing/dom.js";
import { factKey } from "./drawing/graph.js";
import { theory } from "./api.js";
import { callOf } from "./wording.js";

/** @import { Answer } from "./api.js" */
/** @import { Child } from "./drawing/dom.js" */
/** @import { Fact } from "./drawing/graph.js" */
/** @typedef {{ text: string, skipped: boolean, unknown: boolean }} Word */
/** @typedef {{ start: number, end: number, rule: string, category: string, form: string, children?: Step[] }} Step */
/** @typedef {{ probability: number, read: number, fixed: boolean, log_odds?: number, features: Part[] }} Weighing */
/** @typedef {Fact & Weighing} Choice */
/** @typedef {{ feature: string, weight: number }} Part */
/** @typedef {{ label: string, probability: number, note?: string }} Share */

/**
 * @typedef {object} Branch
 * @property {Fact} [choice]
 * @property {Fact[]} [settled]
 * @property {number} share
 * @property {number} [rest]
 * @property {Branch[]} [children]
 * @property {unknown} [denotation]
 * @property {boolean} [failed]
 */

/**
 * @typedef {object} Explanation
 * @property {Word[]} words
 * @property {Step} [derivation]
 * @property {{ logical_form: string, probability: number, failure?: string }[]} forms
 * @property {Choice[]} choices
 * @property {Branch} [tree]
 * @property {{ text: string, probability: number, executions: number, rest: number, mix: number }[]} [options]
 * @property {string} [advice]
 */

const mostShares = 5;
const mostChoices = 40;
/** A share that would be shown as 0.0%. */
const negligible = 0.0005;

/**
 * @param {Answer} answer With its explanation.
 * @param {Fact[]} forced
 * @param {(fact: Fact) => void} force
 */
export function workings(answer, forced, force) {
  const e = /** @type {Explanation} */ (answer.explanation);
  const values = answer.denotations.map(({ denotation, probability }) => ({ label: spell(denotation), probability }));
  const forms = e.forms.map((form) => ({
    label: compact(form.logical_form),
    probability: form.probability,
    note: form.failure,
  }));
  // That no sample had another value does not make one certain.
  const most = (/** @type {Choice} */ choice) => (answer.exact || choice.fixed ? 1 : 1 - negligible / 2);
  const choices = e.choices
    .filter((choice) => choice.read > 0.01)
    .map((choice) => ({ ...choice, probability: Math.min(choice.probability, most(choice)) }));
  return [
    section("What to try", e.advice && html("p", {}, e.advice)),
    section("Each option's probability", e.options?.map(optionBar)),
    section("The values that the question may have", values.length > 0 && [...shares(values), search(answer)]),
    section("The logical forms that it may mean", forms.length > 0 && html("div", { class: "code" }, shares(forms))),
    section(
      "How it was parsed",
      e.words.length > 0 && scrolling("The derivation", derivation(e.words, e.derivation)),
      "wide",
    ),
    section(
      "The likeliest executions of the first form",
      e.tree && choices.length > 0 && scrolling("The executions", tree(e.tree)),
    ),
    section(
      "The facts that were read",
      choices.length > 0 &&
        scrolling("The facts", [
          ...choices.slice(0, mostChoices).map((choice) => choiceRow(choice, forced, force)),
          choices.length > mostChoices && html("p", { class: "hint" }, `And ${choices.length - mostChoices} more.`),
        ]),
    ),
  ];
}

/** @type {(title: string, content: Child | Child[], width?: string) => Child} */
const section = (title, content, width) => content && html("div", { class: width }, html("h2", {}, title), content);

/** @type {(label: string, content: Child | Child[]) => HTMLElement} */
const scrolling = (label, content) =>
  html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label, "data-key": label }, content);

/** @param {string} form */
const compact = (form) => form.replace(/lambda (\w+): /g, "λ$1. ");

/** @param {Share} share */
const bar = ({ label, probability, note }) =>
  html(
    "div",
    { class: "bar", style: { "--share": `${100 * probability}%` } },
    html("span", {}, label, note && html("small", {}, note)),
    html("b", {}, percent(probability, 1)),
  );

/**
 * shares shows the largest, and then all the rest as one.
 * @param {Share[]} all
 */
function shares(all) {
  const shown = all.filter((share, i) => i === 0 || share.probability >= negligible).slice(0, mostShares);
  const rest = 1 - shown.reduce((sum, share) => sum + share.probability, 0);
  return [...shown, ...(rest >= negligible ? [{ label: "All others", probability: rest }] : [])].map(bar);
}

/** @param {NonNullable<Explanation["options"]>[number]} option */
function optionBar({ text, probability, executions, rest, mix }) {
  const note = [
    `${percent(executions, 1)} from the values that fit it`,
    rest >= negligible && `+ ${percent(rest, 1)} from those that fit no option`,
    Math.abs(mix) >= negligible && `${mix > 0 ? "+" : "−"} ${percent(Math.abs(mix), 1)} from the options' wording`,
  ];
  return bar({ label: text, probability, note: note.filter(Boolean).join(" ") });
}

/** @param {Answer} answer */
function search({ exact, margin }) {
  let accuracy = `Each is within ${percent(margin, 1)} of its true value, 99 times in 100.`;
  if (margin >= 1) accuracy = "The search was cut short, so these may be far from their true values.";
  return html("p", { class: "hint" }, exact ? "These are exact." : accuracy);
}

/**
 * derivation puts the words in a row, and each step under the words that it covers.
 * @param {Word[]} words
 * @param {Step | undefined} root
 */
function derivation(words, root) {
  /** @type {HTMLElement[]} */
  const steps = [];
  /** @type {(step: Step) => number} */
  const place = (step) => {
    const row = 1 + Math.max(1, ...(step.children ?? []).map(place));
    const style = { "grid-row": row, "grid-column": `${step.start + 1} / ${step.end + 1}` };
    steps.push(
      html(
        "div",
        { class: "step", style },
        step.children && html("i", {}, step.rule),
        html("b", {}, step.category),
        html("code", {}, compact(step.form)),
      ),
    );
    return row;
  };
  if (root) place(root);
  const cells = words.map((word, i) =>
    html(
      "div",
      { class: word.skipped ? "word skipped" : "word", style: { "grid-row": 1, "grid-column": i + 1 } },
      word.text,
      word.unknown && html("small", {}, " unknown"),
    ),
  );
  return html("div", { class: "proof" }, cells, steps);
}

/** @param {Fact} fact */
function choiceTag(fact) {
  if (fact.value === "false") return html("span", { class: "no" }, `not ${callOf(fact)}`);
  return html("span", {}, callOf(fact), fact.value !== "true" && ` = ${fact.value}`);
}

/**
 * tree runs the choices that have no sibling together, so that only real forks indent.
 * @param {Branch} root
 */
function tree(root) {
  /** @type {(first: Branch) => HTMLElement} */
  const item = (first) => {
    const run = [first];
    let last = first;
    while (last.children?.length === 1) run.push((last = last.children[0]));
    const tags = [...(first.settled ?? []), ...run.flatMap((branch) => branch.choice ?? [])].map(choiceTag);
    if (tags.length > 6) tags.splice(3, tags.length - 4, html("span", { class: "no" }, `${tags.length - 4} more`));
    return html(
      "li",
      {},
      first === root && html("span", {}, "start"),
      tags,
      last.failed && html("span", { class: "failed" }, "fails"),
      "denotation" in last && html("span", { class: "leaf" }, `${spell(last.denotation)} · ${percent(last.share, 1)}`),
      last.children && html("ul", {}, last.children.map(item)),
    );
  };
  const rest = root.rest ?? 0;
  return html(
    "ul",
    { class: "tree" },
    item(root),
    rest >= negligible && html("li", {}, html("span", { class: "leaf" }, `All other executions · ${percent(rest, 1)}`)),
  );
}

/**
 * @param {Choice} choice
 * @param {Fact[]} forced
 * @param {(fact: Fact) => void} force
 */
function choiceRow(choice, forced, force) {
  const signed = (/** @type {number} */ weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`;
  const parts = choice.features.map((part) => `${part.feature} ${signed(part.weight)}`).join(", ");
  const note = choice.log_odds === undefined ? undefined : `Log odds on its own ${signed(choice.log_odds)}: ${parts}`;
  const current = forced.find((fact) => factKey(fact) === factKey(choice))?.value;
  const button = (/** @type {string} */ value) =>
    html(
      "button",
      {
        "data-key": value + factKey(choice),
        "aria-pressed": current === value,
        "aria-label": `Force ${callOf(choice)} to be ${value}`,
        onclick: () => force({ ...choice, value }),
      },
      value,
    );
  return html(
    "div",
    { class: "choice" },
    bar({ label: `${callOf(choice)} = ${choice.value}`, probability: choice.probability, note }),
    (theory.values[choice.predicate] ?? []).map(button),
  );
}
