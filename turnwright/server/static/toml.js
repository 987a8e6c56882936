// Writes what a form holds as TOML that a person would be glad to edit.
/** @import { Value } from "./table.js" */
import { Table } from "./table.js";

/** @typedef {{ text: string, path: string[], node?: HTMLElement }} Line */

/**
 * No two values share a line, so that a fault's line gives its field.
 * @param {Table} table
 * @param {string[]} heading
 * @param {HTMLElement} [holder]
 * @returns {Line[]}
 */
export function linesOf(table, heading = [], holder) {
  /** @type {[Line[], Line[]]} */
  const [own, below] = [[], []];
  /** @type {(table: Table, keys: string[], parent?: HTMLElement) => void} */
  const put = ({ entries }, keys, parent) => {
    for (const [key, value, node = parent] of entries) {
      const path = [...heading, ...keys, key];
      const isTable = value instanceof Table;
      if (isTable && (value.headed || !heading.length)) below.push(...linesOf(value, path, node));
      else if (isTable && value.entries.length) put(value, [...keys, key], node);
      else
        own.push(
          ...assignment(dotted([...keys, key]), value).map((line) => ({
            ...line,
            path,
            node: line.node ?? node,
          })),
        );
    }
  };
  put(table, [], holder);
  const isImplied = !heading.length || (below.length && !own.length && !table.headed);
  const head = isImplied
    ? []
    : ["", `[${dotted(heading)}]`].map((text) => ({ text, path: heading, node: holder }));
  return [...head, ...own, ...below];
}

/** @type {(key: string, value: Value) => Omit<Line, "path">[]} */
const assignment = (key, value) => {
  if (Array.isArray(value) && value.some((item) => item instanceof Table)) {
    const items = value.map((item) => ({
      text: `    ${inline(item)},`,
      node: item instanceof Table ? item.node : undefined,
    }));
    return [{ text: `${key} = [` }, ...items, { text: "]" }];
  }
  if (typeof value !== "string" || !value.includes("\n")) return [{ text: `${key} = ${inline(value)}` }];
  const escaped = value.split("\n").map((line) => inline(line).slice(1, -1));
  return `${key} = """\n${escaped.join("\n")}"""`.split("\n").map((text) => ({ text }));
};

/** @param {string[]} path */
const dotted = (path) => path.map((key) => (/^[\w-]+$/.test(key) ? key : inline(key))).join(".");

/** @type {(value: Value) => string} */
const inline = (value) => {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!(value instanceof Table)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const entries = value.entries.map(([key, each]) => `${dotted([key])} = ${inline(each)}`);
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
};
