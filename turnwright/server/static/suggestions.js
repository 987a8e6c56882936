// Buttons that put a suggested line in place of a refused one, or turn it into an action.
import { element } from "./api.js";

const BULLET = /^\s*(?:(?:[-*+•]|\[\*\]|\d+[.)])\s*)*/;

const occursOnce = (part, text) => part !== "" && text.split(part).length === 2;

// The words in which two lines differ, with one that they share if the first has none of its own.
function difference(before, after) {
  const [old, wanted] = [before.split(" "), after.split(" ")];
  const dropShared = (end, drop) => {
    while (old.length > 1 && wanted.length > 1 && old.at(end) === wanted.at(end)) [old, wanted].forEach(drop);
  };
  dropShared(0, (words) => words.shift());
  dropShared(-1, (words) => words.pop());
  return [old.join(" "), wanted.join(" ")];
}

// The typed line with its order replaced, or null if its markup leaves in doubt where the order is.
function rewritten(typed, order, replacement) {
  if (occursOnce(order, typed)) {
    const bullet = typed.match(BULLET)[0];
    return typed.replace(order, () => replacement.replaceAll("\n", `\n${bullet}`));
  }
  const [old, wanted] = difference(order, replacement);
  return !replacement.includes("\n") && occursOnce(old, typed) ? typed.replace(old, () => wanted) : null;
}

// For a line's verdict on the text that was `checked`. A button does nothing once that line has been edited.
export function suggestionButtons(area, checked, verdict) {
  const index = verdict.line - 1;
  const typed = checked.split("\n")[index] ?? "";
  const button = (label, replacement, className) => {
    const line = rewritten(typed, verdict.text, replacement);
    const onclick = () => {
      const lines = area.value.split("\n");
      if (lines[index] !== typed) return;
      lines[index] = line;
      area.value = lines.join("\n");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return line === null ? [] : [element("button", { type: "button", className, onclick }, label)];
  };
  const buttons = (verdict.suggestions ?? []).flatMap((line) => button(line, line, "line"));
  if (verdict.as_action) buttons.push(...button("Make it an action", verdict.as_action, ""));
  return buttons.length ? [element("div", { className: "suggestions" }, ...buttons)] : [];
}
