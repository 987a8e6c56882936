// What a page has to say of the act that led to it.
/** @import { Answer } from "../lib/api.js" */
import { warning } from "../lib/answers.js";
import { offerCopies } from "../lib/copy.js";
import { byId, element, unfold } from "../lib/dom.js";
import { Stored } from "../lib/storage.js";
import { formWithId, idOf } from "./typed.js";

/** @typedef {{ html: string, refused?: string }} Flash `refused` is the id of a form. */

/** @type {Stored<Flash>} */
const stored = new Stored(sessionStorage, "flash");

/**
 * @param {Answer} answer
 * @param {string} [quiet] the form's data-quiet. Problems and warnings are told whatever it says.
 */
export function flashAnswer(answer, quiet) {
  const whole = element("div", { innerHTML: answer.text ?? "" }).firstElementChild;
  const part = quiet === undefined ? whole : quiet && whole?.lastElementChild;
  const told = element("div", {}, part || "");
  const said = told.textContent.toLowerCase();
  const untold = [...answer.problems, ...answer.warnings].filter(
    ({ message }) => !said.includes(message.toLowerCase()),
  );
  told.append(...untold.map(warning));
  stored.set("next", { html: told.innerHTML });
}

/**
 * A refusal is shown in its form, if the next page still has it. So are the posts that it would have replaced.
 * Gives false if the browser's storage is full.
 * @param {Answer & { posts?: string[] }} answer
 * @param {HTMLFormElement} form
 */
export function flashRefusal({ problems, posts = [] }, form) {
  const now = form.dataset.check ? [] : posts.map((post) => element("pre", {}, post)); // an editor lists them itself
  const closing = element(
    "p",
    {},
    `This page is up to date again.${now.length ? " This is what was sent:" : ""}`,
  );
  const html = element("div", {}, ...problems.map(warning), closing, ...now).innerHTML;
  return stored.set("next", { html, refused: idOf(form) });
}

/** @param {Flash} flash */
function display({ html, refused }) {
  const banner = byId("flash");
  const form = formWithId(refused);
  const result = form?.querySelector(".result");
  const place = result instanceof HTMLElement ? result : banner;
  place.innerHTML = html;
  place.tabIndex = -1;
  banner.hidden = !banner.textContent.trim();
  banner.classList.toggle("refused", Boolean(refused));
  offerCopies(place);
  unfold(place);
  unfold(form?.querySelector(".sent"));
  place.focus();
}

const waiting = stored.take("next");
if (waiting?.html) display(waiting);
