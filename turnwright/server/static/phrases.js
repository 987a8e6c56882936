// A button for each kind of order, which asks for its blanks and adds the line to the editor.
import { capital, element, warning } from "./api.js";
import "./editor.js"; // which first puts any draft in the editor
import { addLine, collectLine } from "./lines.js";

const SHOWN_AT_FIRST = 8;
let lists = 0;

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
  const list = element("datalist", { id: `choices-${++lists}` }, ...choices.map((value) => element("option", { value })));
  if (choices.length) input.setAttribute("list", list.id);
  const label = capital(name.replaceAll("_", " ")) + (optional ? " (optional)" : "");
  return element("label", { className: kind === "text" ? "wide" : "" }, label, input, list);
}

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

// `write` is given the order, and gives the problems that kept it from being added.
function phraseFields(phrase, write) {
  const fields = element("div", { className: "fields" }, ...phrase.blanks.map(blankField));
  const inputs = [...fields.querySelectorAll("input")];
  const faults = element("div", { role: "alert" });
  let isWriting = false;
  const add = async () => {
    const empty = inputs.find((input) => input.dataset.needed && !input.value.trim());
    if (empty || isWriting) return empty?.focus();
    isWriting = true;
    const values = Object.fromEntries(inputs.map((input) => [input.dataset.blank, valueOf(input)]));
    faults.replaceChildren(...(await write({ usage: phrase.usage, fields: values })).map(warning));
    isWriting = false;
  };
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
    event.preventDefault(); // it would send the orders
    add();
  });
  fields.append(element("button", { type: "button", onclick: add }, "Add the line"));
  return element("fieldset", {}, element("legend", {}, phrase.usage), fields, faults);
}

for (const place of document.querySelectorAll("[data-phrases]")) {
  const form = place.closest("form");
  const address = form.dataset.check.replace(/check$/, "lines");
  const [verbs, blanks] = [place.querySelector(".verbs"), place.querySelector(".blanks")];
  const phrases = JSON.parse(place.dataset.phrases);
  const close = () => {
    blanks.replaceChildren();
    for (const button of verbs.querySelectorAll("[aria-expanded]")) button.ariaExpanded = "false";
  };
  const buttons = [...new Set(phrases.map((phrase) => phrase.verb))].map((verb, index) => {
    const button = element("button", { type: "button", ariaExpanded: "false", hidden: index >= SHOWN_AT_FIRST }, verb);
    const write = async (order) => {
      const { ok, answer } = await addLine(form, address, order);
      if (ok) {
        close();
        button.focus();
      }
      return answer.problems;
    };
    button.onclick = () => {
      const wasOpen = button.ariaExpanded === "true";
      close();
      if (wasOpen) return;
      button.ariaExpanded = "true";
      blanks.append(...phrases.filter((phrase) => phrase.verb === verb).map((phrase) => phraseFields(phrase, write)));
      blanks.querySelector("input, button").focus();
    };
    return button;
  });
  verbs.append(...buttons);
  collectLine(form, blanks);
  if (buttons.length > SHOWN_AT_FIRST) {
    const more = element("button", { type: "button" }, "more…");
    more.onclick = () => {
      for (const button of buttons) button.hidden = false;
      buttons[SHOWN_AT_FIRST].focus();
      more.remove();
    };
    verbs.append(more);
  }
}
