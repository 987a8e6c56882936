// The server writes each order that a button or a form asks for, and puts it where in the editor it will run.
/** @import { Outcome } from "../lib/api.js" */
/** @import { Drafting } from "./drafting.js" */
import { warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { emitInput } from "../lib/events.js";
import { Stored } from "../lib/storage.js";
import { forgetTyped } from "../site/typed.js";

/** @typedef {{ line: string, post: string, number: number }} Written A line, and a post in which it has that number. */

/** @type {Stored<{ address: string, order: object, line: string }>} By the path of the editor's page. */
const left = new Stored(sessionStorage, "line");

/**
 * Asks `address` for the editor's text with a line added. Gives the outcome of that call.
 * @param {Drafting} editor
 * @param {string} address
 * @param {object} order
 */
export async function addLine({ area, tick }, address, order) {
  for (;;) {
    const text = area.value;
    /** @type {Outcome<Written>} */
    const outcome = await call("POST", address, { ...order, text, add: tick?.checked });
    if (!outcome.ok) return outcome;
    if (area.value !== text) continue; // more was typed meanwhile
    const { post, number } = outcome.answer;
    area.value = post;
    area.scrollTop = (area.scrollHeight * number) / post.split("\n").length - area.clientHeight / 2;
    emitInput(area);
    return outcome;
  }
}

/**
 * Goes to an editor's page, which adds the line.
 * @param {string} page
 * @param {string} address
 * @param {object} order
 * @param {HTMLElement} place says why, if the line cannot be written. This page then stays.
 * @param {HTMLFormElement} [form] in which the order was typed
 */
export async function takeToEditor(page, address, order, place, form) {
  /** @type {Outcome<Written>} */
  const { ok, answer } = await call("POST", address, order);
  if (!ok) return place.replaceChildren(...answer.problems.map(warning));
  left.set(new URL(page, location.href).pathname, { address, order, line: answer.line });
  if (form) forgetTyped(form);
  location.assign(page);
}

/**
 * Adds the line that another page left for this one.
 * @param {Drafting} editor
 * @param {HTMLElement} place says why, if it cannot be added
 */
export async function collectLine(editor, place) {
  const waiting = left.take(location.pathname);
  if (!waiting) return;
  const { ok, answer } = await addLine(editor, waiting.address, waiting.order);
  if (ok) return;
  const problems = [{ message: `this line was not added: ${waiting.line}` }, ...answer.problems];
  place.replaceChildren(...problems.map(warning));
}
