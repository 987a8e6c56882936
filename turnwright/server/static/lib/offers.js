import { copyButton } from "./copy.js";
import { button, element } from "./dom.js";

/**
 * The buttons below a draft that is not in the editor.
 * @param {string} text
 * @param {(() => unknown) | undefined} use if there is a place to use it
 * @param {() => unknown} discard
 */
export function draftChoices(text, use, discard, useLabel = "Use this one instead") {
  const discardIfMeant = () => confirm("Discard this draft?") && discard();
  return element(
    "p",
    { className: "row" },
    use ? button(useLabel, use) : "",
    copyButton(text),
    button("Discard it", discardIfMeant),
  );
}
