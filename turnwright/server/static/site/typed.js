// What is typed in a form is kept in the tab until that form is sent, and put back when the page is loaded again.
// If its form is gone, or the page fills its field with something else by then, it is shown beside and not put back.
// This serves the named fields of forms with data-api or data-kept, except within data-unkept.
/** @import { Control } from "../lib/dom.js" */
import { copyButton } from "../lib/copy.js";
import { button, byId, element, findAll, isCheckbox, isControl, unfold } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { filledValueOf, isEdited, valueIn } from "../lib/form_values.js";
import { Stored } from "../lib/storage.js";

/**
 * @typedef {object} Entry What was typed in one field.
 * @property {string} form Its form's id.
 * @property {string} name
 * @property {string | boolean} value
 * @property {string | boolean} filled What the page had put in the field.
 * @property {boolean} isText
 * @property {string} about A title, for when its form is gone.
 * @property {boolean} [isAside] It is shown beside its field, and never put back unasked.
 */

// These say when a form was drawn, not what it is about.
const MOMENT_FIELDS = ["turn", "line", "version", "was", "replaces"];

/** @type {Stored<Entry>} */
const typed = new Stored(sessionStorage, `typed ${location.pathname}`);
/** @type {Map<HTMLFormElement, string>} */
const ids = new Map();
/** @type {Set<Control>} Fields whose text did not fit in the storage. */
const unstored = new Set();

// A form has the same id on every load, whatever other forms have come or gone: its route and its hidden fields.
for (const form of findAll(document, "form[data-api], form[data-kept]", HTMLFormElement)) {
  const about = findAll(form, "[type=hidden]", HTMLInputElement).filter(
    ({ name }) => !MOMENT_FIELDS.includes(name),
  );
  let id = JSON.stringify([form.dataset.api ?? form.dataset.kept, ...about.map(({ value }) => value)]);
  while ([...ids.values()].includes(id)) id += "+";
  ids.set(form, id);
  form.setAttribute("autocomplete", "off"); // or the Back button would refill the forms by their position
}

/**
 * Gives "" for a form that is not served.
 * @param {HTMLFormElement} form
 */
export const idOf = (form) => ids.get(form) ?? "";

/** @param {string} [id] */
export const formWithId = (id) => [...ids.keys()].find((form) => ids.get(form) === id);

export const isAllKept = () => unstored.size === 0;

/**
 * @param {HTMLFormElement} form
 * @param {string} [name] of one field, if not all
 */
export function forgetTyped(form, name) {
  if (name) return typed.delete(`${idOf(form)} ${name}`);
  for (const [key, entry] of typed.entries()) if (entry.form === idOf(form)) typed.delete(key);
}

/** @param {Control} field */
function keep(field) {
  const { form, name } = field;
  if (!form || !ids.has(form) || !name || field.closest("[data-unkept]")) return;
  const key = `${idOf(form)} ${name}`;
  unstored.delete(field);
  if (!isEdited(field)) return typed.delete(key);
  const entry = {
    form: idOf(form),
    name,
    value: valueIn(field),
    filled: filledValueOf(field),
    isText: !isCheckbox(field) && !(field instanceof HTMLSelectElement),
    about: form.dataset.about ?? form.closest(".card")?.querySelector("h2, summary")?.textContent ?? "",
  };
  if (!typed.set(key, entry)) unstored.add(field);
}

/**
 * The entry moves to a key of its own, so that typing in the field again does not replace it.
 * @param {string} key
 * @param {Entry} entry
 * @param {Control} [field]
 */
function showAside(key, entry, field) {
  const asideKey = entry.isAside ? key : `${key} ${Date.now()}`;
  if (typed.set(asideKey, { ...entry, isAside: true }) && asideKey !== key) typed.delete(key);
  const text = String(entry.value);
  const aside = element("section", { className: "unsent" });
  const discard = () => {
    typed.delete(asideKey);
    aside.remove();
  };
  /** @type {(why: string, choice: HTMLElement) => void} */
  const fill = (why, choice) => {
    const choices = element("p", { className: "row" }, choice, button("Discard it", discard));
    aside.append(element("p", {}, why), element("pre", {}, text), choices);
  };
  if (field) {
    const use = () => {
      if (isEdited(field) && !confirm("Replace what you have typed there since?")) return;
      field.value = text;
      emitInput(field);
      field.focus();
      discard();
    };
    fill("This has changed since you edited it. Your version was not sent:", button("Use mine instead", use));
    (field.closest(".fields") ?? field.closest("label") ?? field).after(aside);
  } else {
    if (entry.about) aside.append(element("h2", {}, entry.about));
    fill("You typed this, and it was not sent:", copyButton(text));
    byId("flash").after(aside);
  }
  unfold(aside);
}

/**
 * @param {string} key
 * @param {Entry} entry
 */
function restore(key, entry) {
  const found = formWithId(entry.form)?.elements.namedItem(entry.name);
  const field = isControl(found) ? found : undefined;
  const isOffered =
    !(field instanceof HTMLSelectElement) || [...field.options].some(({ value }) => value === entry.value);
  if (field && isOffered && !entry.isAside && filledValueOf(field) === entry.filled) {
    if (isCheckbox(field)) field.checked = Boolean(entry.value);
    else field.value = String(entry.value);
    unfold(field);
  } else if (entry.isText && String(entry.value).trim() && entry.value !== field?.value) {
    showAside(key, entry, field);
  } else {
    typed.delete(key);
  }
}

for (const [key, entry] of typed.entries()) restore(key, entry);
document.addEventListener("input", ({ target }) => isControl(target) && keep(target));
addEventListener("beforeunload", (event) => isAllKept() || event.preventDefault());
