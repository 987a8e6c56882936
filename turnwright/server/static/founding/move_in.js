// The moving-in page: previews the file whenever it or a choice about it changes. forms.js sends it.
/** @import { Outcome } from "../lib/api.js" */
import { capital, faultItems, show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, control, data, element, find, findAll, keepingFocus, parentOf } from "../lib/dom.js";
import { fieldsOf, setKey } from "../lib/form_values.js";
import { encoded } from "../lib/uploads.js";

/**
 * @typedef {object} Column How one heading of the spreadsheet is read.
 * @property {string} place As in "column B".
 * @property {string} heading
 * @property {string | null} field
 * @property {string} how
 * @property {string[]} choices
 * @property {string[]} samples
 */

/**
 * @typedef {object} Preview
 * @property {Column[]} columns
 * @property {string[]} fields
 * @property {string} tab
 * @property {string[]} tabs
 * @property {unknown[]} powers
 * @property {{ name: string }[]} passed_over
 */

const LEAVE_OUT = "-";
/** @type {Partial<Record<string, string>>} */
const TONES = { matched: "good", chosen: "good", unclear: "bad" };

const form = byId("move-in", HTMLFormElement);
const sections = ["layout", "outcome", "headings", "kept", "powers"].map((id) => byId(id));
const [layout, outcome, headings, kept, powers] = sections;
const [file, name, columns, keep] = ["file", "name", "columns", "keep"].map((each) =>
  control(form, each, HTMLInputElement),
);
const [tab, by, decimal] = ["tab", "by", "decimal"].map((each) => control(form, each, HTMLSelectElement));
const chooser = byId("chosen", HTMLInputElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const join = find(outcome, "button", HTMLButtonElement);

/** The headings that the GM's choices are about, each with its place. */
let shownHeadings = "";
/** Whether the file has been chosen again, and has not yet been previewed. */
let isMended = false;

/** @param {Preview} answer */
const headingsOf = (answer) => JSON.stringify(answer.columns.map(({ place, heading }) => [place, heading]));

/**
 * @param {Column} column
 * @param {string[]} fields
 */
function headingMenu({ place, heading, field, how, choices, samples }, fields) {
  const track = heading && fields.includes("tracks") ? `tracks.${heading}` : "";
  const offered = new Set([...choices, field ?? "", track, ...fields].filter(Boolean));
  const select = element("select", { id: place.replace(" ", "-"), ariaInvalid: String(how === "unclear") });
  if (how === "unclear") select.add(new Option("Say what it is…", ""));
  select.append(new Option("Leave it out", LEAVE_OUT), ...[...offered].map((each) => new Option(each)));
  select.value = how === "unclear" ? "" : (field ?? LEAVE_OUT);
  select.onchange = () => {
    if (select.value) setKey(columns, place, select.value);
    changed();
  };
  const label = element("label", {}, `${place.split(" ")[1]} · ${heading || "no heading"}`, select);
  const chip = element("span", { className: `chip ${TONES[how] ?? ""}` }, how);
  const notes = element("p", {}, chip, element("span", { className: "quiet" }, samples.join("; ")));
  return element("div", {}, label, notes);
}

/** @param {Preview} answer */
function showHeadings(answer) {
  const menus = answer.columns.map((each) => headingMenu(each, answer.fields));
  keepingFocus(() => find(headings, "div").replaceChildren(...menus));
  const chosen = tab.value;
  tab.replaceChildren(
    new Option(`as found (${answer.tab})`, ""),
    ...answer.tabs.map((each) => new Option(each, each)),
  );
  tab.value = chosen;
  parentOf(tab).hidden = answer.tabs.length < 2;
}

/**
 * A tick box for each named line that was passed over, or that is kept already.
 * @param {Preview["passed_over"]} passedOver
 */
function showKept(passedOver) {
  /** @type {string[]} */
  const ticked = JSON.parse(keep.value || "[]");
  const names = new Set([...ticked, ...passedOver.map((each) => each.name).filter(Boolean)]);
  const list = find(kept, "div");
  const onchange = () => {
    keep.value = JSON.stringify(findAll(list, ":checked", HTMLInputElement).map((box) => box.value));
    changed();
  };
  const ticks = [...names].sort().map((value) => {
    const box = element("input", {
      type: "checkbox",
      id: `keep-${value}`,
      value,
      checked: ticked.includes(value),
      onchange,
    });
    return element("label", { className: "tick" }, box, value);
  });
  keepingFocus(() => list.replaceChildren(...ticks));
  kept.hidden = !names.size;
}

/** @param {Outcome<Preview>} reply */
function showPreview(reply) {
  const { ok, answer } = reply;
  const [faults, count] = [answer.problems.length, answer.powers?.length];
  find(outcome, "h2").textContent = faults
    ? `${faults} to mend first`
    : `${count} ${count === 1 ? "power" : "powers"} can join`;
  find(outcome, ".faults").replaceChildren(...faultItems(answer, ({ message }) => capital(message)));
  find(outcome, ".result").replaceChildren();
  if (ok) {
    shownHeadings = headingsOf(answer);
    showHeadings(answer);
    show(powers, reply);
  }
  outcome.hidden = layout.hidden = false;
  headings.hidden = !ok;
  showKept(answer.passed_over ?? []);
  powers.hidden = !ok || !powers.textContent.trim();
  join.disabled = faults > 0;
}

const preview = debounce(200, async (overtaken) => {
  if (!file.value) {
    for (const section of sections) section.hidden = true;
    return;
  }
  /** @type {Outcome<Preview>} */
  const reply = await call("POST", data(form, "preview"), fieldsOf(form));
  if (overtaken()) return;
  const choicesFit = !isMended || (reply.ok && headingsOf(reply.answer) === shownHeadings);
  isMended = false;
  if (choicesFit) {
    showPreview(reply);
  } else {
    forgetChoices();
    changed();
  }
});

function forgetChoices() {
  for (const choice of [columns, keep, tab, by, decimal]) choice.value = "";
}

/** Nobody joins on choices that have not been previewed. */
function changed() {
  join.disabled = true;
  preview();
}

/**
 * @param {Blob} blob
 * @param {string} title
 */
async function take(blob, title) {
  file.value = await encoded(blob, Number(data(form, "mostBytes")));
  name.value = title;
  changed();
}

chooser.onchange = () => {
  const chosen = chooser.files?.[0];
  isMended = chosen?.name === name.value;
  if (!isMended) forgetChoices();
  take(chosen ?? new Blob(), chosen?.name ?? "");
};
chooser.onclick = () => {
  chooser.value = ""; // the same file may have been mended
};
pasted.oninput = () => {
  columns.value = keep.value = tab.value = "";
  take(new Blob([pasted.value]), "the pasted cells");
};
decimal.onchange = changed;
tab.onchange = by.onchange = () => {
  columns.value = keep.value = "";
  changed();
};
