// A button for each kind of order, which asks for its blanks and writes the line.
import { capital, element } from "./api.js";
import { addLine } from "./editor.js";

const SHOWN_AT_FIRST = 8;
let lists = 0;

function blankField({ name, kind, choices, optional }) {
  const input = element("input", { autocapitalize: "off", autocomplete: "off" });
  input.dataset.blank = name;
  input.dataset.needed = optional ? "" : "yes";
  if (kind === "number") input.inputMode = "decimal";
  const list = element("datalist", { id: `choices-${++lists}` }, ...choices.map((value) => element("option", { value })));
  if (choices.length) input.setAttribute("list", list.id);
  const label = capital(name.replaceAll("_", " ")) + (optional ? " (optional)" : "");
  return element("label", { className: kind === "text" ? "wide" : "" }, label, input, list);
}

// The fullest wording that needs no blank which was left empty.
function lineFor(phrase, inputs) {
  const values = Object.fromEntries(inputs.map((input) => [input.dataset.blank, input.value.trim()]));
  const wording = phrase.wordings.find((each) => [...each.matchAll(/{(\w+)}/g)].every(([, name]) => values[name]));
  return wording?.replace(/{(\w+)}/g, (_, name) => values[name]);
}

function phraseFields(phrase, write) {
  const fields = element("div", { className: "fields" }, ...phrase.blanks.map(blankField));
  const inputs = [...fields.querySelectorAll("input")];
  const add = () => {
    const line = lineFor(phrase, inputs);
    if (line) write(line);
    else inputs.find((input) => input.dataset.needed && !input.value.trim())?.focus();
  };
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
    event.preventDefault(); // it would send the orders
    add();
  });
  fields.append(element("button", { type: "button", onclick: add }, "Add the line"));
  return element("fieldset", {}, element("legend", {}, phrase.usage), fields);
}

for (const place of document.querySelectorAll("[data-phrases]")) {
  const area = place.closest("form").elements.text;
  const [verbs, blanks] = [place.querySelector(".verbs"), place.querySelector(".blanks")];
  const phrases = JSON.parse(place.dataset.phrases);
  const close = () => {
    blanks.replaceChildren();
    for (const button of verbs.querySelectorAll("[aria-expanded]")) button.ariaExpanded = "false";
  };
  const buttons = [...new Set(phrases.map((phrase) => phrase.verb))].map((verb, index) => {
    const button = element("button", { type: "button", ariaExpanded: "false", hidden: index >= SHOWN_AT_FIRST }, verb);
    const write = (line) => {
      addLine(area, line);
      close();
      button.focus();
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
