// What a form's fields hold, as the body of a request.
// On a field: data-json parses its value, and data-pairs reads lines of KEY = VALUE. Empty fields are left out,
// unless they have data-even-empty.
// A field within data-if-edited is sent only if it differs from what the page put in it. Hidden fields are always sent.
// An option with data-version gives the request's version, when it is the one chosen.
/** @import { Control } from "./dom.js" */
import { isCheckbox, isControl } from "./dom.js";

/** @param {Control} field */
export const valueIn = (field) => (isCheckbox(field) ? field.checked : field.value);

/**
 * What the page put in a field.
 * @param {Control} field
 */
export function filledValueOf(field) {
  if (isCheckbox(field)) return field.defaultChecked;
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue.replace(/\r\n?/g, "\n");
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options.at(0))?.value ?? "";
}

/** @param {Control} field */
export const isEdited = (field) => valueIn(field) !== filledValueOf(field);

/** @param {string} text */
function pairs(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [key, ...value] = line.split("=");
      return [key.trim(), value.join("=").trim()];
    }),
  );
}

/**
 * Gives undefined for a field that is left out.
 * @param {Control | HTMLButtonElement} field
 * @returns {unknown}
 */
function sentValueOf(field) {
  const onlyIfEdited = isControl(field) && field.type !== "hidden" && field.closest("[data-if-edited]");
  if (onlyIfEdited && !isEdited(field)) return undefined;
  if (isCheckbox(field)) return field.checked;
  const isJson = "json" in field.dataset || field.type === "number";
  const sendsEmpty = onlyIfEdited || "evenEmpty" in field.dataset;
  if (field.value === "" && (isJson || !sendsEmpty)) return undefined;
  if (isJson) return JSON.parse(field.value);
  return "pairs" in field.dataset ? pairs(field.value) : field.value;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [pressed] the button that sends it
 */
export function fieldsOf(form, pressed) {
  /** @type {Record<string, unknown>} */
  const body = {};
  for (const field of form.elements) {
    const isSent = isControl(field) || (field instanceof HTMLButtonElement && field === pressed);
    if (!isSent || !field.name) continue;
    const value = sentValueOf(field);
    if (value === undefined) continue;
    body[field.name] = value;
    const version = field instanceof HTMLSelectElement && field.selectedOptions[0]?.dataset.version;
    if (version) body.version = version;
  }
  return body;
}

/**
 * Sets one key of the JSON object that a hidden field holds.
 * @param {HTMLInputElement} field
 * @param {string} key
 * @param {string} value
 */
export function setKey(field, key, value) {
  field.value = JSON.stringify({ ...JSON.parse(field.value || "{}"), [key]: value });
}
