// Shows a sheet: its place in the list, its text, its notes, its corrections and its picture.
import { theory } from "./api.js";
import { fill, html, keepingFocus } from "./drawing/dom.js";
import { factKey } from "./drawing/graph.js";
import { overlay } from "./overlay.js";
import { $, field, say, showError } from "./page.js";
import { corrections } from "./reading.js";
import { phrase } from "./wording.js";

/** @import { Fact } from "./drawing/graph.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Sheet, Sheets } from "./sheets.js" */

/**
 * showSheets shows what needs no server.
 * @param {Sheets} sheets
 */
export function showSheets(sheets) {
  const { open } = sheets;
  const option = (/** @type {Sheet} */ { id, name, example, forced }) =>
    html("option", { value: id }, example && forced.length ? `${name}, corrected` : name);
  const groups = Map.groupBy(sheets.list(), (sheet) => (sheet.example ? "Examples" : "Yours"));
  fill(
    $("sheet"),
    [...groups].map(([label, members]) => html("optgroup", { label }, members.map(option))),
  );
  field("sheet").value = open.id;
  // A text area turns CRLF into LF, and setting it again would move the caret.
  const text = (open.text ?? "").replace(/\r\n?/g, "\n");
  if (field("source").value !== text) field("source").value = text;
  $("source").hidden = open.text === undefined;
  say("no-text", open.text === undefined && `${open.name} cannot be shown as text.`);
  // A disabled button would drop the focus.
  $("undo").setAttribute("aria-disabled", String(!sheets.can("past")));
  $("redo").setAttribute("aria-disabled", String(!sheets.can("future")));
  $("forget").hidden = Boolean(open.example);
}

/** @param {boolean} shown */
export function showEditor(shown) {
  $("editor").hidden = !shown;
  $("edit").setAttribute("aria-expanded", String(shown));
}

/**
 * canRewrite says whether plain lines would serve better than a sheet's own text.
 * @param {Reading} reading
 */
export function canRewrite(reading) {
  const { text } = reading.sheet;
  const isCorrected = corrections(reading).length > 0;
  if (!theory.writes) return Boolean(reading.view.picture) && !isCorrected;
  return isCorrected || text === undefined || text.trimStart().startsWith("{");
}

/**
 * showReading shows what the server made of a sheet, or with none takes that away.
 * @param {Reading | undefined} reading
 * @param {{ rewrite: () => void, release: (facts: Fact[]) => void }} actions
 */
export function showReading(reading, { rewrite, release }) {
  const doubt = reading?.view.picture?.doubt;
  const notes = (reading?.view.notes ?? []).map((note, i) =>
    html("p", { class: i === 0 && doubt ? "doubt" : undefined }, note),
  );
  const accept =
    doubt && canRewrite(reading) && html("button", { onclick: rewrite }, "I have checked the drawing: use it");
  keepingFocus($("notes"), () => fill($("notes"), notes, accept));
  $("rewrite").hidden = !reading || !canRewrite(reading);
  $("figure").hidden = !reading;
  const facts = reading ? corrections(reading) : [];
  const chip = (/** @type {Fact} */ fact) => {
    const said = `${fact.value === "false" ? "No" : "Yes"}: ${phrase(fact)}`;
    const attributes = { "data-key": factKey(fact), "aria-label": `Take back ${said}`, onclick: () => release([fact]) };
    return html("button", attributes, `${said} ×`);
  };
  keepingFocus($("corrections"), () =>
    fill(
      $("corrections"),
      facts.length > 0 && [html("h2", {}, "Your corrections"), html("div", { class: "chips" }, facts.map(chip))],
    ),
  );
}

/** @type {object | undefined} */
let pictureOnShow;

/** @param {Reading | undefined} reading */
export function showPicture(reading) {
  const [picture, file] = [reading?.view.picture, reading?.sheet.file];
  if (picture === pictureOnShow) return;
  pictureOnShow = picture;
  $("seen").hidden = !picture;
  fill($("overlay"), picture && file && overlay(picture, file.base64, $("seen").offsetWidth));
}

/**
 * showTextError puts an error under the text, with a way to the line that it names.
 * @param {unknown} error
 */
export function showTextError(error) {
  const source = field("source");
  const line = Number(String(error).match(/:(\d+):/)?.[1]);
  const onclick = () => {
    const lines = source.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    source.focus();
  };
  showEditor(true);
  showError("source-error", error, line > 0 && html("button", { onclick }, `Go to line ${line}`));
}
