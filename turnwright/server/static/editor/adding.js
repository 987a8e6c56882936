// "Add to what was sent": while it is ticked the editor holds only what is new, so that no order is given twice.
/** @import { Drafting } from "./drafting.js" */
import { warning } from "../lib/answers.js";
import { find } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";

/** @param {string} text */
const linesOf = (text) => text.split(/\r\n?|\n/);

/**
 * Each line that was sent takes out one line like it.
 * @param {string} text
 * @param {string[]} posts
 */
function without(text, posts) {
  const sent = posts
    .flatMap(linesOf)
    .map((line) => line.trim())
    .filter(Boolean);
  const unsent = linesOf(text).filter((line) => {
    const place = sent.indexOf(line.trim());
    if (place >= 0) sent.splice(place, 1);
    return place < 0;
  });
  return unsent.join("\n").replace(/^\n+/, "");
}

/**
 * @param {Drafting} drafting
 * @param {string[]} posts that were sent
 */
export function offerAdding(drafting, posts) {
  const { form, area, tick } = drafting;
  if (!tick) return;
  /** @type {{ before: string, after: string } | null} The text around the last tick, so that it can be undone. */
  let last = null;

  tick.addEventListener("change", () => {
    const before = area.value;
    if (tick.checked) area.value = without(before, posts);
    else if (before === last?.after) area.value = last.before;
    // Several posts cannot be edited as one, so only a single one is put back.
    else if (posts.length === 1) area.value = before.trim() ? `${posts[0].trimEnd()}\n${before}` : posts[0];
    last = tick.checked ? { before, after: area.value } : null;
    find(form, ".sent", HTMLDetailsElement).open = true;
    emitInput(area);
  });

  form.addEventListener("submit", (event) => {
    if (area.value !== drafting.filled.text) return;
    event.preventDefault();
    const message = "You have changed nothing, so the orders that were sent stand.";
    find(form, ".result").replaceChildren(warning({ message }));
  });
}
