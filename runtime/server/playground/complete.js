// Completes names and known words as one types, as an ARIA combobox.
import { fill, html } from "./drawing/dom.js";

/** @typedef {{ text: string, start: number, isName: boolean }} Completion It replaces from start to the caret. */

const mostShown = 6;
const fewestLetters = 2;
/** A name may be typed across this many words. */
const mostWords = 4;

/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Completer {
  /** @type {{ text: string, folded: string, isName: boolean }[]} */
  #known = [];
  /** @type {Completion[]} */
  #shown = [];
  #active = -1;
  #input;
  #list;

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} list
   */
  constructor(input, list) {
    this.#input = input;
    this.#list = list;
    input.addEventListener("input", () => this.#show(this.#find()));
    input.addEventListener("keydown", (event) => this.#onKey(event));
    input.addEventListener("blur", () => this.close());
    list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
  }

  /**
   * @param {string[]} names
   * @param {string[]} words
   */
  learn(names, words) {
    const named = new Set(names);
    this.#known = [...new Set([...names, ...words])].map((text) => ({
      text,
      folded: fold(text),
      isName: named.has(text),
    }));
  }

  close() {
    this.#show([]);
  }

  /** find puts first what continues the most words, then names, then the shortest. */
  #find() {
    const typed = this.#input.value.slice(0, this.#input.selectionStart ?? undefined);
    const starts = [...typed.matchAll(/(?<![^\s,("])[^\s,("]/g)].map((match) => match.index).slice(-mostWords);
    const found = starts.flatMap((start) => {
      const prefix = fold(typed.slice(start));
      if (prefix.length < fewestLetters) return [];
      const isLastWord = start === starts.at(-1);
      return this.#known
        .filter(
          ({ folded, isName }) =>
            folded !== prefix && (folded.startsWith(prefix) || (isName && isLastWord && folded.includes(` ${prefix}`))),
        )
        .sort((a, b) => Number(b.isName) - Number(a.isName) || a.text.length - b.text.length)
        .map(({ text, isName }) => ({ text, start, isName }));
    });
    return [...Map.groupBy(found, ({ text }) => text).values()].map(([first]) => first).slice(0, mostShown);
  }

  /** @param {Completion[]} completions */
  #show(completions) {
    this.#shown = completions;
    fill(
      this.#list,
      completions.map((completion, i) =>
        html(
          "li",
          { id: `completion-${i}`, role: "option", onclick: () => this.#accept(completion) },
          completion.text,
          completion.isName && html("small", {}, " name"),
        ),
      ),
    );
    this.#list.hidden = completions.length === 0;
    this.#input.setAttribute("aria-expanded", String(completions.length > 0));
    this.#activate(-1);
  }

  /** @param {number} index Or -1 for none, with which Enter asks the question as it stands. */
  #activate(index) {
    this.#active = index;
    [...this.#list.children].forEach((item, i) => item.setAttribute("aria-selected", String(i === index)));
    if (index < 0) this.#input.removeAttribute("aria-activedescendant");
    else this.#input.setAttribute("aria-activedescendant", `completion-${index}`);
  }

  /** @param {Completion} completion */
  #accept({ text, start }) {
    const caret = this.#input.selectionStart ?? start;
    const rest = this.#input.value.slice(caret);
    const restOfWord = rest.match(/^[\p{L}\p{N}]*/u)?.[0] ?? "";
    this.#input.setRangeText(rest ? text : `${text} `, start, caret + restOfWord.length, "end");
    this.#input.dispatchEvent(new Event("input"));
    this.close();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const count = this.#shown.length;
    if (count === 0 || event.isComposing) return;
    if (event.key === "ArrowDown") this.#activate((this.#active + 1) % count);
    else if (event.key === "ArrowUp") this.#activate((this.#active < 1 ? count : this.#active) - 1);
    else if (event.key === "Escape") this.close();
    else if (["Enter", "Tab"].includes(event.key) && this.#active >= 0) this.#accept(this.#shown[this.#active]);
    else return;
    event.preventDefault();
  }
}
