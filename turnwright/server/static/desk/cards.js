// What is typed on the desk is kept as drafts: in the browser at each keystroke, and on the server a moment later.
// A card is a form with data-card, which holds the version of what it is about, and data-group. A draft goes back into
// the card that it was typed in. If that card has gone or changed, it is offered beside the others of its group.
/** @import { Control } from "../lib/dom.js" */
/** @import { Saved } from "../editor/drafts.js" */

import { Draft, NOTHING } from "../editor/drafts.js";
import { debounce } from "../lib/debounce.js";
import { byId, data, element, find, findAll, isCheckbox, isControl, unfold } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { filledValueOf, isEdited, valueIn } from "../lib/form_values.js";
import { draftChoices } from "../lib/offers.js";

/** @typedef {{ about: string, group: string, values: Record<string, string | boolean> }} Typed A draft's text, parsed. */
/** @typedef {{ draft: Draft, text: string, editedAt: number }} Kept */

const PREFIX = "desk: ";
const address = `${data(byId("desk"), "game")}/drafts`;

/** @type {Map<string, Kept>} This tab's own draft on each subject. */
const own = new Map();
/** @type {Kept[]} Those that are in no card. */
let offered = [];
let isBrowserFull = false;

const cards = () => findAll(document, "form[data-card]", HTMLFormElement);

/** @param {HTMLFormElement} card */
export const subjectOf = (card) => `${PREFIX}${data(card, "group")}: ${data(card, "card")}`;

/** @param {string} subject */
export const cardOn = (subject) => cards().find((card) => subjectOf(card) === subject);

/** @param {HTMLFormElement} card */
const fieldsIn = (card) =>
  [...card.elements].filter(isControl).filter((field) => field.name && field.type !== "hidden");

/** @param {HTMLFormElement} card */
export const isWritten = (card) => fieldsIn(card).some(isEdited);

/** @type {(subject: string, saved?: Saved) => Kept} */
const keptAs = (subject, saved) => ({
  draft: new Draft(address, { subject, version: saved?.version ?? "" }),
  text: saved?.text ?? "",
  editedAt: 0,
});

/**
 * @param {HTMLFormElement} card
 * @param {string} text a draft's
 */
function fill(card, text) {
  /** @type {Typed["values"]} */
  const values = text ? JSON.parse(text).values : {};
  for (const field of fieldsIn(card)) {
    const value = values[field.name] ?? filledValueOf(field);
    if (isCheckbox(field)) field.checked = Boolean(value);
    else field.value = String(value);
    if (isEdited(field)) unfold(field);
  }
  card.classList.toggle("edited", isWritten(card));
}

/** @param {HTMLFormElement} card */
function hold(card) {
  const subject = subjectOf(card);
  const edited = fieldsIn(card).filter(isEdited);
  /** @type {Typed} */
  const typed = {
    about: data(card, "about"),
    group: data(card, "group"),
    values: Object.fromEntries(edited.map((field) => [field.name, valueIn(field)])),
  };
  const { draft } = own.get(subject) ?? keptAs(subject);
  const text = edited.length ? JSON.stringify(typed) : "";
  own.set(subject, { draft, text, editedAt: performance.now() });
  isBrowserFull = !draft.hold({ ...NOTHING, text });
  card.classList.toggle("edited", edited.length > 0);
  find(card, ".saved").replaceChildren();
}

/** @param {Draft} draft */
async function save(draft) {
  const outcome = await draft.save();
  const card = cardOn(draft.subject);
  if (!outcome || !card) return;
  const unsaved = isBrowserFull ? "Draft not saved" : "Draft kept in this browser";
  const said = outcome.ok ? "Draft saved" : unsaved;
  find(card, ".saved").textContent = isWritten(card) ? said : "";
  if (!outcome.ok) return;
  const others = outcome.answer.others.map((each) => keptAs(draft.subject, each));
  if (others.length === 0 && offered.every((each) => each.draft.subject !== draft.subject)) return;
  offered = [...offered.filter((each) => each.draft.subject !== draft.subject), ...others];
  showOffers();
}

export const saveAll = () => Promise.all([...own.values(), ...offered].map(({ draft }) => save(draft)));

/** @param {Draft} draft */
function discard(draft) {
  draft.hold(NOTHING);
  return draft.save();
}

/**
 * The card has been sent, so its draft is done with.
 * @param {HTMLFormElement} card
 */
export async function forget(card) {
  const kept = own.get(subjectOf(card));
  own.delete(subjectOf(card));
  if (kept) await discard(kept.draft);
}

/** @param {Typed} typed */
const wordsOf = ({ values }) =>
  Object.values(values)
    .filter((value) => typeof value === "string" && value.trim())
    .join("\n\n");

/**
 * @param {Kept} kept
 * @param {HTMLFormElement} [card] one that could take it
 */
function offer(kept, card) {
  /** @type {Typed} */
  const typed = JSON.parse(kept.text);
  const drop = () => {
    offered = offered.filter((each) => each !== kept);
    showOffers();
    return discard(kept.draft);
  };
  /** @param {HTMLFormElement} into */
  const use = async (into) => {
    if (isWritten(into) && !confirm("Replace what is typed there?")) return;
    fill(into, kept.text);
    await drop(); // first, since the server keeps two drafts with one text as one
    emitInput(fieldsIn(into)[0]);
  };
  const isSameCard = card && subjectOf(card) === kept.draft.subject;
  const why = isSameCard
    ? "You typed this on another device, or in another tab."
    : "You typed this, and it was not sent. What it was for has since changed, or is not on this page.";
  const choices = draftChoices(wordsOf(typed), card && (() => use(card)), drop, "Use it here");
  const parts = [element("h2", {}, typed.about), element("p", {}, why), element("pre", {}, wordsOf(typed))];
  return element("section", { className: "unsent" }, ...parts, choices);
}

function showOffers() {
  for (const each of findAll(byId("desk"), ".unsent")) each.remove();
  for (const kept of offered) {
    const same = cardOn(kept.draft.subject);
    const { group } = JSON.parse(kept.text);
    const takers = same ? [same] : cards().filter((card) => card.dataset.group === group);
    for (const card of takers) card.prepend(offer(kept, card));
    if (!takers.length) byId("strays").append(offer(kept));
  }
}

/**
 * Puts the drafts into a desk that has just been drawn.
 * @param {number} askedAt when the server was asked for it. It may lack what has been typed here since.
 */
export function restoreCards(askedAt) {
  /** @type {Record<string, Saved[]>} */
  const saved = JSON.parse(data(byId("desk"), "drafts"));
  offered = [];
  for (const subject of new Set([...Object.keys(saved), ...own.keys()])) {
    const mine = own.get(subject);
    const onServer = (saved[subject] ?? []).map((each) => keptAs(subject, each));
    const others = onServer.filter(({ draft }) => draft.version !== mine?.draft.version);
    const isCurrent =
      mine && (mine.draft.unsaved || mine.editedAt > askedAt || others.length < onServer.length);
    const drafts = isCurrent ? [mine, ...others] : others;
    const card = cardOn(subject);
    const opened = card && drafts.shift();
    if (card && opened) {
      own.set(subject, opened);
      fill(card, opened.text);
    } else {
      own.delete(subject);
    }
    for (const kept of drafts) {
      if (kept.text && wordsOf(JSON.parse(kept.text))) offered.push(kept);
      else discard(kept.draft);
    }
  }
  showOffers();
}

// What only this browser has, as after a network cut. A second draft on one subject is offered once it is saved.
for (const draft of Draft.held(address).filter(({ subject }) => subject.startsWith(PREFIX))) {
  draft.adopt();
  if (own.has(draft.subject)) save(draft);
  else own.set(draft.subject, { draft, text: draft.unsaved?.text ?? "", editedAt: 0 });
}

const saveSoon = debounce(700, saveAll);
document.addEventListener("input", ({ target }) => {
  if (!isControl(target) || !target.name || !target.form?.dataset.card) return;
  hold(target.form);
  saveSoon();
});
addEventListener("online", saveAll);
addEventListener("beforeunload", (event) => {
  if (isBrowserFull && [...own.values()].some(({ draft }) => draft.unsaved)) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden && saveAll());
