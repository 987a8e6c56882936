// Draws the desk again in place, so that the GM keeps their place on the page, and what they were typing.
import { byId, find, findAll, isControl } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { cardOn, restoreCards, saveAll, subjectOf } from "./cards.js";

let redraws = 0;

/** Gives a function that puts the focus and the caret back, in the card that takes the place of this one. */
function noteFocus() {
  const field = document.activeElement;
  if (!isControl(field) || !field.form?.dataset.card) return () => {};
  const subject = subjectOf(field.form);
  return () => {
    const again = cardOn(subject)?.elements.namedItem(field.name);
    if (isControl(again)) again.focus({ preventScroll: true });
    if (again instanceof HTMLTextAreaElement && field instanceof HTMLTextAreaElement) {
      again.setSelectionRange(field.selectionStart, field.selectionEnd);
      again.scrollTop = field.scrollTop;
    }
  };
}

/** @param {HTMLElement} desk */
function replaceDesk(desk) {
  for (const old of findAll(byId("desk"), "[data-carried], details[id]")) {
    const again = desk.querySelector(`#${CSS.escape(old.id)}`);
    if (old instanceof HTMLDetailsElement) again?.toggleAttribute("open", old.open);
    else again?.replaceWith(old);
  }
  byId("desk").replaceWith(desk);
}

/** @param {string} address */
async function pageAt(address) {
  try {
    const response = await fetch(address, { cache: "no-store" });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/**
 * Gives false if the server could not be reached.
 * @param {string} [address]
 * @param {() => boolean} [isWanted] asked once the page has come
 */
export async function redraw(address = location.href, isWanted = () => true) {
  const mine = ++redraws;
  const askedAt = performance.now();
  await saveAll();
  const page = await pageAt(address);
  if (!page) return false;
  if (mine !== redraws || !isWanted()) return true;
  const restoreFocus = noteFocus();
  history.replaceState(null, "", address);
  find(document, "header.top").replaceWith(find(page, "header.top"));
  replaceDesk(document.adoptNode(find(page, "#desk")));
  restoreCards(askedAt);
  emit(document, "drawn", null);
  restoreFocus();
  return true;
}
