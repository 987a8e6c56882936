// A link to a figure's explanation opens it in a dialog.
import { viewOf } from "./api.js";

const dialog = document.getElementById("why");

document.addEventListener("click", async (event) => {
  if (event.target === dialog) dialog.close();
  const link = event.target.closest("a.why");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.ariaBusy = "true";
  dialog.lastElementChild.replaceChildren(...(await viewOf(link.href)));
  link.ariaBusy = null;
  if (!dialog.open) dialog.showModal();
});
