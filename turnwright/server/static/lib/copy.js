// Buttons with data-copy put its text on the clipboard.
import { data, element } from "./dom.js";

/** @param {string} text */
export function copyButton(text) {
  const button = element("button", { type: "button" }, "Copy");
  button.dataset.copy = text;
  return button;
}

/** @param {HTMLElement} within */
export function offerCopies(within) {
  for (const block of within.querySelectorAll("pre")) block.after(copyButton(block.textContent));
}

/**
 * A page without TLS, as on a home network, has no `navigator.clipboard`.
 * @param {string} text
 * @param {HTMLElement} button
 */
function copyBySelecting(text, button) {
  const area = element("textarea", { value: text });
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  return copied;
}

/**
 * Gives whether the browser allowed it.
 * @param {string} text
 * @param {HTMLElement} button the one that was pressed
 */
export const copy = (text, button) =>
  (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => copyBySelecting(text, button),
  );

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const copied = await copy(data(button, "copy"), button);
  button.dataset.label ??= button.textContent;
  button.ariaLive = "polite";
  button.textContent = copied ? "Copied" : "Not copied";
  setTimeout(() => button.replaceChildren(data(button, "label")), 1500);
});
