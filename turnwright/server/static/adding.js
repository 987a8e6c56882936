// "Add to what was sent": while it is ticked the editor holds only what is new, so that no order is given twice.
import { warning } from "./api.js";

const linesOf = (text) => text.split(/\r\n?|\n/);

// Each line that was sent takes out one line like it.
function without(text, posts) {
  const sent = posts.flatMap(linesOf).map((line) => line.trim()).filter(Boolean);
  const isNew = (line) => {
    const place = sent.indexOf(line.trim());
    if (place >= 0) sent.splice(place, 1);
    return place < 0;
  };
  return linesOf(text).filter(isNew).join("\n").replace(/^\n+/, "");
}

export function offerAdding(form, posts, drafting) {
  const { text: area, add: tick } = form.elements;
  const result = form.querySelector(".result");
  let last = {}; // the text before and after the last tick, so that a slip of the finger can be undone

  // Several posts cannot be edited as one, so only a single one is put back.
  const withSent = (text) => (posts.length === 1 ? `${posts[0].trimEnd()}\n${text}` : text);

  tick.addEventListener("change", () => {
    const before = area.value;
    if (tick.checked) area.value = without(before, posts);
    else if (before === last.after) area.value = last.before;
    else area.value = before.trim() || posts.length > 1 ? withSent(before) : posts[0];
    last = tick.checked ? { before, after: area.value } : {};
    form.querySelector(".sent").open = true;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  });

  form.addEventListener("submit", (event) => {
    if (area.value !== drafting.filled.text) return;
    event.preventDefault();
    result.replaceChildren(warning({ message: "You have changed nothing, so the orders that were sent stand." }));
  });
}
