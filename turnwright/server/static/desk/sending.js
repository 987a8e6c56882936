// Sends the desk's forms. Each names its route in data-route, and may have data-confirm and data-then as in forms.js.
/** @import { Outcome, Problem } from "../lib/api.js" */
import { capital } from "../lib/answers.js";
import { byId, data, element, find, findAll } from "../lib/dom.js";
import { fieldsOf } from "../lib/form_values.js";
import { callOnce, setBusy } from "../site/forms.js";
import { cardOn, forget, subjectOf } from "./cards.js";
import { redraw } from "./drawing.js";

/**
 * @typedef {object} Sending
 * @property {object} [body] if not the form's fields
 * @property {HTMLFormElement[]} [cards] other cards that go with it
 * @property {string} [next] the desk's address afterwards
 * @property {string} [toldIn] the id of the step that shows the answer, if not the form's own. "" shows none.
 */

const NOT_REDRAWN = "It was done, but this page could not be brought up to date. Load it again.";

export const isSending = () => document.querySelector("#desk form[aria-busy]") !== null;

/** @param {Problem} problem */
export function placed({ file, line, message }) {
  const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
  return element("p", { className: "warning" }, capital(place ? `${place}: ${message}` : message));
}

/**
 * @param {string} step
 * @param {Outcome} outcome
 */
function tell(step, { ok, answer }) {
  const place = document.getElementById(`${step}-told`) ?? byId("desk-told");
  place.innerHTML = ok ? (answer.text ?? "") : "";
  const untold = [...answer.problems, ...answer.warnings].filter(
    ({ message }) => !place.textContent.includes(message),
  );
  place.append(...untold.map(placed));
  place.classList.toggle("refused", !ok);
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "nearest" });
}

/**
 * Gives whether it was carried out.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [pressed]
 * @param {Sending} [sending]
 */
export async function send(form, pressed, sending = {}) {
  const step = form.closest(".step")?.id ?? "desk";
  const { body = fieldsOf(form, pressed), cards = [], next, toldIn = step } = sending;
  const { confirm: question, then } = form.dataset;
  if (isSending() || (question && !confirm(question))) return false;
  const route = data(form, "route");
  const sent = [form, ...cards];
  for (const each of sent) setBusy(each, true);
  const outcome = await callOnce(form.dataset.card ? subjectOf(form) : route, "POST", route, body);
  const isStale = outcome.status === 409;
  if (outcome.ok) await Promise.all(sent.filter((each) => each.dataset.card).map(forget));
  if (outcome.ok && then) {
    location.assign(then);
    return true;
  }
  const isDrawn = (outcome.ok || isStale) && (await redraw(outcome.ok ? next : undefined));
  for (const each of findAll(document, ".told")) each.replaceChildren();
  if (outcome.ok && !isDrawn) {
    find(form, ".result").replaceChildren(placed({ message: NOT_REDRAWN }));
    return true;
  }
  for (const each of sent) setBusy(each, false);
  const card = form.isConnected ? form : form.dataset.card && cardOn(subjectOf(form));
  if (!outcome.ok && card) {
    find(card, ".result").replaceChildren(...outcome.answer.problems.map(placed));
    find(card, ".result").scrollIntoView({ block: "nearest" });
  } else if (toldIn || !outcome.ok) {
    tell(toldIn || step, outcome);
  }
  return outcome.ok;
}

/**
 * The desk's address when it shows a turn that has run.
 * @param {string} turn
 */
export const resultsOf = (turn) => `${location.pathname}?${new URLSearchParams({ of: turn })}`;
