// The Letters page: it marks the open conversation as read, keeps the reply as a draft, and says when a letter comes.
/** @import { Outcome } from "../lib/api.js" */

import { Drafting } from "../editor/drafting.js";
import { call } from "../lib/api.js";
import { byId, data, find, findAll } from "../lib/dom.js";

const LOOK_EVERY = 20_000; // milliseconds

const page = byId("letters");
const api = data(page, "api");

/** Marks what the page shows as read, and gives the number that stay unread. Null if the server is out of reach. */
async function markRead() {
  /** @type {Outcome<{ unread: number }>} */
  const outcome = await call("PUT", `${api}/read`, { letters: JSON.parse(data(page, "opened")) });
  return outcome.ok ? outcome.answer.unread : null;
}

/** @param {number} unread */
function showUnread(unread) {
  for (const mark of findAll(document, ".conversations [aria-current] .chip.good")) mark.remove();
  for (const mark of findAll(document, ".tabs [aria-current] .unread")) {
    mark.textContent = String(unread);
    mark.ariaLabel = `${unread} unread`;
    mark.hidden = unread === 0;
  }
}

/** @param {number | null} known how many letters were unread at the last look */
function watch(known) {
  setTimeout(async () => {
    const unread = document.hidden ? null : await markRead();
    if (unread !== null && known !== null && unread > known) byId("arrived").hidden = false;
    watch(unread ?? known);
  }, LOOK_EVERY);
}

for (const time of findAll(page, "time", HTMLTimeElement)) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
for (const form of findAll(page, "#reply", HTMLFormElement)) {
  new Drafting(form, JSON.parse(data(find(form, "[data-editor]"), "editor")));
}
const letters = findAll(page, ".conversation > .letter");
(letters.find((letter) => letter.querySelector("header .chip")) ?? letters.at(-1))?.scrollIntoView({
  block: "nearest",
});
markRead().then((unread) => {
  if (unread !== null) showUnread(unread);
  watch(unread);
});
