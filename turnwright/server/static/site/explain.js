// A link to a figure's explanation opens it in a dialog.
import { viewOf } from "../lib/api.js";
import { byId, find } from "../lib/dom.js";

const dialog = byId("why", HTMLDialogElement);

document.addEventListener("click", async (event) => {
  if (event.target === dialog) dialog.close();
  const link = event.target instanceof Element && event.target.closest("a.why");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.ariaBusy = "true";
  find(dialog, ":scope > div").replaceChildren(...(await viewOf(link.href)));
  link.ariaBusy = null;
  if (!dialog.open) dialog.showModal();
});
