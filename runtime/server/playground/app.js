// Joins the parts of the page. Whatever the user does changes the open sheet or the question, and refresh follows.
import { theory, tooLarge, Turn } from "./api.js";
import { Asker } from "./asking.js";
import { Completer } from "./complete.js";
import { forcedWith, isCertain, textWith } from "./correct.js";
import { fill, html } from "./drawing/dom.js";
import { Drawing } from "./drawing/drawing.js";
import { factKey } from "./drawing/graph.js";
import { canRewrite, showEditor, showPicture, showReading, showSheets, showTextError } from "./environment.js";
import { base64, isField, onFile, stem, textOf } from "./files.js";
import { $, field, guarded, painted, say, showError } from "./page.js";
import { corrected, isRead, read, typed } from "./reading.js";
import { Selection } from "./selection.js";
import { fromLink, light, linkTo, parcelExtension, save, unpack } from "./share.js";
import { Sheets } from "./sheets.js";
import { phrase, useNames } from "./wording.js";

/** @import { Fact, Marks } from "./drawing/graph.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Parcel } from "./share.js" */
/** @import { Sheet } from "./sheets.js" */

/** The text is read when no key has been pressed for this many milliseconds. */
const typingPause = 450;

const sheets = new Sheets();
const asker = new Asker();
const drawing = new Drawing($("drawing"), theory.drawing);
const selection = new Selection(drawing, $("selection"), (facts) => guarded("keep-error", () => correct(facts))());
const completer = new Completer(field("question"), $("completions"));
const turns = { refresh: new Turn(), upload: new Turn() };

/** @type {Reading | undefined} The open sheet as the server read it. Missing until then, or if refused. */
let reading;
/** @type {number | undefined} The timer that waits for a pause in typing. */
let typing;
/** @type {Marks} What the answer lights up. */
let marks = {};
/** Until the user has a question of their own, each sheet opens with one that suits it. */
let hasOwnQuestion = false;
/** The id of the sheet that was last on show. */
let shownID = "";

const remember = () => sheets.remember(field("question").value, field("options").value);

const draw = () => reading && drawing.show(corrected(reading), marks);

/** refresh reads the open sheet, draws it, and answers the question about it. */
async function refresh() {
  clearTimeout(typing);
  typing = undefined;
  const signal = turns.refresh.take();
  const sheet = sheets.open;
  reading = undefined;
  showSheets(sheets);
  remember();
  fill($("kept"));
  if (sheet.text?.trim() === "") return showNothing("Type or paste something to ask about.");
  asker.wait();
  say("reading-file", !isRead(sheet) && sheet.file && `Reading ${sheet.name}…`);
  try {
    reading = await read(sheet, signal);
  } catch (error) {
    if (signal.aborted) return;
    showNothing("There is no answer until that can be read.");
    return sheet.text === undefined ? showError("file-error", error) : showTextError(error);
  }
  if (!signal.aborted) await show(reading, signal);
}

/** @param {string} message */
function showNothing(message) {
  for (const id of ["source-error", "reading-file"]) say(id);
  showReading(undefined, { rewrite, release });
  showPicture(undefined);
  asker.clear(message);
  asker.suggest();
}

/**
 * @param {Reading} current
 * @param {AbortSignal} signal
 */
async function show(current, signal) {
  for (const id of ["source-error", "reading-file"]) say(id);
  const { entities } = current.view;
  useNames(entities);
  completer.learn(
    entities.map((entity) => entity.name),
    theory.words,
  );
  showReading(current, { rewrite, release });
  const isAnother = current.sheet.id !== shownID;
  shownID = current.sheet.id;
  if (isAnother) marks = {};
  const needsOpener = !hasOwnQuestion && (isAnother || !field("question").value);
  // A large drawing takes longer than the answer, so it goes second, unless the answer is slow.
  const answered = needsOpener ? undefined : asker.ask(current);
  await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, 100))]);
  await painted();
  if (signal.aborted) return;
  draw();
  selection.show(corrected(current));
  const origin = sheets.find(current.sheet.madeFrom);
  showPicture(origin && isRead(origin) ? await read(origin) : current);
  const questions = await asker.suggest(current);
  if (signal.aborted || !needsOpener) return;
  if (!hasOwnQuestion) field("question").value = questions[0] ?? "";
  await asker.ask(current);
}

/** @param {Sheet} sheet */
function turnTo(sheet) {
  turns.upload.take();
  say("file-error");
  sheets.turnTo(sheet);
  return refresh();
}

/**
 * withText is the open sheet with another text. An example stays as it is, and the user gets a copy.
 * @param {string} text
 */
function withText(text) {
  const { open } = sheets;
  return open.example ? sheets.make(`My ${stem(open.name)}`, { text, forced: open.forced }) : { ...open, text };
}

function onTyping() {
  turns.refresh.take();
  reading = undefined;
  sheets.turnTo(withText(field("source").value), typing !== undefined);
  showSheets(sheets);
  remember();
  clearTimeout(typing);
  typing = setTimeout(refresh, typingPause);
}

/** @param {Fact[]} facts */
function correct(facts) {
  if (!reading) return;
  turnTo(
    isCertain(facts[0]) ? withText(textWith(reading, facts)) : { ...sheets.open, forced: forcedWith(reading, facts) },
  );
}

/** @param {Fact[]} facts */
function release(facts) {
  const keys = new Set(facts.map(factKey));
  turnTo({ ...sheets.open, forced: sheets.open.forced.filter((fact) => !keys.has(factKey(fact))) });
}

/** rewrite makes a new sheet of plain lines from the open one, with its corrections. */
const rewrite = guarded("file-error", async () => {
  if (!reading) return;
  const { id, name, file } = reading.sheet;
  const text = await typed(reading);
  showEditor(true);
  await turnTo(sheets.make(`${stem(name)}, as text`, { text, madeFrom: file && id }));
  $("source").focus();
});

/**
 * upload opens a file as a new sheet. If it is refused, nothing changes.
 * @param {File} file
 */
async function upload(file) {
  const signal = turns.upload.take();
  signal.addEventListener("abort", () => say("reading-file"));
  say("file-error");
  say("reading-file", `Reading ${file.name}…`);
  try {
    if (file.size > 2 * theory.max_bytes) throw tooLarge(file.name);
    const text = await textOf(file);
    if (file.name.endsWith(parcelExtension)) return await receive(unpack(text ?? "", file.name));
    const content =
      text === undefined ? { file: { name: file.name, base64: await base64(file) } } : { text, named: true };
    const sheet = sheets.make(file.name, content);
    await read(sheet, signal);
    await turnTo(sheet);
  } catch (error) {
    if (!signal.aborted) say("reading-file");
    showError("file-error", error);
  }
}

/**
 * receive opens a shared sheet. It never replaces one of the user's own, nor their corrections of an example.
 * @param {Parcel} parcel
 */
function receive({ question, options, name, example, ...content }) {
  const original = sheets.list().find((sheet) => example !== undefined && sheet.example === example);
  if (example !== undefined && !original) throw new Error(`This server has no example called ${example}.`);
  const essence = (/** @type {Partial<Sheet>} */ { text, file, forced }) => JSON.stringify([text, file, forced]);
  const shared = { ...content, text: original?.text ?? content.text };
  let sheet = (original ? [original, ...sheets.list()] : sheets.list()).find((own) => essence(own) === essence(shared));
  if (!sheet && original && (original.text === undefined || !original.forced.length))
    sheet = { ...original, forced: content.forced };
  setQuestion(question, options);
  return turnTo(sheet ?? sheets.make(name, shared));
}

/** @type {(question: string, options: string) => void} */
function setQuestion(question, options) {
  [field("question").value, field("options").value] = [question, options];
  $("choice").toggleAttribute("open", options !== "");
  hasOwnQuestion = question !== "";
}

function onQuestion() {
  hasOwnQuestion = true;
  remember();
}

async function ask() {
  completer.close();
  onQuestion();
  if (!reading) return refresh();
  await asker.ask(reading);
  if ($("question-error").hidden) $("verdict").scrollIntoView({ block: "nearest" });
}

async function share() {
  const sheet = await light(sheets.open, reading);
  const link = await linkTo(sheet, field("question").value, field("options").value);
  // The clipboard is closed to a page that is served without TLS from another machine.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const box = html("input", { id: "link", readonly: true, value: link, onfocus: () => field("link").select() });
  const message = `${copied ? "Copied. This link" : "Copy this link. It"} opens the same question about ${sheet.name}.`;
  fill($("kept"), html("label", {}, message, box));
}

/** @param {"past" | "future"} way */
function travel(way) {
  if (!sheets.can(way)) return;
  sheets.travel(way);
  refresh();
}

const openLink = guarded("file-error", async () => {
  const parcel = await fromLink();
  if (parcel) await receive(parcel);
});

/** @type {Record<string, () => void>} What each button does. */
const buttons = {
  new: () => {
    turnTo(sheets.make("Untitled", { text: "" }));
    showEditor(true);
    $("source").focus();
  },
  open: () => $("upload").click(),
  edit: () => {
    if (reading?.sheet.file && $("editor").hidden && canRewrite(reading)) rewrite();
    else showEditor(Boolean($("editor").hidden));
  },
  rewrite,
  undo: () => travel("past"),
  redo: () => travel("future"),
  save: guarded("keep-error", async () => {
    const name = await save(sheets.open, reading, field("question").value, field("options").value);
    fill($("kept"), `Saved as ${name}.`);
  }),
  share: guarded("keep-error", share),
  forget: () => {
    const { name } = sheets.open;
    sheets.remove();
    $("undo").focus();
    refresh();
    fill($("kept"), `Deleted ${name}. Undo brings it back.`);
  },
};

for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", action);
$("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
$("question").addEventListener("input", onQuestion);
$("options").addEventListener("input", onQuestion);
$("source").addEventListener("input", onTyping);
$("sheet").addEventListener("change", () => turnTo(sheets.find(field("sheet").value) ?? sheets.open));
$("upload").addEventListener("change", () => {
  const file = field("upload").files?.[0];
  if (file)
    upload(file).finally(() => {
      field("upload").value = "";
    }); // so that it can be chosen again
});
onFile(upload);
addEventListener("hashchange", openLink);
addEventListener("keydown", (event) => {
  const way = { z: event.shiftKey ? "future" : "past", y: "future" }[event.key.toLowerCase()];
  if (!way || !(event.ctrlKey || event.metaKey) || isField(event.target)) return; // a field has its own undo
  event.preventDefault();
  travel(way === "past" ? "past" : "future");
});

drawing.describe = phrase;
asker.onMarks = (lit) => {
  marks = lit;
  draw();
};
asker.onSuggestion = ask;
asker.onForce = (fact) => correct([fact]);
asker.onGround = ({ facts }) => {
  drawing.flash([...facts.map(factKey), ...facts.flatMap((fact) => fact.args)]);
  drawing.pane.scrollIntoView({ block: "nearest" });
};
sheets.onOutsideChange = () => (sheets.open === reading?.sheet ? showSheets(sheets) : refresh());
sheets.onFailure = () => say("keep-error", "This browser will not keep your work. Save it to a file before you leave.");

document.title = `${theory.name} · p3`;
$("theory").textContent = theory.name;
$("doc").textContent = theory.doc;
$("invite").hidden = !theory.reads_pictures;
const shortest = theory.examples.flatMap(({ text }) => text ?? []).sort((a, b) => a.length - b.length)[0];
if (shortest) field("source").placeholder = `For example:\n${shortest.slice(0, 400)}`;
const last = await sheets.restore();
if (!field("question").value) setQuestion(last.question, last.options);
await openLink();
if (!reading) await refresh();
