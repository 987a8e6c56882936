// What a page has to say of the act that led to it.
import { element, unfold, warning } from "./api.js";
import { offerCopies } from "./copy.js";
import { Stored } from "./storage.js";
import { formWithId, idOf } from "./typed.js";

const stored = new Stored(sessionStorage, "flash");

// `quiet` is the form's data-quiet. Problems and warnings are told whatever it says.
function toldOf(answer, quiet) {
  const whole = element("div", { innerHTML: answer.text ?? "" }).firstElementChild;
  const part = quiet === undefined ? whole : quiet && whole?.lastElementChild;
  const told = element("div", {}, part || "");
  const isUntold = ({ message }) => !told.textContent.toLowerCase().includes(message.toLowerCase());
  told.append(...[...answer.problems, ...answer.warnings].filter(isUntold).map(warning));
  return told.innerHTML;
}

export function flashAnswer(answer, quiet) {
  stored.set("next", { html: toldOf(answer, quiet) });
}

// It is shown in the form that was refused, if the next page still has it. So are the posts that it would have replaced.
export function flashRefusal({ problems, posts = [] }, form) {
  const now = form.dataset.check ? [] : posts.map((post) => element("pre", {}, post)); // an editor lists them itself
  const closing = element("p", {}, `This page is up to date again.${now.length ? " This is what was sent:" : ""}`);
  const html = element("div", {}, ...problems.map(warning), closing, ...now).innerHTML;
  return stored.set("next", { html, refused: idOf(form) });
}

const { html, refused } = stored.take("next") ?? {};
if (html) {
  const flash = document.getElementById("flash");
  const place = formWithId(refused)?.querySelector(".result") ?? flash;
  Object.assign(place, { innerHTML: html, tabIndex: -1 });
  flash.hidden = !flash.textContent.trim();
  flash.classList.toggle("refused", Boolean(refused));
  offerCopies(place);
  unfold(place);
  unfold(formWithId(refused)?.querySelector(".sent"));
  place.focus();
}
