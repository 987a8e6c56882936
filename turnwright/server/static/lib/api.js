// Calls to the server.
import { element, find, meta } from "./dom.js";

/** @typedef {{ message: string, line?: number | null, file?: string | null }} Problem */

/**
 * What every reply has. `text` is the server's own markup, in which it has escaped all that people wrote.
 * @typedef {{ problems: Problem[], warnings: Problem[], text?: string }} Answer
 */

/**
 * The end of a call to a route whose reply also has the fields of `T`. The status is 0 if no answer came.
 * @template [T=object]
 * @typedef {{ ok: true, status: number, answer: Answer & T }
 *   | { ok: false, status: number, answer: Answer & Partial<T> }} Outcome
 */

const UNREACHED = "The server cannot be reached. Nothing that you typed is lost: try again.";
const PATIENCE_SECONDS = 20;
const csrfToken = meta("csrf-token") ?? "";

/**
 * A busy server says when to come back. The same request is then sent again, Idempotency-Key and all.
 * @param {URL} url
 * @param {RequestInit} request
 */
async function fetchPatiently(url, request) {
  const giveUpAt = Date.now() + PATIENCE_SECONDS * 1000;
  for (;;) {
    const response = await fetch(url, request);
    const wait = 1000 * Math.max(1, Number.parseInt(response.headers.get("Retry-After") ?? "", 10));
    if (response.status !== 503 || Number.isNaN(wait) || Date.now() + wait > giveUpAt) return response;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * It never throws. The caller declares the type of the reply, as `Outcome<T>`.
 * @template [T=object]
 * @param {string} method
 * @param {string} address
 * @param {object} [body] the query, for a GET
 * @param {string} [key] an Idempotency-Key
 * @returns {Promise<Outcome<T>>}
 */
export async function call(method, address, body, key) {
  const url = new URL(address, location.href);
  url.searchParams.set("format", "fragment");
  const headers = new Headers({ "Content-Type": "application/json", "X-CSRF-Token": csrfToken });
  if (key) headers.set("Idempotency-Key", key);
  if (method === "GET") {
    for (const [name, value] of Object.entries(body ?? {})) url.searchParams.set(name, value);
  }
  try {
    const response = await fetchPatiently(url, {
      method,
      headers,
      body: method === "GET" ? null : JSON.stringify(body),
    });
    return { ok: response.ok, status: response.status, answer: await response.json() };
  } catch {
    /** @type {Answer} */
    const answer = { problems: [{ message: UNREACHED }], warnings: [] };
    return { ok: false, status: 0, answer: /** @type {Answer & Partial<T>} */ (answer) };
  }
}

/**
 * Whether it is known if the request was carried out. It is not, if the answer was lost or the server failed.
 * @param {{ status: number }} outcome
 */
export const isConclusive = ({ status }) => status > 0 && status < 500;

/**
 * Whether the server got as far as judging what was sent. If it did not, the same request may yet succeed.
 * @param {{ status: number }} outcome
 */
export const isJudged = (outcome) => isConclusive(outcome) && outcome.status !== 429;

/**
 * The part of another page that a dialog or a slider shows.
 * @param {string} address
 */
export async function viewOf(address) {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    return [...find(page, "#view").childNodes];
  } catch {
    return [element("p", { className: "warning" }, UNREACHED)];
  }
}

/**
 * As `addresses.segment` writes a name into a path.
 * @param {string} name
 */
export function segment(name) {
  return encodeURIComponent(name.replaceAll("/", ":") + (/^\.+$/.test(name) ? "#" : ""));
}
