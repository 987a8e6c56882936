// A button with data-story opens a block in the orders editor for a story that everyone may read.
import { findAll } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { drafting } from "./editor.js";

const OPENING = "[public story]\n";
const CLOSING = "\n[/public story]";

/**
 * Puts the caret at the end of the post's story, and first adds an empty one if it has none.
 * @param {HTMLTextAreaElement} area
 */
function openStory(area) {
  if (!area.value.includes(CLOSING)) {
    area.value = `${area.value.trimEnd()}\n\n${OPENING}${CLOSING}\n`.trimStart();
    emitInput(area);
  }
  const end = area.value.lastIndexOf(CLOSING);
  area.setSelectionRange(end, end);
  area.focus();
}

for (const button of findAll(document, "[data-story]")) {
  button.onclick = () => drafting && openStory(drafting.area);
}
