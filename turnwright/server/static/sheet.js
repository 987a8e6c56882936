// The sheet's page: its form or its text, with the points that are left and the faults to mend.
import { element, sentence } from "./api.js";
import { Builder, press, reveal } from "./builder.js";
import "./editor.js";

const ids = ["builder", "tally", "points", "mend", "as-text", "modes", "notice"];
const [place, tally, points, mend, asText, modes, notice] = ids.map((id) => document.getElementById(id));
const form = place.closest("form");
const area = form.elements.text;
const builder = new Builder(place, JSON.parse(place.dataset.fields), area, 'name = ""\n');
let untouched = ["", builder.blank.trim()].includes(area.value.trim());
let faults = null; // of the last check

function showMode(mode) {
  [place.hidden, asText.hidden] = [mode !== "form", mode === "form"];
  press(modes, mode);
}

async function openForm() {
  const problem = await builder.follow();
  showMode(problem ? "text" : "form");
  if (problem) notice.textContent = `The form cannot show this yet. ${sentence(problem)}`;
  else notice.textContent = /^\s*#|\s#\s/m.test(area.value) ? "A change in the form rewrites the text, without its comments." : "";
  if (faults) showFaults(faults);
}

function showPoints({ available, spent, left } = {}) {
  if (left === undefined) return points.classList.add("stale");
  const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 6 });
  points.className = "";
  const balance = `${figure(Math.abs(left))} ${Math.abs(left) === 1 ? "point" : "points"} ${left < 0 ? "over" : "left"}`;
  points.replaceChildren(element("b", {}, balance), " ", element("span", {}, `${figure(spent)} of ${figure(available)} spent`));
  tally.classList.toggle("warning", left < 0);
}

// A fault that has no field goes above them all.
function showFaults(problems) {
  const unplaced = builder.mark(untouched ? [] : problems).filter(({ fault }) => !fault);
  place.prepend(...unplaced.map(({ words }) => element("p", { className: "fault warning", tabIndex: -1 }, words)));
  mend.textContent = untouched ? "Not yet begun" : problems.length ? `${problems.length} to mend` : "No faults";
  mend.className = `chip ${untouched ? "" : problems.length ? "bad" : "good"}`;
  mend.disabled = untouched || !problems.length;
}

place.addEventListener("input", () => (untouched = false));
area.addEventListener("input", (event) => ((untouched &&= !event.isTrusted), (notice.textContent = "")));
modes.addEventListener("click", ({ target }) => (target.value === "form" ? openForm() : target.value && showMode("text")));
mend.addEventListener("click", () => (place.hidden ? (asText.querySelector(".faults button") ?? area).focus() : reveal(place.querySelector(".fault"))));
form.addEventListener("replaced", () => {
  untouched = false;
  openForm();
});
form.addEventListener("checked", ({ detail: { answer } }) => {
  showPoints(answer.points);
  showFaults((faults = answer.problems));
});
openForm();
