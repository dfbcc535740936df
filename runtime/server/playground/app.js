// Holds the page's state, and talks to the API.
import { bar, chance, factKey, html, percent, spell } from "./dom.js";
import { overlay } from "./overlay.js";
import { draw } from "./picture.js";
import * as reasons from "./reasons.js";
import { base64, download, onFile, textOf } from "./upload.js";

const $ = (id) => document.getElementById(id);
const theory = await (await fetch("v1/theory")).json();
// where is how requests name the environment. file is the picture on show, and opening an environment on its way.
const state = { where: {}, view: { entities: [], facts: [] }, forced: new Map(), answer: undefined, file: undefined, opening: undefined };
let pending = new AbortController();

function showError(message) {
  $("error").hidden = false;
  $("error").textContent = message;
  $("error").scrollIntoView({ block: "nearest" });
}

const tooLarge = (what) =>
  `${what} does not fit in a request of ${theory.max_bytes} bytes; --max-bytes raises the limit`;

function post(path, body, signal) {
  const encoded = new Blob([JSON.stringify(body)]);
  // The server hangs up on a request that is too large, and a browser then hides its message.
  if (encoded.size > theory.max_bytes) throw new Error(tooLarge(body.file?.name ?? "the text"));
  return fetch(path, { method: "POST", body: encoded, signal });
}

// call drops the request before it, so that a slow answer never replaces a newer one.
async function call(path, body) {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  try {
    let response = await post(path, body, signal);
    // The server keeps only so many pictures, and none across a restart.
    if (response.status === 404 && body.picture) {
      if (!state.opening) showBusy(`Reading ${state.file.name} again…`);
      response = await post(path, { ...body, picture: undefined, file: state.file }, signal).finally(() => state.opening || showBusy());
    }
    const result = await response.json();
    if (!response.ok) throw new Error(result.error);
    $("error").hidden = true;
    return result;
  } catch (error) {
    if (error.name !== "AbortError") showError(error.message);
  }
}

function showBusy(message) {
  $("busy").hidden = !message;
  $("busy").textContent = message ?? "";
  document.querySelector("main").setAttribute("aria-busy", Boolean(message));
}

// showPicture shows a picture with what was read from it, or with no view takes it away.
function showPicture(file, view) {
  state.file = view && file;
  $("seen").hidden = !view;
  $("overlay").replaceChildren(...(view ? [overlay(view.picture, file.base64)] : []));
  $("typed").value = view?.typed ?? "";
  $("correct").open = Boolean(view?.picture.doubt);
}

// open turns to an environment, and shows its text if it has any. If it is refused, nothing else changes.
// A correction of the picture on show leaves that there, to compare with.
async function open(where, text, corrects) {
  state.opening = where;
  showBusy(where.file && `Reading ${where.file.name}…`);
  const view = await call("v1/view", where);
  if (state.opening !== where) return;
  state.opening = undefined;
  showBusy();
  if (!view) return;
  Object.assign(state, { where: view.picture ? { picture: view.picture.id } : where, view, forced: new Map(), answer: undefined });
  if (!corrects) showPicture(where.file, view.picture && view);
  if (text !== undefined) $("source").value = text;
  $("own").textContent = corrects ? `${state.file.name}, corrected` : where.file?.name ?? "your own";
  $("example").value = where.example ?? "";
  $("binary").hidden = !where.file || text !== undefined;
  $("binary").textContent = `${where.file?.name} is in use, but cannot be shown as text. This box is not part of it.`;
  if (!where.example) showEditor(false);
  render();
  await ask();
}

async function ask() {
  if (state.opening) return; // it would drop that request, and answer about the old environment; open asks in its turn
  const text = $("question").value.trim();
  const options = $("options").value.split("|").map((option) => option.trim()).filter(Boolean);
  state.answer = text ? await call("v1/ask", { ...state.where, text, options, force: [...state.forced.values()], explain: true }) : undefined;
  render();
}

const describe = (fact) =>
  `${fact.word || fact.predicate}(${fact.args.map((id) => state.view.entities.find((entity) => entity.id === id)?.name ?? id).join(", ")})`;
const forcedValue = (fact) => state.forced.get(factKey(fact))?.value;

function force(fact, value) {
  if (value === undefined) state.forced.delete(factKey(fact));
  else state.forced.set(factKey(fact), { predicate: fact.predicate, word: fact.word, args: fact.args, value });
  ask();
}

// toggle forces a fact to be what it is not, and then frees it. An enum goes through its values.
function toggle(fact) {
  const values = theory.values[fact.predicate];
  if (values[1] === "true") force(fact, forcedValue(fact) ? undefined : String(fact.probability < 0.5));
  else force(fact, values[(values.indexOf(fact.value) + 1) % values.length]);
}

// believed is what the model sees, updated by the question and by what is forced.
function believed() {
  const facts = new Map(state.view.facts.map((fact) => [factKey(fact), fact]));
  const update = (fact, probability, marks) => facts.set(factKey(fact), fact.value === "false"
    ? { ...fact, value: "true", probability: 1 - probability, ...marks } : { ...fact, probability, ...marks });
  for (const choice of state.answer?.explanation.choices ?? []) {
    if (theory.values[choice.predicate]) update(choice, choice.probability, { read: choice.read > 0.1 });
  }
  for (const fact of state.forced.values()) update(fact, 1, { forced: true });
  return [...facts.values()];
}

const suggest = (question) => html("button", {
  type: "button", onclick: () => { [$("question").value, $("options").value] = [question, ""]; ask(); },
}, question);

function renderAnswer(a) {
  const hasOptions = a?.options?.length > 0;
  const answered = a && a.probability !== null;
  $("answer").className = a ? "" : "pending";
  $("answer").textContent = !a ? "Ask a question to see its answer and why."
    : a.sentence ?? (answered ? a.options[a.answer].text : "No answer");
  $("reading").textContent = a?.reading ? `Understood as: ${a.reading}` : "";
  $("instead").replaceChildren(...(a?.suggestions ?? []).map(suggest));
  const likelihood = answered && (hasOptions && a.reading ? `“${a.options[a.answer].text}” is ` : "") + chance(a.probability, a.margin);
  const search = a?.logical_form && (a.exact ? "The search was exact." : a.margin >= 1 && `The search set aside ${a.pruned < 0.01 ? "under 1%" : `about ${percent(a.pruned)}`} of the probability.`);
  $("verdict").textContent = [likelihood, a?.reason && `Why: ${a.reason}.`, a?.explanation.advice, search].filter(Boolean).join(" ");
  const section = (title, bars) => (bars?.length ? [html("h3", {}, title), ...bars] : []);
  const likely = (items) => items?.filter((item, i) => i === 0 || item.probability >= 0.005).slice(0, 4);
  $("distribution").replaceChildren(
    ...section("Options", a?.options?.map((option, i) => {
      const match = a.explanation.options[i];
      return bar(option.probability, option.text, `executions ${percent(match.executions)}${"prior" in match ? `, prior ${percent(match.prior)}` : ""}`);
    })),
    ...section("Denotations", likely(a?.denotations)?.map((d) => bar(d.probability, spell(d.denotation)))));
  $("forms").replaceChildren(...section("Logical forms", likely(a?.explanation.forms)?.map((f) => bar(f.probability, reasons.compact(f.logical_form), f.failure))));
}

function fill(id, ...children) {
  $(id).replaceChildren(...children.filter(Boolean));
  $(id).parentElement.hidden = !$(id).childElementCount;
}

function render() {
  const { answer, view } = state;
  const why = answer?.explanation;
  const named = new Set(view.entities.filter((entity) => answer?.logical_form?.includes(`'${entity.name}'`)).map((entity) => entity.id));
  $("picture").replaceChildren(draw(view.entities, believed(), theory.drawing, { answer: new Set(why?.entities), named, describe, toggle }));
  const shown = $("picture").querySelectorAll(".node").length;
  $("legend").textContent = [
    shown < view.entities.length && `Showing ${shown} of ${view.entities.length} entities.`,
    $("picture").querySelector(".edge[data-fact]") && "Thicker arrows are likelier.",
    $("picture").querySelector("[data-fact]") && "Click a fact to force it true or false.",
  ].filter(Boolean).join(" ");
  $("notes").replaceChildren(...(view.notes ?? []).map((note, i) => html("p", { class: i === 0 && view.picture?.doubt ? "doubt" : undefined }, note)));
  $("forced").replaceChildren(...[...state.forced.values()].map((fact) =>
    html("button", { title: "Stop forcing this", onclick: () => force(fact) }, `${describe(fact)} = ${fact.value} ×`)));
  renderAnswer(answer);
  fill("derivation", why?.words.length && reasons.derivation(why.words, why.derivation));
  fill("tree", why?.tree && why.choices.length && reasons.tree(why.tree, describe));
  fill("choices", ...reasons.choices(why?.choices.filter((choice) => choice.read > 0.01) ?? [], theory.values, { describe, forcedValue, force }));
}

function showEditor(shown) {
  $("editor").hidden = !shown;
  $("edit").setAttribute("aria-expanded", shown);
}

async function upload(file) {
  if (!file) return;
  try {
    if (file.size > theory.max_bytes) throw new Error(tooLarge(file.name));
    const bytes = new Uint8Array(await file.arrayBuffer());
    await open({ file: { name: file.name, base64: await base64(bytes) } }, textOf(bytes));
  } catch (error) {
    showError(error.message);
  } finally {
    $("upload").value = ""; // so that the same file can be chosen again
  }
}

function pickExample() {
  const example = theory.examples.find(({ name }) => name === $("example").value);
  if (!example) return showEditor(true);
  return open({ example: example.name }, example.text);
}

document.title = `${theory.name} · p3`;
$("theory").textContent = theory.name;
$("doc").textContent = theory.doc;
$("example").append(...theory.examples.map(({ name }) => html("option", { value: name }, name)));
$("example").append(html("option", { id: "own", value: "" }, "your own"));
$("suggestions").append(...theory.questions.map(suggest));
$("ask").addEventListener("submit", (event) => { event.preventDefault(); ask(); });
$("example").addEventListener("change", pickExample);
$("edit").addEventListener("click", () => showEditor($("editor").hidden));
$("use").addEventListener("click", () => open({ environment: $("source").value }));
$("upload").addEventListener("change", () => upload($("upload").files[0]));
onFile(upload);
$("invite").hidden = !theory.reads_pictures;
$("use-typed").addEventListener("click", () => open({ environment: $("typed").value }, undefined, true));
$("download").addEventListener("click", () => {
  const text = $("typed").value;
  download(state.file.name.replace(/\.\w+$/, "") + (text.startsWith("{") ? ".json" : ".txt"), text);
});
$("question").value = theory.questions[0] ?? "";
await pickExample();
