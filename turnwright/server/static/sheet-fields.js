// Draws the fields that `reports/builder.py` describes. Each becomes { node, read }, and `read` gives undefined
// for one that is empty. What a sheet holds that no field fits is kept as it was.
import { capital, element } from "./api.js";
import { Table } from "./toml.js";

const LONG_LIST = 12;
let ids = 0;

const alike = (one, other) => plain(one) === plain(other);
const plain = (text) => String(text).trim().toLowerCase().replace(/[\s_-]+/g, " ");
const offered = (node) => !node.closest("[data-when][hidden]");
const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

const FITS = {
  text: (value) => typeof value === "string",
  choice: (value) => typeof value === "string",
  number: (value) => typeof value === "number",
  flag: (value) => typeof value === "boolean",
  picks: (value) => Array.isArray(value) && value.every(FITS.text),
  rows: (value, field) => Array.isArray(value) && value.every((item) => fits(field.item, item)),
  named: (value, field) =>
    value instanceof Table &&
    value.entries.every(([, each]) => fits(field.value, each)) &&
    (field.names.length === 1 || value.entries.length <= field.names.length),
  group: (value) => value instanceof Table,
};
const fits = (field, value) => FITS[field.type](value, field);

// A whole sheet, with a section for each field.
export function drawSheet(fields, sheet) {
  return group({ fields }, sheet);
}

function draw(field, value) {
  const part = { text, number, flag, choice, picks, rows, named, group }[field.type](field, value);
  return { ...part, node: conditional(field, part.node) };
}

function conditional({ when }, node) {
  if (when) node.dataset.when = JSON.stringify(when);
  return node;
}

function labelled(field, input, className = "") {
  const hint = field.hint ? element("small", { id: `hint-${++ids}` }, field.hint) : "";
  if (hint) input.setAttribute("aria-describedby", hint.id);
  return element("div", { className: `entry ${className}` }, element("label", {}, field.label, input), hint);
}

function text(field, value = "") {
  const input = element(field.long ? "textarea" : "input", { value, placeholder: field.example ?? "" });
  const node = labelled(field, input, field.long ? "wide" : "words");
  if (field.suggestions) {
    node.append(element("datalist", { id: `list-${++ids}` }, ...field.suggestions.map((each) => element("option", { value: each }))));
    input.setAttribute("list", node.lastChild.id);
  }
  return { node, read: () => input.value.trim() || undefined };
}

function number(field, value = "") {
  const input = element("input", { type: "number", step: "any", value, placeholder: field.usual ?? "0" });
  return { node: labelled(field, input), read: () => (input.value === "" ? undefined : input.valueAsNumber) };
}

function flag(field, checked = false) {
  const input = element("input", { type: "checkbox", checked });
  return { node: element("label", { className: "tick entry" }, input, field.label), read: () => input.checked || undefined };
}

function choice(field, value = field.options[0].value) {
  const known = field.options.find((option) => alike(option.value, value));
  const options = known ? field.options : [...field.options, { value }];
  const select = element("select", {}, ...options.map((option) => element("option", { value: option.value }, capital(option.value) || "None")));
  select.value = known?.value ?? value;
  const node = labelled({ ...field, hint: field.hint ?? " " }, select, "words");
  const explain = () => (node.lastChild.textContent = options[select.selectedIndex].text ?? field.hint ?? "");
  select.addEventListener("input", explain);
  explain();
  return { node, read: () => select.value || undefined };
}

function section(field, ...children) {
  const hint = field.hint ? element("p", { className: "quiet small" }, field.hint) : "";
  const legend = field.label ? element("legend", {}, field.label) : "";
  return element(field.label ? "fieldset" : "div", { className: "part" }, legend, hint, ...children);
}

function picks(field, values = []) {
  const left = [...values];
  const take = (matches) => (left.some(matches) ? left.splice(left.findIndex(matches), 1)[0] : undefined);
  const meant = (option) => (value) => alike(option.asks ? value.split("(")[0] : value, option.value);
  const known = field.options.map((option) => pick(option, take(meant(option))));
  const parts = [...known, ...left.map((value) => pick({ value }, value))];
  const read = () => parts.filter((part) => offered(part.node)).map((part) => part.read()).filter(Boolean);
  let list = element("div", { className: `picks ${field.options.some((option) => option.text) ? "" : "terse"}` }, ...parts.map((part) => part.node));
  if (parts.length > LONG_LIST) {
    const summary = element("summary");
    list = element("details", {}, summary, list);
    list.classList.add("listens");
    list.addEventListener("settled", () => (summary.textContent = read().join(", ") || `Choose ${field.label.toLowerCase()}`));
  }
  return { node: section(field, list), read: () => (read().length ? read() : undefined) };
}

function pick(option, value) {
  const box = element("input", { type: "checkbox", checked: value !== undefined });
  const price = element("span", { className: "price" }, option.price ?? "");
  const node = element("div", { className: "pick" }, element("label", { className: "tick" }, box, element("span", {}, capital(option.value)), price));
  if (option.text) {
    node.append(element("small", { id: `hint-${++ids}` }, option.text));
    box.setAttribute("aria-describedby", node.lastChild.id);
  }
  const answer = option.asks && text({ label: option.asks }, value?.match(/\((.*)\)/)?.[1]);
  if (answer) node.append(answer.node);
  const read = () => box.checked && (answer?.read() ? `${option.value} (${answer.read()})` : option.value);
  return { node: conditional(option, node), read };
}

// A list that grows and shrinks. `make` draws one row from its value.
function growing(field, values, make) {
  const parts = new Set();
  const list = element("div");
  const add = element("button", { type: "button" }, `Add ${field.noun}`);
  const append = (value) => {
    const part = make(value);
    const remove = element("button", { type: "button", className: "remove", ariaLabel: `Remove ${field.noun}` }, "×");
    const row = element("div", { className: "line" }, part.node, remove);
    remove.onclick = () => {
      parts.delete(part);
      row.remove();
      add.focus();
      changed(list);
    };
    parts.add(part);
    list.append(row);
    return row;
  };
  values.forEach(append);
  add.onclick = () => append(undefined).querySelector("input, select, textarea").focus();
  const read = () => [...parts].map((part) => part.read()).filter((value) => value !== undefined);
  return { node: section(field, list, add), read };
}

function rows(field, values = []) {
  const { node, read } = growing(field, values, (value) => draw(field.item, value));
  return { node, read: () => (read().length ? read() : undefined) };
}

function named(field, table = new Table([])) {
  const pair = (name, [key, value] = []) => {
    const [first, second] = [draw(name, key), draw(field.value, value)];
    const node = element("div", { className: "entries" }, first.node, second.node);
    const read = () => {
      const empty = first.read() && field.value.type === "group" ? new Table([]) : undefined;
      const held = second.read() ?? empty;
      return held === undefined ? undefined : [first.read() ?? "", held, node];
    };
    return { node, read };
  };
  if (field.names.length === 1) {
    const { node, read } = growing(field, table.entries, (entry) => pair(field.names[0], entry));
    return { node, read: () => tableOf(read(), node) };
  }
  const place = ([key]) => field.names.findIndex((name) => name.options?.some((option) => alike(option.value, key)));
  const entries = table.entries.toSorted((one, other) => place(one) - place(other));
  const parts = field.names.map((name, index) => pair(name, entries[index]));
  const node = section(field, ...parts.map((part) => part.node));
  return { node, read: () => tableOf(parts.map((part) => part.read()).filter(Boolean), node) };
}

function group(field, table = new Table([])) {
  const left = [...table.entries];
  const leaves = [];
  const lay = ({ fields }) =>
    fields.map((each) => {
      if (each.type === "group" && !each.key) return conditional(each, section(each, element("div", { className: "entries" }, ...lay(each))));
      const index = left.findIndex(([key, value]) => alike(key, each.key) && fits(each, value));
      const part = draw(each, index < 0 ? undefined : left.splice(index, 1)[0][1]);
      leaves.push({ ...part, key: each.key });
      return part.node;
    });
  const node = section(field, element("div", { className: "entries" }, ...lay(field)));
  const read = () => {
    const own = leaves.filter((part) => offered(part.node)).map((part) => [part.key, part.read(), part.node]);
    const filled = own.filter(([, value]) => value !== undefined);
    return tableOf([...filled, ...left.filter(([key]) => !filled.some(([other]) => alike(key, other)))], node);
  };
  return { node, read };
}

function tableOf(entries, node) {
  return entries.length ? Object.assign(new Table(entries), { node }) : undefined;
}
