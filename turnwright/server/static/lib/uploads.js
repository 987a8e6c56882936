/** @import { Outcome } from "./api.js" */
import { warning } from "./answers.js";
import { call } from "./api.js";
import { data } from "./dom.js";

/**
 * A file's bytes in base64, as the API takes them. One byte past its limit is enough for the server to refuse it.
 * @param {Blob} file
 * @param {number} mostBytes
 * @returns {Promise<string>}
 */
export function encoded(file, mostBytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.readAsDataURL(file.slice(0, mostBytes + 1));
  });
}

/**
 * Gives the text of each file that is chosen. The server reads it, since it knows the encodings.
 * @param {HTMLInputElement} chooser which has data-most-bytes
 * @param {HTMLElement} faults
 * @param {(text: string, name: string) => unknown} use
 */
export function onTextChosen(chooser, faults, use) {
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const bytes = await encoded(file, Number(data(chooser, "mostBytes")));
    chooser.value = ""; // so that the same file can be chosen again once it is mended
    /** @type {Outcome<{ content: string }>} */
    const { ok, answer } = await call("POST", "/api/workshop/file", { file: bytes });
    faults.replaceChildren(...[...answer.problems, ...answer.warnings].map(warning));
    if (ok) use(answer.content, file.name);
  });
}
