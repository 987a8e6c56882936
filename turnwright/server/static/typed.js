// What is typed in a form is kept in the tab until that form is sent, and put back when the page is loaded again.
// If its form is gone, or the page fills its field with something else by then, it is shown beside and not put back.
// This serves the named fields of forms with data-api or data-kept, except within data-unkept.
import { element, unfold } from "./api.js";
import { copyButton } from "./copy.js";
import { Stored } from "./storage.js";

const MOMENT_FIELDS = ["turn", "line", "version", "was", "replaces"]; // they say when a form was drawn, not what it is about

const typed = new Stored(sessionStorage, `typed ${location.pathname}`);
const ids = new Map(); // of each form that is served
const unstored = new Set(); // fields whose text did not fit in the storage

// A form has the same id on every load, whatever other forms have come or gone: its route and its hidden fields.
for (const form of document.querySelectorAll("form[data-api], form[data-kept]")) {
  const about = [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => !MOMENT_FIELDS.includes(name));
  let id = JSON.stringify([form.dataset.api ?? form.dataset.kept, ...about.map(({ value }) => value)]);
  while ([...ids.values()].includes(id)) id += "+";
  ids.set(form, id);
  form.setAttribute("autocomplete", "off"); // or the Back button would refill the forms by their position
}

export const idOf = (form) => ids.get(form);
export const formWithId = (id) => [...ids.keys()].find((form) => ids.get(form) === id);
export const isAllKept = () => unstored.size === 0;

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

// What the page put in a field.
function filledValueOf(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  return field.defaultValue.replace(/\r\n?/g, "\n");
}

export const isEdited = (field) => valueOf(field) !== filledValueOf(field);

export function forgetTyped(form) {
  for (const [key, entry] of typed.entries()) if (entry.form === idOf(form)) typed.delete(key);
}

function keep(field) {
  const { form, name } = field;
  if (!ids.has(form) || !name || field.closest("[data-unkept]")) return;
  const key = `${idOf(form)} ${name}`;
  unstored.delete(field);
  if (!isEdited(field)) return typed.delete(key);
  const entry = {
    form: idOf(form),
    name,
    value: valueOf(field),
    filled: filledValueOf(field),
    isText: field.type !== "checkbox" && !field.options,
    about: form.dataset.about ?? form.closest(".card")?.querySelector("h2, summary")?.textContent ?? "",
  };
  if (!typed.set(key, entry)) unstored.add(field);
}

// It moves to a key of its own, so that typing in the field again does not replace it.
function showAside(key, entry, field) {
  const asideKey = entry.isAside ? key : `${key} ${Date.now()}`;
  if (typed.set(asideKey, { ...entry, isAside: true }) && asideKey !== key) typed.delete(key);
  const discard = () => {
    typed.delete(asideKey);
    aside.remove();
  };
  const use = () => {
    if (isEdited(field) && !confirm("Replace what you have typed there since?")) return;
    field.value = entry.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
    discard();
  };
  const why = field ? "This has changed since you edited it. Your version was not sent:" : "You typed this, and it was not sent:";
  const buttons = [
    field ? element("button", { type: "button", onclick: use }, "Use mine instead") : copyButton(entry.value),
    element("button", { type: "button", onclick: discard }, "Discard it"),
  ];
  const aside = element(
    "section",
    { className: "unsent" },
    ...(field || !entry.about ? [] : [element("h2", {}, entry.about)]),
    element("p", {}, why),
    element("pre", {}, entry.value),
    element("p", { className: "row" }, ...buttons),
  );
  (field ? (field.closest(".fields") ?? field.closest("label") ?? field) : document.getElementById("flash")).after(aside);
  unfold(aside);
}

function restore(key, entry) {
  const field = formWithId(entry.form)?.elements.namedItem(entry.name);
  const isOffered = !field?.options || [...field.options].some(({ value }) => value === entry.value);
  if (field && isOffered && !entry.isAside && filledValueOf(field) === entry.filled) {
    field[field.type === "checkbox" ? "checked" : "value"] = entry.value;
    unfold(field);
  } else if (entry.isText && entry.value.trim() && entry.value !== field?.value) showAside(key, entry, field);
  else typed.delete(key);
}

for (const [key, entry] of typed.entries()) restore(key, entry);
document.addEventListener("input", ({ target }) => keep(target));
addEventListener("beforeunload", (event) => isAllKept() || event.preventDefault());
