// Asks the question about the sheet on show: first for the answer, then for why, and for details only if they are open.
import { chips, elaboration, grounds, idsIn, verdict } from "./answer.js";
import { call, Turn } from "./api.js";
import { workings } from "./details.js";
import { fill, html, keepingFocus } from "./drawing/dom.js";
import { $, field, painted, say, showError } from "./page.js";
import { corrections } from "./reading.js";

/** @import { Answer, Ground } from "./api.js" */
/** @import { Fact, Marks } from "./drawing/graph.js" */
/** @import { Reading } from "./reading.js" */

export class Asker {
  /** Called with what the drawing should light up. */
  onMarks = (/** @type {Marks} */ _marks) => {};
  /** Called with a reason that the user wants to see in the drawing. */
  onGround = (/** @type {Ground} */ _ground) => {};
  /** Called with a fact that the user forces in the details. */
  onForce = (/** @type {Fact} */ _fact) => {};
  /** Called when a suggested question has been put in the box. */
  onSuggestion = () => {};

  #turns = { answer: new Turn(), details: new Turn(), suggestions: new Turn() };
  /** @type {{ reading: Reading, query: object } | undefined} What the answer on show is to. */
  #asked;

  constructor() {
    $("details").addEventListener("toggle", () => this.#explain());
  }

  /**
   * clear takes the answer away, since it would be about something else.
   * @param {string} message
   */
  clear(message) {
    this.#turns.answer.take();
    this.#asked = undefined;
    this.#show([html("p", { id: "answer", class: "pending" }, message)], []);
    this.onMarks({});
  }

  /**
   * ask returns once the answer is on the page. Its reasons follow.
   * @param {Reading} reading
   */
  async ask(reading) {
    say("question-error");
    const text = field("question").value.trim();
    if (!text) return this.clear("Ask a question to see its answer, and why.");
    const options = field("options")
      .value.split("\n")
      .map((option) => option.trim())
      .filter(Boolean);
    const query = { text, options, force: corrections(reading) };
    const signal = this.#turns.answer.take();
    this.wait();
    try {
      /** @type {Answer} */
      const answer = await call("ask", reading.where, query, signal);
      this.#asked = { reading, query };
      this.#show(
        verdict(answer),
        elaboration(answer, (question) => this.#use(question)),
      );
      this.#findGrounds(reading, query, answer, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.clear("There is no answer.");
      showError("question-error", error);
    }
  }

  /** wait marks the answer on show as out of date. */
  wait() {
    $("working").hidden = false;
    $("result").setAttribute("aria-busy", "true");
  }

  /**
   * @param {import("./drawing/dom.js").Child[]} main
   * @param {import("./drawing/dom.js").Child[]} more
   */
  #show(main, more) {
    $("working").hidden = true;
    $("result").setAttribute("aria-busy", "false");
    keepingFocus($("result"), () => {
      fill($("verdict"), main);
      fill($("elaboration"), more);
      fill($("why"));
    });
    $("details").hidden = !this.#asked;
    this.#explain();
  }

  /**
   * @param {Reading} reading
   * @param {object} query
   * @param {Answer} answer
   * @param {AbortSignal} signal
   */
  async #findGrounds(reading, query, answer, signal) {
    const ids = idsIn(answer.denotation_ids);
    await painted();
    if (signal.aborted) return;
    this.onMarks({ answer: ids });
    if (!answer.reading) return;
    fill($("why"), html("p", { class: "busy" }, "Finding out why…"));
    try {
      /** @type {Answer} */
      const { why } = await call("ask", reading.where, { ...query, why: true }, signal);
      fill($("why"), why && grounds(why, (ground) => this.onGround(ground)));
      this.onMarks({ answer: ids, named: why?.named, lit: why?.grounds.flatMap((ground) => ground.facts) });
    } catch (error) {
      if (!signal.aborted) fill($("why"), failure("The reasons could not be found", error));
    }
  }

  async #explain() {
    const signal = this.#turns.details.take();
    const part = $("workings");
    if (!this.#asked || !$("details").hasAttribute("open")) return void fill(part);
    const { reading, query } = this.#asked;
    part.setAttribute("aria-busy", "true");
    if (!part.hasChildNodes()) fill(part, html("p", { class: "busy" }, "Working it out…"));
    try {
      const answer = await call("ask", reading.where, { ...query, explain: true }, signal);
      keepingFocus(part, () =>
        fill(
          part,
          workings(answer, corrections(reading), (fact) => this.onForce(fact)),
        ),
      );
    } catch (error) {
      if (signal.aborted) return;
      fill(part, failure("The details could not be found", error));
    }
    part.setAttribute("aria-busy", "false");
  }

  /**
   * suggest shows questions that suit a sheet, and returns them. With no sheet it shows none.
   * @param {Reading} [reading]
   * @returns {Promise<string[]>}
   */
  async suggest(reading) {
    const signal = this.#turns.suggestions.take();
    const request = reading && call("suggest", reading.where, { force: corrections(reading) }, signal);
    // Whatever keeps the server from suggesting also stops an answer, and is reported there.
    const questions = (await request?.catch(() => undefined))?.questions ?? [];
    if (signal.aborted) return [];
    keepingFocus($("suggested"), () =>
      fill(
        $("suggestions"),
        chips(questions, (question) => this.#use(question)),
      ),
    );
    $("suggested").hidden = questions.length === 0;
    return questions;
  }

  /** @param {string} question */
  #use(question) {
    field("question").value = question;
    field("options").value = "";
    this.onSuggestion();
  }
}

/** @type {(what: string, error: unknown) => HTMLElement} */
const failure = (what, error) =>
  html("p", { class: "error" }, `${what}: ${error instanceof Error ? error.message : error}`);
