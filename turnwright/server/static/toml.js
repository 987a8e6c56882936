// Writes what a builder holds as TOML that a person would be glad to edit.

// A table's entries, each as [key, value, node]. They keep their order, and a key that is given twice.
export class Table {
  constructor(entries) {
    this.entries = entries;
  }
}

// Gives the text, and for each of its lines the node that it came from.
export function write(sheet) {
  const lines = [];
  const headed = ([, value]) => value instanceof Table;
  const put = ([key, value, node]) => {
    if (!Array.isArray(value) || !value.some((item) => item instanceof Table)) return lines.push([`${name(key)} = ${inline(value)}`, node]);
    lines.push([`${name(key)} = [`, node], ...value.map((item) => [`    ${inline(item)},`, item.node ?? node]), ["]", node]);
  };
  sheet.entries.filter((entry) => !headed(entry)).forEach(put);
  for (const [key, table, node] of sheet.entries.filter(headed)) {
    lines.push(["", node], [`[${name(key)}]`, node]);
    table.entries.forEach(put);
  }
  return { text: lines.map(([line]) => `${line}\n`).join(""), nodes: lines.map(([, node]) => node) };
}

// From the server's JSON, in which a table is { entries: [[key, value], ...] }.
export function revive(value) {
  if (Array.isArray(value)) return value.map(revive);
  return value?.entries ? new Table(value.entries.map(([key, each]) => [key, revive(each)])) : value;
}

function name(key) {
  return /^[\w-]+$/.test(key) ? key : inline(key);
}

function inline(value) {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!(value instanceof Table)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  return value.entries.length ? `{ ${value.entries.map(([key, each]) => `${name(key)} = ${inline(each)}`).join(", ")} }` : "{}";
}
