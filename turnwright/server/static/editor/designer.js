// The menus write a design, which is priced as it changes and can be carried to the order editor.
import { sentence, show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, control, data, find, findAll } from "../lib/dom.js";
import { emitInput, onSubmit } from "../lib/events.js";
import { takeToEditor } from "./lines.js";

const form = byId("designer", HTMLFormElement);
const name = control(form, "name", HTMLInputElement);
const design = control(form, "design", HTMLInputElement);
const menus = findAll(form, "select", HTMLSelectElement);
const verdict = find(form, ".verdict");
const forecast = find(form, ".forecast");

const price = debounce(200, async (overtaken) => {
  const outcome = await call("POST", data(form, "quote"), { design: design.value });
  if (overtaken()) return;
  show(forecast, outcome);
  const facts = [...(forecast.querySelector("dl")?.querySelectorAll("dt") ?? [])];
  verdict.classList.toggle("warning", !outcome.ok);
  verdict.textContent = outcome.ok
    ? facts.map((label) => `${label.textContent}: ${label.nextElementSibling?.textContent}`).join(" · ")
    : sentence(outcome.answer.problems[0]);
});

/**
 * A part of a design without its level, so that `+Armor` and `armor -2` are the same menu's.
 * @param {string} part
 */
const subjectOf = (part) =>
  part
    .replace(/(^|\s)[+−-]+\s*\d*|[+−-]\d+$/g, " ")
    .trim()
    .toLowerCase();

const parts = () => design.value.split(",").map((part) => part.trim());

/**
 * @param {string} part
 * @param {HTMLSelectElement} menu
 */
const belongsTo = (part, menu) =>
  [...menu.options].some(({ value }) => value !== "" && subjectOf(value) === subjectOf(part));

/**
 * A menu rewrites only its own part of the design, and leaves the rest as it was typed.
 * @param {HTMLSelectElement} menu
 */
function choose(menu) {
  const typed = parts();
  const others = typed.filter((part) => !belongsTo(part, menu));
  const own = typed.findIndex((part) => belongsTo(part, menu));
  const usual = menu === menus[0] ? 0 : others.length;
  others.splice(own < 0 ? usual : own, 0, menu.value);
  design.value = others.filter(Boolean).join(", ");
  emitInput(design);
}

/** Each menu shows what the design says. One that has no such choice shows nothing. */
function follow() {
  for (const menu of menus) {
    const part = parts().find((each) => belongsTo(each, menu)) ?? "";
    const same = ({ value = "" }) => value.toLowerCase() === part.toLowerCase();
    menu.selectedIndex = [...menu.options].findIndex(same);
  }
  price();
}

for (const menu of menus) menu.addEventListener("change", () => choose(menu));
design.addEventListener("input", follow);
onSubmit(form, () => {
  const address = data(form, "quote").replace(/quote$/, "lines/design");
  takeToEditor(data(form, "editor"), address, { name: name.value, design: design.value }, verdict, form);
});
if (design.value) follow();
else choose(menus[0]);
