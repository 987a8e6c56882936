// Every page loads this. Each module finds the elements that it serves.
import "./copy.js";
import "./editor.js";
import "./explain.js";
import "./forms.js";
import "./phrases.js";
import "./ready.js";
import "./slider.js";
import "./zone.js";

// On a phone the tabs are one row, which scrolls.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2;
}
