// Buttons that put a suggested line in place of a refused one, or turn it into an action.
import { button, element } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";

/**
 * What the server made of one line of orders.
 * @typedef {{ line: number, text: string, message: string, suggestions?: string[], as_action?: string | null }} Verdict
 */

const BULLET = /^\s*(?:(?:[-*+•]|\[\*\]|\d+[.)])\s*)*/;

/** @type {(part: string, text: string) => boolean} */
const occursOnce = (part, text) => part !== "" && text.split(part).length === 2;

/**
 * The words in which two lines differ, with one that they share if the first has none of its own.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const [old, wanted] = [before.split(" "), after.split(" ")];
  for (const end of [0, -1]) {
    while (old.length > 1 && wanted.length > 1 && old.at(end) === wanted.at(end)) {
      old.splice(end, 1);
      wanted.splice(end, 1);
    }
  }
  return [old.join(" "), wanted.join(" ")];
}

/**
 * The typed line with its order replaced, or null if its markup leaves in doubt where the order is.
 * @param {string} typed
 * @param {string} order
 * @param {string} replacement
 */
function rewritten(typed, order, replacement) {
  if (occursOnce(order, typed)) {
    const bullet = typed.match(BULLET)?.[0] ?? "";
    return typed.replace(order, () => replacement.replaceAll("\n", `\n${bullet}`));
  }
  const [old, wanted] = difference(order, replacement);
  return !replacement.includes("\n") && occursOnce(old, typed) ? typed.replace(old, () => wanted) : null;
}

/**
 * A button does nothing once its line has been edited.
 * @param {HTMLTextAreaElement} area
 * @param {string} checked the text that the verdict is on
 * @param {Verdict} verdict
 */
export function suggestionButtons(area, checked, verdict) {
  const index = verdict.line - 1;
  const typed = checked.split("\n")[index] ?? "";
  /** @type {(label: string, replacement: string, className: string) => HTMLElement[]} */
  const offer = (label, replacement, className) => {
    const line = rewritten(typed, verdict.text, replacement);
    if (line === null) return [];
    const replace = () => {
      const lines = area.value.split("\n");
      if (lines[index] !== typed) return;
      lines[index] = line;
      area.value = lines.join("\n");
      emitInput(area);
    };
    return [button(label, replace, { className })];
  };
  const buttons = (verdict.suggestions ?? []).flatMap((line) => offer(line, line, "line"));
  if (verdict.as_action) buttons.push(...offer("Make it an action", verdict.as_action, ""));
  return buttons.length ? [element("div", { className: "suggestions" }, ...buttons)] : [];
}
