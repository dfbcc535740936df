// Finds the page's fixed parts, and shows errors beside them.
import { fill } from "./drawing/dom.js";

/** @import { Child } from "./drawing/dom.js" */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * say fills a part that is hidden while it has nothing to say.
 * @param {string} id
 * @param {(Child | Child[])[]} content
 */
export function say(id, ...content) {
  fill($(id), ...content);
  $(id).hidden = !$(id).hasChildNodes();
}

/**
 * showError passes over a request that a newer one has replaced.
 * @param {string} id
 * @param {unknown} error
 * @param {Child} [remedy]
 */
export function showError(id, error, remedy) {
  if (error instanceof Error && error.name === "AbortError") return;
  say(id, error instanceof Error ? error.message : String(error), remedy);
  $(id).scrollIntoView({ block: "nearest" });
}

/**
 * guarded makes a listener of an action, whose failure is shown at id.
 * @param {string} id
 * @param {() => Promise<void> | void} action
 */
export const guarded = (id, action) => async () => {
  say(id);
  try {
    await action();
  } catch (error) {
    showError(id, error);
  }
};

/** painted waits for what has been put on the page to be on the screen. */
export const painted = () =>
  new Promise((resolve) => {
    if (document.hidden)
      resolve(undefined); // a tab in the background gets no frames
    else requestAnimationFrame(() => setTimeout(resolve));
  });
