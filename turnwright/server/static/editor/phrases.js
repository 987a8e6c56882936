// A button for each kind of order, which asks for its blanks and adds the line to the editor.
/** @import { Problem } from "../lib/api.js" */
/** @import { Drafting } from "./drafting.js" */
import { capital, warning } from "../lib/answers.js";
import { button, data, element, find, findAll } from "../lib/dom.js";
import { valueIn } from "../lib/form_values.js";
import { drafting } from "./editor.js";
import { addLine, collectLine } from "./lines.js";

/** @typedef {{ name: string, kind: string, choices: string[], optional: boolean }} Blank */
/** @typedef {{ verb: string, usage: string, blanks: Blank[] }} Phrase */

const SHOWN_AT_FIRST = 8;
let lists = 0;

/** @param {Blank} blank */
function blankField({ name, kind, choices, optional }) {
  if (kind === "flag") {
    const box = element("input", { type: "checkbox" });
    box.dataset.blank = name;
    return element("label", { className: "tick" }, box, capital(name));
  }
  const input = element("input", { autocapitalize: "off", autocomplete: "off" });
  input.dataset.blank = name;
  input.dataset.needed = optional ? "" : "yes";
  if (kind === "number") input.inputMode = "decimal";
  const list = element(
    "datalist",
    { id: `choices-${++lists}` },
    ...choices.map((value) => element("option", { value })),
  );
  if (choices.length) input.setAttribute("list", list.id);
  const label = capital(name.replaceAll("_", " ")) + (optional ? " (optional)" : "");
  return element("label", { className: kind === "text" ? "wide" : "" }, label, input, list);
}

/**
 * @param {Phrase} phrase
 * @param {(order: object) => Promise<Problem[]>} write gives the problems that kept the order from being added
 */
function phraseFields(phrase, write) {
  const fields = element("div", { className: "fields" }, ...phrase.blanks.map(blankField));
  const inputs = [...fields.querySelectorAll("input")];
  const faults = element("div", { role: "alert" });
  let isWriting = false;
  const add = async () => {
    const empty = inputs.find((input) => input.dataset.needed && !input.value.trim());
    if (empty || isWriting) return empty?.focus();
    isWriting = true;
    const values = Object.fromEntries(inputs.map((input) => [data(input, "blank"), valueIn(input)]));
    faults.replaceChildren(...(await write({ usage: phrase.usage, fields: values })).map(warning));
    isWriting = false;
  };
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault(); // it would send the orders
    add();
  });
  fields.append(button("Add the line", add));
  return element("fieldset", {}, element("legend", {}, phrase.usage), fields, faults);
}

/** @param {HTMLButtonElement[]} buttons */
function moreButton(buttons) {
  const more = button("more…", () => {
    for (const each of buttons) each.hidden = false;
    buttons[SHOWN_AT_FIRST].focus();
    more.remove();
  });
  return more;
}

/**
 * @param {Drafting} editor
 * @param {HTMLElement} place
 */
function offerPhrases(editor, place) {
  const address = data(editor.form, "check").replace(/check$/, "lines");
  const [verbs, blanks] = [find(place, ".verbs"), find(place, ".blanks")];
  /** @type {Phrase[]} */
  const phrases = JSON.parse(data(place, "phrases"));
  const close = () => {
    blanks.replaceChildren();
    for (const each of verbs.querySelectorAll("[aria-expanded]")) each.ariaExpanded = "false";
  };
  const buttons = [...new Set(phrases.map((phrase) => phrase.verb))].map((verb, index) => {
    /** @param {object} order */
    const write = async (order) => {
      const { ok, answer } = await addLine(editor, address, order);
      if (ok) {
        close();
        opener.focus();
      }
      return answer.problems;
    };
    const toggle = () => {
      const wasOpen = opener.ariaExpanded === "true";
      close();
      if (wasOpen) return;
      opener.ariaExpanded = "true";
      blanks.append(
        ...phrases.filter((phrase) => phrase.verb === verb).map((phrase) => phraseFields(phrase, write)),
      );
      find(blanks, "input, button").focus();
    };
    const opener = button(verb, toggle, { ariaExpanded: "false", hidden: index >= SHOWN_AT_FIRST });
    return opener;
  });
  verbs.append(...buttons);
  if (buttons.length > SHOWN_AT_FIRST) verbs.append(moreButton(buttons));
  collectLine(editor, blanks);
}

if (drafting) {
  for (const place of findAll(drafting.form, "[data-phrases]")) offerPhrases(drafting, place);
}
