// A list in a form that grows, shrinks and changes its order.
/** @import { NamedField, Part, RowsField } from "./field_types.js" */
import { button, element, find } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { section } from "./inputs.js";

/**
 * One that has a `name` is not removed without a question.
 * @template T
 * @typedef {Part<T> & { name?: () => string | undefined }} Row
 */

/** @param {HTMLElement} row */
const firstInput = (row) => find(row, "input, select, textarea");

/** @type {(sign: string, label: string, onclick: () => void) => HTMLElement} */
const tool = (sign, label, onclick) => button(sign, onclick, { title: label, ariaLabel: label });

/**
 * @template T
 * @param {RowsField | NamedField} field
 * @param {T[]} values
 * @param {(value: T | undefined, tools: HTMLElement) => Row<T>} make draws a row, with a place for its buttons
 * @returns {{ node: HTMLElement, read: () => T[] }}
 */
export function growing(field, values, make) {
  /** @type {WeakMap<Element, Row<T>>} */
  const rows = new WeakMap();
  const list = element("div", { className: "lines" });
  const add = button(`Add ${field.noun}`, () => firstInput(append()).focus(), { className: "add" });

  /** @param {HTMLElement} focused */
  function changed(focused) {
    focused.focus();
    emitInput(list);
  }

  /**
   * @param {T} [value]
   * @returns {HTMLElement}
   */
  function append(value) {
    const up = tool("↑", "Move up", () => {
      row.node.previousElementSibling?.before(row.node);
      changed(row.node.previousElementSibling ? up : firstInput(row.node));
    });
    const remove = tool("×", `Remove ${field.noun}`, () => {
      const name = row.name?.();
      if (name && !confirm(`Remove ${name}, with all that is written for it?`)) return;
      row.node.remove();
      changed(add);
    });
    const row = make(value, element("span", { className: "tools" }, up, remove));
    rows.set(row.node, row);
    return list.appendChild(row.node);
  }

  for (const value of values) append(value);
  const read = () =>
    [...list.children].map((node) => rows.get(node)?.read()).filter((value) => value !== undefined);
  return { node: section(field, list, add), read };
}
