// Draws a file's fields, and those that hold others. What a file holds that no field fits is kept as it was.
/** @import * as types from "./field_types.js" */
/** @import { Field, Part } from "./field_types.js" */
/** @import { Row } from "./growing.js" */
/** @import { Entry, Value } from "./table.js" */
import { capital } from "../lib/answers.js";
import { element, find } from "../lib/dom.js";
import { fits, isText } from "./field_types.js";
import { growing } from "./growing.js";
import {
  alike,
  choice,
  conditional,
  flag,
  number,
  picks,
  section,
  text,
  unlessEmpty,
  words,
} from "./inputs.js";
import { Table } from "./table.js";

/**
 * @param {Field} field
 * @param {Value} [value] one that fits it
 * @returns {Part}
 */
function drawByType(field, value) {
  const scalar = isText(value) || typeof value === "number" ? value : undefined;
  const list = Array.isArray(value) ? value : undefined;
  const table = value instanceof Table ? value : new Table();
  switch (field.type) {
    case "text":
      return text(field, scalar);
    case "number":
      return number(field, scalar);
    case "choice":
      return choice(field, scalar?.toString());
    case "flag":
      return flag(field, typeof value === "boolean" ? value : undefined);
    case "words":
      return words(field, list?.filter(isText));
    case "picks":
      return picks(field, list?.filter(isText));
    case "rows":
      return rows(field, list ?? []);
    case "named":
      return field.names.length > 1 ? eachNamed(field, table) : named(field, table);
    case "group":
      return group(field, table);
  }
}

/** @type {(field: Field, value?: Value) => Part} */
const draw = (field, value) => conditional(field, drawByType(field, value));

/** @type {(entries: Entry[], node: HTMLElement) => Table | undefined} */
const tableOf = (entries, node) => (entries.length ? new Table(entries, node) : undefined);

/**
 * The fields of one table, with a node for each.
 * @param {Field[]} fields
 * @param {Table} table
 * @returns {{ nodes: HTMLElement[], read: () => Entry[] }}
 */
export function drawAll(fields, table) {
  const left = [...table.entries];
  /** @type {(Part & { key: string })[]} */
  const leaves = [];
  /** @type {(field: Field) => Part<unknown>} */
  const lay = (field) => {
    if (field.type === "group" && !field.key) {
      const parts = field.fields.map(lay);
      const read = () => parts.find((part) => part.read() !== undefined);
      const nodes = parts.map((part) => part.node);
      return conditional(field, { node: grid(field, nodes), read });
    }
    const index = left.findIndex(([key, value]) => alike(key, field.key) && fits(field, value));
    const leaf = { ...draw(field, index < 0 ? undefined : left.splice(index, 1)[0][1]), key: field.key };
    leaves.push(leaf);
    return leaf;
  };
  const nodes = fields.map((field) => lay(field).node);
  const read = () => {
    /** @type {Entry[]} */
    const filled = leaves.flatMap(({ key, read, node }) => {
      const value = read();
      return value === undefined ? [] : [[key, value, node]];
    });
    return [...left.filter(([key]) => !filled.some(([other]) => alike(key, other))), ...filled];
  };
  return { nodes, read };
}

/** @type {(field: Field, nodes: HTMLElement[]) => HTMLElement} */
const grid = (field, nodes) => section(field, element("div", { className: "entries" }, ...nodes));

/**
 * @param {types.GroupField} field
 * @param {Table} table
 * @returns {Part<Table>}
 */
function group(field, table) {
  const { nodes, read } = drawAll(field.fields, table);
  const node = grid(field, nodes);
  return { node, read: () => tableOf(read(), node) };
}

/**
 * @param {types.RowsField} field
 * @param {Value[]} values
 * @returns {Part<Value[]>}
 */
function rows(field, values) {
  const { node, read } = growing(field, values, (value, tools) => {
    const item = draw(field.item, value);
    return { ...item, node: element("div", { className: "line boxed" }, item.node, tools) };
  });
  return { node, read: () => unlessEmpty(read()) };
}

/**
 * A table with as many entries as the user adds.
 * @param {types.NamedField} field
 * @param {Table} table
 * @returns {Part<Table>}
 */
function named(field, table) {
  const kept = table.entries.filter(([, value]) => !fits(field.value, value));
  const shown = table.entries.filter((entry) => !kept.includes(entry));
  const blank = field.value.type === "number" ? Number(field.value.usual ?? 0) : "";
  const { node, read } = growing(field, shown, (entry, tools) =>
    field.value.type === "group"
      ? folded(field, entry, tools)
      : pair(field, field.names[0], entry, tools, blank),
  );
  return { node, read: () => tableOf([...kept, ...read()], node) };
}

/**
 * A table with one entry for each of the field's names.
 * @param {types.NamedField} field
 * @param {Table} table
 * @returns {Part<Table>}
 */
function eachNamed(field, table) {
  const own = field.names.map((name) =>
    table.entries.find(
      ([key]) => name.type === "choice" && name.options.some(({ value }) => alike(value, key)),
    ),
  );
  const strays = table.entries.filter((entry) => !own.includes(entry));
  const parts = field.names.map((name, index) => pair(field, name, own[index] ?? strays.shift()));
  const node = section(field, ...parts.map((part) => part.node));
  const read = () => parts.map((part) => part.read()).filter((entry) => entry !== undefined);
  return { node, read: () => tableOf(read(), node) };
}

/**
 * Draws an entry's key and its value. Where they have no labels, a screen reader is told what they are.
 * @param {types.NamedField} field
 * @param {types.TextField | types.ChoiceField} name
 * @param {Entry} [entry]
 */
function drawEntry(field, name, entry) {
  const [first, value] = [draw(name, entry?.[0]), draw(field.value, entry?.[1])];
  const key = { node: first.node, read: () => first.read()?.toString() };
  if (!name.label && name.type === "text") find(key.node, "input").ariaLabel = capital(name.example ?? "");
  /** @param {(title: string) => void} listener is told the entry's title now, and whenever it changes */
  const followTitle = (listener) => {
    const tell = () => listener(key.read() ?? `New ${field.noun.replace(/^an? /, "")}`);
    key.node.addEventListener("input", tell);
    tell();
  };
  return { key, value, followTitle };
}

/**
 * An entry on one line.
 * @param {types.NamedField} field
 * @param {types.TextField | types.ChoiceField} name
 * @param {Entry} [entry]
 * @param {HTMLElement} [tools]
 * @param {Value} [blank] the value of one that has only its name. Without it, such an entry is left out.
 * @returns {Row<Entry>}
 */
function pair(field, name, entry, tools, blank) {
  const { key, value, followTitle } = drawEntry(field, name, entry);
  if (!field.value.label) {
    followTitle((title) => {
      find(value.node, "input, textarea").ariaLabel = `${field.label}: ${title}`;
    });
  }
  const node = element("div", { className: "line pair" }, key.node, value.node, tools ?? "");
  /** @returns {Entry | undefined} */
  const read = () => {
    const held = value.read() ?? (key.read() ? blank : undefined);
    return held === undefined ? undefined : [key.read() ?? "", held, node];
  };
  return { node, read };
}

/**
 * An entry whose value is a table, folded under its name.
 * @param {types.NamedField} field
 * @param {Entry | undefined} entry
 * @param {HTMLElement} tools
 * @returns {Row<Entry>}
 */
function folded(field, entry, tools) {
  const { key, value, followTitle } = drawEntry(field, field.names[0], entry);
  const summary = element("summary");
  followTitle((title) => summary.replaceChildren(title));
  const line = element("div", { className: "line" }, key.node, tools);
  const node = element("details", { className: "fold", open: !entry }, summary, line, value.node);
  /** @returns {Entry | undefined} */
  const read = () => {
    const held = value.read() ?? (key.read() ? new Table() : undefined);
    if (!(held instanceof Table)) return undefined;
    held.headed = true;
    return [key.read() ?? "", held, node];
  };
  return { node, read, name: key.read };
}
