// A pasted thread is previewed whenever it or a choice about it changes. If it leaves nothing to ask, it is recorded.
/** @import { Outcome } from "../lib/api.js" */
import { faultItems, show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { control, data, element, find, keepingFocus } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { fieldsOf, setKey } from "../lib/form_values.js";
import { send } from "./sending.js";

/** @typedef {{ author: string, line: number, power: string | null, how: string, candidates: string[] }} Author */
/** @typedef {{ power: string, found: number, keep: string | null, posts: unknown[], replaced: number }} Power */
/** @typedef {{ authors: Author[], powers: Power[], version: string }} Preview */
/** @typedef {[label: string, value: string]} Choice */

const LEAVE_OUT = "-";
/** @type {Choice[]} */
const KEEP = [
  ["all", "all"],
  ["only the last", "last"],
];

// It outlives the form, since coming back to this tab to paste draws the desk again.
let isJustPasted = false;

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
    emitInput(field);
  };
  return element("label", {}, label, select);
}

/**
 * @param {HTMLFormElement} form
 * @param {Preview} preview
 */
function menus(form, { authors, powers }) {
  /** @type {string[]} */
  const everyone = JSON.parse(data(form, "powers"));
  const [authorsField, keepField] = ["authors", "keep"].map((name) => control(form, name, HTMLInputElement));
  const forAuthors = authors.map(({ author, line, power, how, candidates }) => {
    /** @type {Choice[]} */
    const options = [...new Set([...candidates, ...everyone])].map((name) => [name, name]);
    options.push(["Nobody: leave it out", LEAVE_OUT]);
    const chosen = how === "left out" ? LEAVE_OUT : power;
    return menu(`${author} (line ${line}) writes for`, authorsField, author, options, chosen);
  });
  const forPowers = powers
    .filter(({ found }) => found > 1)
    .map(({ power, found, keep }) =>
      menu(`Of ${power}'s ${found} posts, keep`, keepField, power, KEEP, keep),
    );
  return [...forAuthors, ...forPowers];
}

/**
 * @param {HTMLFormElement} form
 * @param {Outcome<Preview>} reply
 */
function showPreview(form, reply) {
  const { ok, answer } = reply;
  const [found, choices, posts] = [".found", ".choices", ".posts"].map((name) => find(form, name));
  const [doubts, count] = [answer.problems.length, answer.powers?.filter((each) => each.posts.length).length];
  find(found, "h3").textContent = doubts
    ? `${doubts} to settle first`
    : `Orders from ${count} ${count === 1 ? "power" : "powers"}`;
  find(found, ".faults").replaceChildren(...faultItems(answer));
  if (ok) {
    keepingFocus(() => choices.replaceChildren(...menus(form, answer)));
    control(form, "version", HTMLInputElement).value = answer.version;
    show(posts, reply);
  }
  found.hidden = false;
  posts.hidden = choices.hidden = !ok;
  find(found, "button", HTMLButtonElement).disabled = doubts > 0;
}

/** @param {Outcome<Preview>} reply */
const leavesNothingToAsk = ({ ok, answer }) =>
  ok && !answer.problems.length && answer.powers.every(({ posts, replaced }) => posts.length && !replaced);

/** @param {HTMLFormElement} form */
export function serveThread(form) {
  const text = control(form, "text", HTMLTextAreaElement);
  const preview = debounce(400, async (overtaken) => {
    if (!text.value.trim()) {
      find(form, ".found").hidden = true;
      return;
    }
    const body = fieldsOf(form);
    for (const onlyForRecording of ["turn", "line", "version"]) delete body[onlyForRecording];
    /** @type {Outcome<Preview>} */
    const reply = await call("POST", `${data(form, "route")}/preview`, body);
    if (overtaken() || !form.isConnected) return;
    showPreview(form, reply);
    if (isJustPasted && !body.add && leavesNothingToAsk(reply)) send(form);
    isJustPasted = false;
  });
  form.addEventListener("input", (event) => {
    isJustPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    find(form, ".found button", HTMLButtonElement).disabled = true; // until this text has been previewed
    find(form, ".result").replaceChildren();
    preview();
  });
  preview();
}
