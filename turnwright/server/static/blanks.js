// Draws the blanks that the server describes. Each becomes { node, read }, where read(path, places) gives
// what is in it and notes, under its path in `places`, where a fault of it is to be shown.
import { capital, element } from "./api.js";

export function draw(blank, value, label = blank.title) {
  if (blank.kind === "kept") return { read: () => value };
  const { node, read } = ({ group, table }[blank.kind] ?? field)(blank, value, label);
  return {
    node,
    read(path, places) {
      places.set(JSON.stringify(path), node);
      return read(path, places);
    },
  };
}

export function readAll(parts, path, places) {
  const pairs = parts.map(([key, part]) => [key, part.read([...path, key], places)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined && value !== ""));
}

function control(blank, value) {
  if (blank.kind === "flag") return element("input", { type: "checkbox", checked: value ?? blank.default });
  if (blank.kind === "choice") {
    const options = blank.choices.map((each) => element("option", { value: each }, each === "gm" ? "GM" : capital(each)));
    return Object.assign(element("select", {}, ...options), { value: value ?? blank.default });
  }
  const grows = ["prose", "code", "formula"].includes(blank.kind);
  const made = element(grows ? "textarea" : "input", { value: value ?? "", placeholder: blank.default });
  if (blank.kind === "formula") made.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault());
  if (grows) made.rows = blank.kind === "formula" ? 1 : 3;
  if (blank.kind !== "prose" && blank.kind !== "text") Object.assign(made, { spellcheck: false, autocapitalize: "off" });
  return made;
}

function field(blank, value, label) {
  const input = control(blank, value);
  const help = [blank.help, blank.kind === "list" ? "Put commas between them." : ""].join(" ").trim();
  const name = element("span", {}, label);
  const inner = blank.kind === "flag" ? element("label", { className: "tick" }, input, name) : element("label", {}, name, input);
  const node = element("div", { className: `blank ${blank.kind}` }, inner, help && element("small", {}, help));
  return { node, read: () => (blank.kind === "flag" ? input.checked : input.value) };
}

function framed(blank, label, className, ...children) {
  const legend = label ? element("legend", {}, label) : "";
  return element("fieldset", { className }, legend, blank.help && element("small", {}, blank.help), ...children);
}

function group(blank, value = {}, label) {
  const parts = blank.blanks.map((each) => [each.key, draw(each, value[each.key])]);
  const grid = element("div", { className: "grid" }, ...parts.map(([, part]) => part.node));
  return { node: framed(blank, label, "blank", grid), read: (path, places) => readAll(parts, path, places) };
}

function tool(sign, label, onclick) {
  return element("button", { type: "button", className: "tool", title: label, ariaLabel: label, onclick }, sign);
}

function table(blank, pairs = [], label) {
  const [inner] = blank.blanks;
  const entries = new WeakMap();
  const list = element("div", { className: "entries" });
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));
  const add = element("button", { type: "button", className: "add" }, `Add ${/^[aeiou]/.test(blank.noun) ? "an" : "a"} ${blank.noun}`);

  function entry(text, value) {
    const name = element("input", { value: text, ariaLabel: capital(blank.noun), placeholder: blank.noun, autocapitalize: "off" });
    if (blank.suggests.length) name.setAttribute("list", `names-${blank.suggests.join("-")}`);
    const part = draw({ ...inner, help: "" }, value, "");
    const title = element("summary");
    const up = tool("↑", "Move up", () => (node.previousElementSibling?.before(node), up.focus(), changed()));
    const isMeant = () => inner.kind !== "group" || !name.value || confirm(`Remove ${name.value}, with all that is written for it?`);
    const remove = tool("×", "Remove", () => isMeant() && (node.remove(), add.focus(), changed()));
    const tools = element("span", { className: "tools" }, up, remove);
    const node =
      inner.kind === "group"
        ? element("details", { className: "entry", open: !text }, title, element("div", { className: "pair named" }, name, tools), part.node)
        : element("div", { className: `pair ${inner.kind}` }, name, part.node, tools);
    name.oninput = () => {
      title.textContent = name.value.trim() || `New ${blank.noun}`;
      if (inner.kind !== "group") part.node.querySelector("textarea, input").ariaLabel = `${label}: ${title.textContent}`;
    };
    name.oninput();
    entries.set(node, { name, part });
    list.append(node);
    return name;
  }

  for (const pair of pairs) entry(...pair);
  add.onclick = () => entry("").focus();
  function read(path, places) {
    return [...list.children].flatMap((node) => {
      const { name, part } = entries.get(node);
      const here = [...path, name.value.trim().replace(/\s+/g, " ")];
      const value = part.read(here, places);
      places.set(JSON.stringify(here), node);
      const typed = [...node.querySelectorAll("textarea, input:not([type=checkbox])")].some((each) => each.value.trim());
      return typed ? [[name.value, value]] : [];
    });
  }
  return { node: framed(blank, label, "blank table", list, add), read };
}
