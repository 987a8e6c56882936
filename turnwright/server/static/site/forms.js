// Posts forms to the API as JSON, which form_values.js makes of their fields. On a form, or on the pressed button:
//   data-api      the route; {name} takes that field out of the body
//   data-method   POST unless given
//   data-confirm  a question to ask first; a chosen option may have one too
//   data-then     "reload" (the default), "show", or an address in which {name} is a field of the answer
//   data-quiet    the next page shows only the answer's warnings; with "gist", its last part too
// If the game has moved on (409), the page is loaded again, and typed.js keeps what was typed.
/** @import { Answer, Outcome } from "../lib/api.js" */
import { show } from "../lib/answers.js";
import { call, isConclusive, randomId, segment } from "../lib/api.js";
import { button, data, find, findAll } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { fieldsOf } from "../lib/form_values.js";
import { Stored } from "../lib/storage.js";
import { flashAnswer, flashRefusal } from "./flash.js";
import { forgetTyped, idOf, isAllKept } from "./typed.js";

/** @typedef {Answer & Record<string, unknown>} Accepted The reply of whichever route a form names. */

/** @type {Stored<{ request: string, key: string }>} Each form's last request and its key, until an answer comes. */
const unanswered = new Stored(sessionStorage, "unanswered");

/**
 * A request whose answer was lost may have been carried out, so it is sent again under the same key, even after a reload.
 * @param {string} id its form's, which is the same on every load
 * @param {string} method
 * @param {string} address
 * @param {object} body
 */
export async function callOnce(id, method, address, body) {
  const request = JSON.stringify([method, address, body]);
  const earlier = unanswered.get(id);
  const key = earlier?.request === request ? earlier.key : randomId();
  unanswered.set(id, { request, key });
  /** @type {Outcome<Record<string, unknown>>} */
  const outcome = await call(method, address, body, key);
  if (isConclusive(outcome)) unanswered.delete(id);
  return outcome;
}

/**
 * Nothing can be typed into a form that is on its way, since it would be neither sent nor kept.
 * @param {HTMLFormElement} form
 * @param {boolean} isBusy
 */
export function setBusy(form, isBusy) {
  form.ariaBusy = isBusy ? "true" : null;
  for (const field of form.elements) {
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.readOnly = isBusy;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [pressed]
 */
export async function send(form, pressed) {
  const settings = { ...form.dataset, ...pressed?.dataset };
  const { api = data(form, "api"), method = "POST", then = "reload", quiet } = settings;
  const chosen = findAll(form, "option:checked").map((option) => option.dataset.confirm);
  const question = [settings.confirm, ...chosen].filter(Boolean).join("\n\n");
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  const body = fieldsOf(form, pressed);
  const address = api.replace(/{(\w+)}/g, (_, name) => {
    const value = String(body[name]);
    delete body[name];
    return segment(value);
  });
  setBusy(form, true);
  const outcome = await callOnce(idOf(form), method, address, body);
  if (outcome.ok && then !== "show") return moveOn(form, outcome.answer, then, quiet);
  if (outcome.status === 409 && isAllKept() && flashRefusal(outcome.answer, form)) return reload();
  setBusy(form, false);
  const result = find(form, ".result");
  show(result, outcome);
  if (outcome.status === 409) result.append(button("Open the page afresh", reload));
  result.scrollIntoView({ block: "nearest" });
}

function reload() {
  history.scrollRestoration = "manual";
  location.replace(location.pathname + location.search);
}

/**
 * @param {HTMLFormElement} form
 * @param {Accepted} answer
 * @param {string} then
 * @param {string} [quiet]
 */
async function moveOn(form, answer, then, quiet) {
  forgetTyped(form);
  /** @type {Promise<unknown>[]} */
  const chores = [];
  emit(form, "sent", { answer, chores });
  await Promise.all(chores);
  flashAnswer(answer, quiet);
  if (then === "reload") reload();
  else location.assign(then.replace(/{(\w+)}/g, (_, name) => segment(String(answer[name]))));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.api || event.defaultPrevented) return;
  event.preventDefault();
  send(form, event.submitter);
});

// A page that the browser kept for its Back button shows a game that may have moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());
