// The GM's desk. It is never loaded again to show what has been done: drawing.js draws it afresh in place.
//   data-card     a form whose fields are kept as a draft (cards.js)
//   data-route    where a form is sent (sending.js)
//   data-carried  an element that stays as it is when the desk is drawn again
import { findAll } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { serveAction } from "./actions.js";
import { restoreCards, saveAll } from "./cards.js";
import { serveClosing } from "./closing.js";
import { redraw } from "./drawing.js";
import { isSending, send } from "./sending.js";
import { serveSharing } from "./sharing.js";
import { serveThread } from "./thread.js";
import { serveUpdate } from "./update.js";

const SERVED = [
  { selector: "#thread", serve: serveThread },
  { selector: "form.action", serve: serveAction },
  { selector: "#closing", serve: serveClosing },
  { selector: "#story", serve: serveUpdate },
  { selector: "#story", serve: serveSharing },
];

function serveForms() {
  for (const { selector, serve } of SERVED) {
    for (const form of findAll(document, selector, HTMLFormElement)) serve(form);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.closest("#desk") || event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.route) send(form, event.submitter);
});

// Orders may have come in while the GM was in another tab. The update's editor is left alone, with its undo history.
document.addEventListener("visibilitychange", () => {
  const isIdle = () => !isSending();
  if (!document.hidden && isIdle() && !document.getElementById("story")) redraw(location.href, isIdle);
});

on(document, "drawn", serveForms);
restoreCards(0);
serveForms();
saveAll();
