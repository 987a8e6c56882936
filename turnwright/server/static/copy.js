// Buttons with data-copy put its text on the clipboard.
import { element } from "./api.js";

export function copyButton(text) {
  const button = element("button", { type: "button" }, "Copy");
  button.dataset.copy = text;
  return button;
}

export function offerCopies(within) {
  for (const block of within.querySelectorAll("pre")) block.after(copyButton(block.textContent));
}

// A page without TLS, as on a home network, has no `navigator.clipboard`.
function copyBySelecting(text, button) {
  const area = element("textarea", { value: text });
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  return copied;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const text = button.dataset.copy;
  const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => copyBySelecting(text, button),
  );
  button.dataset.label ??= button.textContent;
  button.ariaLive = "polite";
  button.textContent = copied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});
