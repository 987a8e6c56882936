// On a phone the tabs are one row, which scrolls. This brings the page's own tab to its middle.
import { findAll, parentOf } from "./dom.js";

for (const tab of findAll(document, ".tabs [aria-current]")) {
  const row = parentOf(tab);
  row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}
