// Holds the user's work: the sheets, which of them is open, and the history of changes.
//
// A sheet is one environment with its corrections. It is never changed in place, so the history is a list of sheets.
// Each change goes at once to the browser's database, and to any other tab.
import { theory } from "./api.js";

/** @import { Upload } from "./api.js" */
/** @import { Fact } from "./drawing/graph.js" */

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} name
 * @property {Fact[]} forced The corrections.
 * @property {string} [example] The server's name for it, if it is an example.
 * @property {string} [text]
 * @property {boolean} [named] Whether the text goes to the server under the sheet's name, as an upload's does.
 * @property {Upload} [file] A picture, or another file that is not text.
 * @property {string} [madeFrom] The id of the sheet whose picture this one was rewritten from.
 */

const longestHistory = 200;
const store = "sheets";
const place = `p3 ${theory.name}`;

/** @type {Sheet[]} */
const examples = theory.examples.map(({ name, text }) => ({
  id: `example ${name}`,
  name,
  example: name,
  text,
  forced: [],
}));

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Sheets {
  /** Called when another tab has changed a sheet. */
  onOutsideChange = () => {};
  /** Called when the browser refuses to keep something. */
  onFailure = (/** @type {unknown} */ _error) => {};

  /** @type {Map<string, Sheet>} */
  #all = new Map(examples.map((sheet) => [sheet.id, sheet]));
  #openID = "";
  /** @type {{ past: Sheet[], future: Sheet[] }} */
  #history = { past: [], future: [] };
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs = new BroadcastChannel(place);

  /** restore reads what earlier visits left, and returns the question and the options that were last typed. */
  async restore() {
    this.#tabs.onmessage = ({ data: { id, sheet } }) => {
      if (sheet) this.#all.set(id, sheet);
      else if (id !== this.#openID) this.#all.delete(id);
      this.onOutsideChange();
    };
    let last = { id: "", question: "", options: "" };
    try {
      const opening = indexedDB.open(place);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store, { keyPath: "id" });
      this.#database = await resultOf(opening);
      const kept = await resultOf(this.#database.transaction(store).objectStore(store).getAll());
      for (const sheet of kept) this.#adopt(sheet);
      last = { ...last, ...JSON.parse(sessionStorage.getItem(place) ?? localStorage.getItem(place) ?? "{}") };
    } catch (error) {
      this.onFailure(error);
    }
    // An example that was open may have suited another model, so only the user's own work is reopened in a new tab.
    const sheet = this.#all.get(last.id);
    if (sheet && (!sheet.example || sheet.forced.length || sheet === this.first() || this.#isReload())) {
      this.#openID = last.id;
      return last;
    }
    this.#openID = this.#put(this.first()).id;
    return { question: "", options: "" };
  }

  #isReload() {
    return sessionStorage.getItem(place) !== null;
  }

  /**
   * adopt takes a stored sheet. Of an example it takes only the corrections, since the server may have another text.
   * @param {Sheet} sheet
   */
  #adopt(sheet) {
    const example = this.#all.get(sheet.id);
    if (example) this.#all.set(sheet.id, { ...example, forced: sheet.forced });
    else if (!sheet.example) this.#all.set(sheet.id, sheet);
  }

  /** first is the sheet that a newcomer sees. */
  first() {
    const all = this.list();
    return (
      all.find((sheet) => sheet.example && sheet.example === theory.opens) ??
      all[0] ??
      this.make("Untitled", { text: "" })
    );
  }

  list = () => [...this.#all.values()];
  find = (/** @type {string | undefined} */ id) => this.#all.get(id ?? "");

  get open() {
    return /** @type {Sheet} */ (this.#all.get(this.#openID));
  }

  /**
   * make returns a new sheet, with a name that no other has. A number goes before any extension.
   * @param {string} name
   * @param {Partial<Sheet>} content
   * @returns {Sheet}
   */
  make(name, content) {
    const taken = new Set(this.list().map((sheet) => sheet.name));
    let free = name;
    for (let n = 2; taken.has(free); n++) free = name.replace(/(\.\w+)?$/, ` ${n}$1`);
    return { forced: [], ...content, name: free, id: `${Date.now()} ${Math.random()}` };
  }

  /**
   * turnTo opens a sheet, which may be new or changed.
   * @param {Sheet} sheet
   * @param {boolean} [continues] Makes one step of this change and the last, as for letters that are typed in a row.
   */
  turnTo(sheet, continues = false) {
    if (sheet === this.open) return;
    const past = continues ? this.#history.past : [...this.#history.past, this.open];
    this.#history = { past: past.slice(-longestHistory), future: [] };
    this.#openID = this.#put(sheet).id;
  }

  /** remove deletes the open sheet. Undo brings it back. */
  remove() {
    const { id } = this.open;
    this.#history = { past: [...this.#history.past, this.open], future: [] };
    this.#all.delete(id);
    this.#write(id, undefined);
    this.#openID = this.#put(this.first()).id;
  }

  can = (/** @type {"past" | "future"} */ way) => this.#history[way].length > 0;

  /** @param {"past" | "future"} way */
  travel(way) {
    const sheet = this.#history[way].pop();
    if (!sheet) return;
    this.#history[way === "past" ? "future" : "past"].push(this.open);
    this.#openID = this.#put(sheet).id;
  }

  /**
   * remember notes where the user is: for this tab, and for the next that opens.
   * @param {string} question
   * @param {string} options
   */
  remember(question, options) {
    const last = JSON.stringify({ id: this.#openID, question, options });
    try {
      sessionStorage.setItem(place, last);
      localStorage.setItem(place, last);
    } catch (error) {
      this.onFailure(error);
    }
  }

  /** @param {Sheet} sheet */
  #put(sheet) {
    if (this.#all.get(sheet.id) !== sheet) this.#write(sheet.id, sheet);
    this.#all.set(sheet.id, sheet);
    return sheet;
  }

  /**
   * @param {string} id
   * @param {Sheet | undefined} sheet
   */
  #write(id, sheet) {
    this.#tabs.postMessage({ id, sheet });
    const transaction = this.#database?.transaction(store, "readwrite");
    if (!transaction) return;
    transaction.onabort = () => this.onFailure(transaction.error);
    if (sheet) transaction.objectStore(store).put(sheet);
    else transaction.objectStore(store).delete(id);
    transaction.commit(); // now, in case the tab is about to close
  }
}
