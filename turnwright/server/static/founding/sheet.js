// The sheet's page: its form or its text, with the points that are left and the faults to mend.
/** @import { Problem } from "../lib/api.js" */
/** @import { Points } from "../editor/checking.js" */

import { Builder, faultNote, reveal } from "../builder/builder.js";
import { drafting } from "../editor/editor.js";
import { sentence } from "../lib/answers.js";
import { byId, closest, control, data, element, find, findAll, press } from "../lib/dom.js";
import { on } from "../lib/events.js";

const BLANK = 'name = ""\n';

const ids = ["builder", "tally", "points", "as-text", "modes", "notice"];
const [place, tally, points, asText, modes, notice] = ids.map((id) => byId(id));
const mend = byId("mend", HTMLButtonElement);
const form = closest(place, "form", HTMLFormElement);
const area = control(form, "text", HTMLTextAreaElement);
const builder = new Builder(place, JSON.parse(data(place, "fields")), area, BLANK);
let untouched = ["", BLANK.trim()].includes(area.value.trim());
/** @type {Problem[] | null} Those of the last check. */
let faults = null;

/** @param {"form" | "text"} mode */
function showMode(mode) {
  place.hidden = mode !== "form";
  asText.hidden = mode !== "text";
  press(modes, mode);
}

async function openForm() {
  const problem = await builder.follow();
  showMode(problem ? "text" : "form");
  const hasComments = /^\s*#|\s#\s/m.test(area.value);
  if (problem) notice.textContent = `The form cannot show this yet. ${sentence(problem)}`;
  else
    notice.textContent = hasComments ? "A change in the form rewrites the text, without its comments." : "";
  if (faults) showFaults(faults);
}

/** @param {number} number */
const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 6 });

/** @param {Points} points */
function showPoints({ available, spent, left }) {
  const balance = `${figure(Math.abs(left))} ${Math.abs(left) === 1 ? "point" : "points"} ${left < 0 ? "over" : "left"}`;
  points.className = "";
  points.replaceChildren(
    element("b", {}, balance),
    " ",
    element("span", {}, `${figure(spent)} of ${figure(available)} spent`),
  );
  tally.classList.toggle("warning", left < 0);
}

/**
 * A fault that has no field goes above them all.
 * @param {Problem[]} problems
 */
function showFaults(problems) {
  const unplaced = builder.mark(untouched ? [] : problems).filter(({ fault }) => !fault);
  place.prepend(...unplaced.map(({ words }) => faultNote(words)));
  const [words, tone] = problems.length ? [`${problems.length} to mend`, "bad"] : ["No faults", "good"];
  mend.textContent = untouched ? "Not yet begun" : words;
  mend.className = untouched ? "chip" : `chip ${tone}`;
  mend.disabled = untouched || !problems.length;
}

place.addEventListener("input", () => {
  untouched = false;
});
area.addEventListener("input", (event) => {
  if (event.isTrusted) untouched = false;
  notice.textContent = "";
});
find(modes, "[value=form]").addEventListener("click", openForm);
find(modes, "[value=text]").addEventListener("click", async () => {
  if (!(await builder.write())) showMode("text");
});
mend.addEventListener("click", () => {
  if (place.hidden) (findAll(asText, ".faults button").at(0) ?? area).focus();
  else reveal(find(place, ".fault"));
});
on(form, "replaced", () => {
  untouched = false;
  openForm();
});
on(form, "checked", ({ answer }) => {
  if (answer.points) showPoints(answer.points);
  else points.classList.add("stale");
  faults = answer.problems;
  showFaults(faults);
});

if (await builder.recover((text) => drafting?.replace({ text, add: false }) ?? false)) untouched = false;
openForm();
