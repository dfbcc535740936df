// Draws the parts of an explanation.
import { bar, html, percent, spell } from "./dom.js";

export const compact = (form) => form.replace(/lambda (\w+): /g, "λ$1. ");

// derivation puts the words in a row, and each step under the words that it covers.
export function derivation(words, root) {
  const steps = [];
  const place = (step) => {
    const row = 1 + Math.max(1, ...(step.children ?? []).map(place));
    steps.push(html("div", { class: "step", style: { "grid-row": row, "grid-column": `${step.start + 1} / ${step.end + 1}` } },
      step.children && html("i", {}, step.rule), html("b", {}, step.category), html("code", {}, compact(step.form))));
    return row;
  };
  if (root) place(root);
  return html("div", { class: "proof" },
    words.map((word, i) => html("div", {
      class: word.skipped ? "word skipped" : "word", style: { "grid-row": 1, "grid-column": i + 1 },
      title: word.unknown ? "not in the lexicon" : word.skipped ? "skipped" : undefined,
    }, word.text)), steps);
}

// tree runs the choices that have no sibling together, so that only real forks indent.
export function tree(root, describe) {
  const item = (first) => {
    const run = [first];
    while (run.at(-1).children?.length === 1) run.push(run.at(-1).children[0]);
    const last = run.at(-1);
    const choices = [...(first.settled ?? []), ...run.flatMap((branch) => branch.choice ?? [])].map((choice) => html("span", { class: choice.value === "false" ? "no" : undefined },
      { true: "", false: "not " }[choice.value] ?? "", describe(choice), !["true", "false"].includes(choice.value) && ` = ${choice.value}`));
    if (choices.length > 6) choices.splice(3, choices.length - 4, html("span", { class: "no" }, `${choices.length - 4} more`));
    return html("li", {}, first === root && html("span", {}, "start"), choices,
      last.failed && html("span", { class: "failed" }, "fails"),
      "denotation" in last && html("span", { class: "leaf" }, `${spell(last.denotation)} · ${percent(last.share)}`),
      last.children && html("ul", {}, last.children.map(item)));
  };
  return html("ul", {}, item(root));
}

export function choices(all, values, { describe, forcedValue, force }) {
  return all.slice(0, 60).map((choice) => html("div", { class: "choice" },
    bar(choice.probability, `${describe(choice)} = ${choice.value}`,
      choice.features.slice(0, 2).map((f) => `${f.feature} ${f.weight > 0 ? "+" : ""}${f.weight.toFixed(1)}`).join(", ")),
    (values[choice.predicate] ?? []).map((value) => html("button", {
      "aria-pressed": String(forcedValue(choice) === value), title: `Force ${describe(choice)} to be ${value}`,
      onclick: () => force(choice, forcedValue(choice) === value ? undefined : value),
    }, value))));
}
