// A table that is wider than its place says so, and can be scrolled from the keyboard.
import { findAll } from "../lib/dom.js";

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const isWide = target.scrollWidth > target.clientWidth + 1;
    target.classList.toggle("overflowing", isWide);
    if (isWide) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** @param {ParentNode} within */
function watch(within) {
  for (const each of findAll(within, ".scroll:has(> table)")) sizes.observe(each);
}

watch(document);
new MutationObserver((changes) => {
  for (const { target } of changes) if (target instanceof HTMLElement) watch(target);
}).observe(document.body, { childList: true, subtree: true });
