// The fields that `reports/builder.py` describes, and which of a file's values each can show.
/** @import { Value } from "./table.js" */
import { Table } from "./table.js";

/** @typedef {[key: string, value: string]} When It is offered only while this key of the file has this value. */
/** @typedef {{ value: string, text?: string, price?: string, when?: When, asks?: string, label?: string }} Option */
/** @typedef {{ key: string, label: string, hint?: string, when?: When }} Common */

/**
 * @typedef {object} TextTraits
 * @property {string} [example]
 * @property {"words" | "prose" | "code" | "formula"} [style]
 * @property {string[]} [suggestions]
 * @property {string[]} [suggested_by] The keys of lists and tables in the file, whose names it may be.
 */

/** @typedef {Common & TextTraits & { type: "text" }} TextField */
/** @typedef {Common & { type: "words", example?: string }} WordsField */
/** @typedef {Common & { type: "number", usual?: string, signed?: boolean }} NumberField */
/** @typedef {Common & { type: "flag", usual?: boolean }} FlagField */
/** @typedef {Common & { type: "choice", options: Option[], usual?: string }} ChoiceField */
/** @typedef {Common & { type: "picks", options: Option[] }} PicksField */
/** @typedef {Common & { type: "group", fields: Field[] }} GroupField */
/** @typedef {Common & { type: "rows", noun: string, item: Field }} RowsField */
/** @typedef {Common & { type: "named", noun: string, names: (TextField | ChoiceField)[], value: Field }} NamedField */

/**
 * @typedef {TextField | WordsField | NumberField | FlagField | ChoiceField | PicksField
 *   | GroupField | RowsField | NamedField} Field
 */

/**
 * A field as it is drawn. `read` gives undefined for one that is empty, or as it would be anyway.
 * @template [T=Value]
 * @typedef {{ node: HTMLElement, read: () => T | undefined }} Part
 */

/** @param {unknown} value */
export const isText = (value) => typeof value === "string";

/** @param {unknown} value */
const isLine = (value) => isText(value) && !value.includes("\n");

/**
 * @param {Field} field
 * @param {Value} value
 * @returns {boolean}
 */
export function fits(field, value) {
  switch (field.type) {
    case "text":
      return (
        (field.style ? isText(value) : isLine(value)) ||
        (field.style === "formula" && typeof value === "number")
      );
    case "choice":
      return isText(value);
    case "number":
      return typeof value === "number" || isLine(value);
    case "flag":
      return typeof value === "boolean";
    case "words":
      return Array.isArray(value) && value.every(isLine);
    case "picks":
      return Array.isArray(value) && value.every(isText);
    case "rows":
      return Array.isArray(value) && value.every((item) => fits(field.item, item));
    case "named":
      if (!(value instanceof Table)) return false;
      if (field.names.length === 1) return true;
      return (
        value.entries.length <= field.names.length &&
        value.entries.every(([, held]) => fits(field.value, held))
      );
    case "group":
      return value instanceof Table;
  }
}
