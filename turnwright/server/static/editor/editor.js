// A form with data-check has its text checked as it is typed, and kept as a draft until it is sent.
/** @import { Editor } from "./drafting.js" */

import { data, find, findAll } from "../lib/dom.js";
import { offerAdding } from "./adding.js";
import { checkAsTyped } from "./checking.js";
import { Drafting } from "./drafting.js";

/** @param {HTMLFormElement} form */
function open(form) {
  /** @type {Editor} */
  const editor = JSON.parse(data(find(form, "[data-editor]"), "editor"));
  const opened = new Drafting(form, editor);
  offerAdding(opened, editor.sent);
  for (const button of findAll(form, "[data-use]")) {
    button.onclick = () => opened.replace({ ...opened.content, text: data(button, "use") });
  }
  checkAsTyped(opened);
  opened.area.scrollTop = opened.area.scrollHeight; // orders are written below the template's comments
  return opened;
}

/** The editor of the page, if it has one. */
export const drafting = findAll(document, "form[data-check]", HTMLFormElement).map(open).at(-1);
