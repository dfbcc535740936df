// Takes files from the user, and gives them back.

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * textOf is undefined for a file that is not UTF-8. Such a file goes to the server as its bytes, so that the page
 * reads just what the command line does.
 * @param {Blob} file
 */
export async function textOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * onFile calls take with a file that is dropped on the page or pasted into it. Pasted text is left alone, even if
 * it comes with a picture of itself, as a spreadsheet's cells do.
 * @param {(file: File) => void} take
 */
export function onFile(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const mark = (/** @type {boolean} */ dropping) => document.body.classList.toggle("dropping", dropping);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  document.addEventListener("dragleave", () => mark(false));
  document.addEventListener("drop", (event) => {
    mark(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (!file || (isField(event.target) && event.clipboardData?.getData("text/plain"))) return;
    event.preventDefault();
    take(file);
  });
}

/** @param {EventTarget | null} target */
export const isField = (target) => target instanceof Element && target.matches("input:not([type]), textarea");

/**
 * download saves a text as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} name */
export const stem = (name) => name.replace(/(\.p3)?\.\w+$/, "");
