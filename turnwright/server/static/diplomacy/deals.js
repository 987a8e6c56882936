// The deals page: each button, and the form for an offer, adds a line to the orders editor.
/** @import { Outcome } from "../lib/api.js" */
/** @import { Checked } from "../editor/checking.js" */
/** @import { Written } from "../editor/lines.js" */

import { takeToEditor } from "../editor/lines.js";
import { warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, closest, control, data, element, find, findAll, isControl } from "../lib/dom.js";
import { onSubmit } from "../lib/events.js";

const orders = data(byId("deals"), "orders");
const lines = data(byId("deals"), "lines");

/**
 * @param {HTMLFormElement} form
 * @param {"gives" | "gets"} side
 */
function payments(form, side) {
  const rows = findAll(form, `[name=${side}] .fields`).map((row) => {
    const parts = findAll(row, "[data-part]").filter(isControl);
    return Object.fromEntries(parts.map((each) => [data(each, "part"), each.value.trim()]));
  });
  return rows.filter(({ amount }) => amount);
}

/** @param {HTMLFormElement} form */
function offerIn(form) {
  return {
    partner: control(form, "partner", HTMLSelectElement).value,
    gives: payments(form, "gives"),
    gets: payments(form, "gets"),
    grants: control(form, "grants", HTMLInputElement).value,
    asks: control(form, "asks", HTMLInputElement).value,
    term: control(form, "term", HTMLInputElement).value,
    name: control(form, "title", HTMLInputElement).value,
    secret: control(form, "secret", HTMLInputElement).checked,
    clauses: control(form, "clauses", HTMLInputElement).value,
  };
}

/**
 * The line that the form would write, with its faults or else its meaning.
 * @param {HTMLFormElement} form
 */
async function previewOf(form) {
  /** @type {Outcome<Written>} */
  const written = await call("POST", `${lines}/offer`, offerIn(form));
  if (!written.ok) return written.answer.problems.map(warning);
  const { line } = written.answer;
  /** @type {Outcome<Checked>} */
  const { answer } = await call("POST", data(form, "trial"), { text: line, add: true });
  const said = answer.problems.length
    ? answer.problems.map(warning)
    : (answer.orders ?? []).map(({ message }) => element("p", {}, `It ${message}`));
  return [element("pre", {}, line), ...said];
}

/** @param {HTMLElement} side */
const spareRow = (side) => findAll(side, ".fields[hidden]").at(0);

/**
 * The page has every row from the start, so that typed.js can fill them again. Those that are in use are shown.
 * @param {HTMLElement} side
 */
function offerPayments(side) {
  const more = find(side, ".more");
  for (const row of findAll(side, ".fields[hidden]"))
    row.hidden = !find(row, "input", HTMLInputElement).value;
  more.hidden = !spareRow(side);
  more.onclick = () => {
    const row = spareRow(side);
    if (!row) return;
    row.hidden = false;
    more.hidden = !spareRow(side);
    find(row, "input").focus();
  };
}

for (const button of findAll(document, "[data-reply]")) {
  const result = find(closest(button, ".deal"), ".result");
  const { deal, reply } = button.dataset;
  button.onclick = () => takeToEditor(orders, `${lines}/answer`, { deal, reply }, result);
}

for (const form of findAll(document, "#offer", HTMLFormElement)) {
  const result = find(form, ".result");
  const check = debounce(400, async (overtaken) => {
    const preview = await previewOf(form);
    if (!overtaken()) result.replaceChildren(...preview);
  });
  form.addEventListener("input", check);
  onSubmit(form, () => takeToEditor(orders, `${lines}/offer`, offerIn(form), result, form));
  for (const side of findAll(form, "fieldset")) offerPayments(side);
}
