// Draws the fields that hold one value, or one list of words.
/** @import * as types from "./field_types.js" */
/** @import { Option, Part, When } from "./field_types.js" */
import { capital } from "../lib/answers.js";
import { element, find, isCheckbox } from "../lib/dom.js";
import { on } from "../lib/events.js";

const LONG_LIST = 12;
let ids = 0;

/** @param {string} text */
const plain = (text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");

/** @type {(one: string, other: string) => boolean} */
export const alike = (one, other) => plain(one) === plain(other);

/** @type {<T>(list: T[]) => T[] | undefined} */
export const unlessEmpty = (list) => (list.length ? list : undefined);

/**
 * Hides a part while its condition does not hold, unless it has something in it.
 * @template T
 * @param {{ when?: When }} field
 * @param {Part<T>} part
 */
export function conditional({ when }, part) {
  if (!when) return part;
  const [key, wanted] = when;
  part.node.classList.add("settles");
  on(part.node, "settle", (values) => {
    const held = part.read();
    part.node.hidden = values.get(key) !== wanted && (held === undefined || held === false);
  });
  return part;
}

/**
 * Reads what is typed with `parse`. Until it is changed, it gives the file's own value.
 * @template T
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {T | undefined} value
 * @param {(typed: string) => T | undefined} parse
 */
function reading(input, value, parse) {
  const shown = input.value;
  return () => (input.value === shown ? value : parse(input.value.trim()));
}

/** @param {string} typed */
const asText = (typed) => typed || undefined;

/**
 * Anything but a plain number stays text, for the server to read or refuse.
 * @param {string} typed
 */
const asNumber = (typed) =>
  /^-?[\d.]+$/.test(typed) && String(Number(typed)) === typed ? Number(typed) : asText(typed);

/**
 * The items between commas. One in quotation marks may hold commas.
 * @param {string} typed
 */
function asWords(typed) {
  const items = [...typed.matchAll(/\s*"([^"]*)"\s*(?=,|$)|([^,]+)/g)].map(
    ([, quoted, bare]) => quoted ?? bare.trim(),
  );
  return unlessEmpty(items.filter(Boolean));
}

/**
 * @param {types.Field} field
 * @param {HTMLElement[]} children
 */
export function section(field, ...children) {
  const hint = field.hint ? element("small", {}, field.hint) : "";
  const legend = field.label ? element("legend", {}, field.label) : "";
  return element(
    field.label ? "fieldset" : "div",
    { className: `part ${field.type}` },
    legend,
    hint,
    ...children,
  );
}

/**
 * @param {HTMLElement} input
 * @param {string} text
 */
function described(input, text) {
  const hint = element("small", { id: `hint-${++ids}` }, text);
  input.setAttribute("aria-describedby", hint.id);
  return hint;
}

/**
 * @param {{ label: string, hint?: string }} field
 * @param {HTMLElement} input
 */
function labelled({ label, hint }, input, className = "") {
  const name = isCheckbox(input)
    ? element("label", { className: "tick" }, input, label)
    : element("label", {}, label, input);
  return element("div", { className: `entry ${className}` }, name, hint ? described(input, hint) : "");
}

/**
 * @param {types.TextTraits & { label: string, hint?: string }} field
 * @param {string | number} [value]
 * @returns {Part<string | number>}
 */
export function text(field, value) {
  const { style = "words", example = "" } = field;
  const shown = { value: String(value ?? ""), placeholder: example };
  const input =
    style === "words"
      ? element("input", shown)
      : element("textarea", { ...shown, rows: style === "formula" ? 1 : 3 });
  const node = labelled(field, input, style);
  if (style === "code" || style === "formula") {
    input.spellcheck = false;
    input.autocapitalize = "off";
  }
  if (field.suggestions || field.suggested_by) {
    const list = node.appendChild(element("datalist", { id: `list-${++ids}` }));
    input.setAttribute("list", list.id);
    input.dataset.suggests = JSON.stringify([field.suggestions ?? [], field.suggested_by ?? []]);
  }
  return { node, read: reading(input, value, style === "formula" ? asNumber : asText) };
}

/**
 * @param {types.WordsField} field
 * @param {string[]} [values]
 * @returns {Part<string[]>}
 */
export function words(field, values) {
  const value = (values ?? []).map((each) => (each.includes(",") ? `"${each}"` : each)).join(", ");
  const input = element("input", {
    value,
    placeholder: field.example ?? "",
    spellcheck: false,
    autocapitalize: "off",
  });
  const node = labelled({ ...field, hint: `${field.hint ?? ""} Put commas between them.` }, input, "wide");
  return { node, read: reading(input, values, asWords) };
}

/**
 * A browser's own field for numbers would drop the comma of 2,5, and give 1921-22 as empty.
 * @param {types.NumberField} field
 * @param {string | number} [value]
 * @returns {Part<string | number>}
 */
export function number(field, value) {
  const inputMode = field.signed ? "text" : "decimal";
  const input = element("input", { value: String(value ?? ""), placeholder: field.usual ?? "0", inputMode });
  return { node: labelled(field, input, "figure"), read: reading(input, value, asNumber) };
}

/**
 * @param {types.FlagField} field
 * @returns {Part<boolean>}
 */
export function flag({ usual = false, ...field }, checked = usual) {
  const input = element("input", { type: "checkbox", checked });
  return {
    node: labelled(field, input, "flag"),
    read: () => (input.checked === usual ? undefined : input.checked),
  };
}

/**
 * @param {types.ChoiceField} field
 * @returns {Part<string>}
 */
export function choice({ usual = "", ...field }, value = usual || field.options[0].value) {
  const known = field.options.find((option) => alike(option.value, value));
  const options = known ? field.options : [...field.options, { value }];
  const items = options.map(({ value, label }) =>
    element("option", { value }, label ?? (capital(value) || "None")),
  );
  const select = element("select", {}, ...items);
  select.value = known?.value ?? value;
  const node = labelled({ ...field, hint: field.hint ?? " " }, select);
  const explain = () => {
    find(node, "small").textContent = options[select.selectedIndex].text ?? field.hint ?? "";
  };
  select.addEventListener("input", explain);
  explain();
  return { node, read: () => (select.value === usual ? undefined : select.value) };
}

/**
 * @param {types.PicksField} field
 * @param {string[]} values
 * @returns {Part<string[]>}
 */
export function picks(field, values = []) {
  const left = [...values];
  const known = field.options.map((option) => {
    const index = left.findIndex((value) => alike(option.asks ? value.split("(")[0] : value, option.value));
    return pick(option, index < 0 ? undefined : left.splice(index, 1)[0]);
  });
  const parts = [...known, ...left.map((value) => pick({ value }, value))];
  const read = () => parts.flatMap((part) => part.read() || []);
  const className = field.options.some((option) => option.text) ? "" : "terse";
  /** @type {HTMLElement} */
  let list = element("div", { className }, ...parts.map((part) => part.node));
  if (parts.length > LONG_LIST) {
    const summary = element("summary");
    list = element("details", { className: "settles" }, summary, list);
    on(list, "settle", () =>
      summary.replaceChildren(read().join(", ") || `Choose ${field.label.toLowerCase()}`),
    );
  }
  return { node: section(field, list), read: () => unlessEmpty(read()) };
}

/**
 * @param {Option} option
 * @param {string} [value] as the file has it, if it is picked
 * @returns {Part<string>}
 */
function pick(option, value) {
  const box = element("input", { type: "checkbox", checked: value !== undefined });
  const price = element("span", { className: "price" }, option.price ?? "");
  const label = element(
    "label",
    { className: "tick" },
    box,
    element("span", {}, capital(option.value)),
    price,
  );
  const node = element("div", { className: "pick" }, label);
  if (option.text) node.append(described(box, option.text));
  const answer = option.asks ? text({ label: option.asks }, value?.match(/\((.*)\)/)?.[1]) : undefined;
  if (answer) node.append(answer.node);
  const picked = () => (answer?.read() ? `${option.value} (${answer.read()})` : option.value);
  return conditional(option, { node, read: () => (box.checked ? picked() : undefined) });
}
