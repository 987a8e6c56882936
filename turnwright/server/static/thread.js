// The page for a pasted thread: previews it whenever it or a choice about it changes. forms.js sends it.
/** @import { Outcome } from "./api.js" */
import { faultItems, show } from "./answers.js";
import { call } from "./api.js";
import { debounce } from "./debounce.js";
import { byId, control, data, element, find, keepingFocus } from "./dom.js";
import { fieldsOf, setKey } from "./form_values.js";

/** @typedef {{ author: string, line: number, power: string | null, how: string, candidates: string[] }} Author */
/** @typedef {{ power: string, found: number, keep: string | null, posts: unknown[] }} Power */
/** @typedef {{ authors: Author[], powers: Power[], version: string }} Preview */
/** @typedef {[label: string, value: string]} Choice */

const LEAVE_OUT = "-";
/** @type {Choice[]} */
const KEEP = [
  ["all", "all"],
  ["only the last", "last"],
];

const form = byId("thread", HTMLFormElement);
const [outcome, choices, posts] = ["outcome", "choices", "posts"].map((id) => byId(id));
const [add, version, authors, keep] = ["add", "version", "authors", "keep"].map((name) =>
  control(form, name, HTMLInputElement),
);
const text = control(form, "text", HTMLTextAreaElement);
const record = find(outcome, "button", HTMLButtonElement);
/** @type {string[]} */
const powers = JSON.parse(data(form, "powers"));

/**
 * A menu whose choice is kept under `key` in a hidden field.
 * @param {string} label
 * @param {HTMLInputElement} field
 * @param {string} key
 * @param {Choice[]} options
 * @param {string | null} chosen
 */
function menu(label, field, key, options, chosen) {
  const select = element("select", {
    id: `${field.name}-${encodeURIComponent(key)}`,
    ariaInvalid: String(!chosen),
  });
  if (!chosen) select.add(new Option("Choose…", ""));
  select.append(...options.map(([name, value]) => new Option(name, value)));
  select.value = chosen ?? "";
  select.onchange = () => {
    if (select.value) setKey(field, key, select.value);
    changed();
  };
  return element("label", {}, label, select);
}

/** @param {Author} author */
function authorMenu({ author, line, power, how, candidates }) {
  /** @type {Choice[]} */
  const options = [...new Set([...candidates, ...powers])].map((name) => [name, name]);
  options.push(["Nobody: leave it out", LEAVE_OUT]);
  const chosen = how === "left out" ? LEAVE_OUT : power;
  return menu(`${author} (line ${line}) writes for`, authors, author, options, chosen);
}

/** @param {Power} power */
function keepMenu({ power, found, keep: chosen }) {
  return menu(`Of ${power}'s ${found} posts, keep`, keep, power, KEEP, chosen);
}

/** @param {Outcome<Preview>} reply */
function showPreview(reply) {
  const { ok, answer } = reply;
  const [doubts, count] = [answer.problems.length, answer.powers?.filter((each) => each.posts.length).length];
  find(outcome, "h2").textContent = doubts
    ? `${doubts} to settle first`
    : `Orders from ${count} ${count === 1 ? "power" : "powers"}`;
  find(outcome, ".faults").replaceChildren(...faultItems(answer));
  find(outcome, ".result").replaceChildren();
  if (ok) {
    const menus = [
      ...answer.authors.map(authorMenu),
      ...answer.powers.filter((each) => each.found > 1).map(keepMenu),
    ];
    keepingFocus(() => choices.replaceChildren(...menus));
    version.value = answer.version;
    show(posts, reply);
  }
  outcome.hidden = false;
  posts.hidden = choices.hidden = !ok;
  record.disabled = doubts > 0;
}

const preview = debounce(400, async (overtaken) => {
  if (!text.value.trim()) {
    outcome.hidden = posts.hidden = true;
    return;
  }
  const body = fieldsOf(form);
  for (const onlyForRecording of ["turn", "line", "version"]) delete body[onlyForRecording];
  /** @type {Outcome<Preview>} */
  const reply = await call("POST", data(form, "preview"), body);
  if (!overtaken()) showPreview(reply);
});

/** Nothing is recorded that has not been previewed. */
function changed() {
  record.disabled = true;
  preview();
}

text.addEventListener("input", changed);
add.addEventListener("change", changed);
changed();
