// The sheet as a form. The form only writes the editor's text, which is what is checked, kept and sent.
import { call, element, sentence } from "./api.js";
import "./editor.js";
import { drawSheet } from "./sheet-fields.js";
import { revive, Table, write } from "./toml.js";

const builder = document.getElementById("builder");
const form = builder.closest("form");
const area = form.elements.text;
const fields = JSON.parse(builder.dataset.fields);
const [tally, points, mend, asText, modes, notice] = ["tally", "points", "mend", "as-text", "modes", "notice"].map((id) => document.getElementById(id));

let sheet;
let written = { text: null, nodes: [] };
let untouched = !area.value.trim();

const entries = () => sheet.read() ?? new Table([]);

// Offers what the sheet's choices allow, and lets each long list say what is picked in it.
function settle() {
  const values = new Map(entries().entries);
  for (const node of builder.querySelectorAll("[data-when]")) {
    const [key, value] = JSON.parse(node.dataset.when);
    node.hidden = values.get(key) !== value;
  }
  for (const list of builder.querySelectorAll(".listens")) list.dispatchEvent(new Event("settled"));
}

function rewrite() {
  settle();
  written = write(entries());
  area.value = written.text || 'name = ""\n';
  notice.textContent = "";
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

function showMode(mode) {
  [builder.hidden, asText.hidden] = [mode !== "form", mode === "form"];
  for (const button of modes.children) button.ariaPressed = String(button.value === mode);
}

async function openForm() {
  const text = area.value;
  if (text !== written.text) {
    const { ok, answer } = text.trim() ? await call("POST", builder.dataset.entries, { text }) : { ok: true, answer: {} };
    if (text !== area.value) return;
    if (!ok) {
      notice.textContent = `The form cannot show this yet. ${sentence(answer.problems[0])}`;
      return showMode("text");
    }
    sheet = drawSheet(fields, revive(answer.sheet));
    builder.replaceChildren(sheet.node);
    settle();
    notice.textContent = /^\s*#|\s#\s/m.test(text) ? "A change in the form rewrites the text, without its comments." : "";
    if (!text.trim() || write(entries()).text === text) rewrite();
  }
  showMode("form");
}

function showPoints({ available, spent, left } = {}) {
  if (left === undefined) return points.classList.add("stale");
  const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 6 });
  points.className = "";
  const balance = `${figure(Math.abs(left))} ${Math.abs(left) === 1 ? "point" : "points"} ${left < 0 ? "over" : "left"}`;
  points.replaceChildren(element("b", {}, balance), " ", element("span", {}, `${figure(spent)} of ${figure(available)} spent`));
  tally.classList.toggle("warning", left < 0);
}

// Each fault goes under the field that wrote its line, or else above them all.
function showFaults(problems) {
  for (const old of builder.querySelectorAll(".fault")) old.remove();
  for (const problem of untouched ? [] : problems) {
    const node = area.value === written.text && written.nodes[problem.line - 1];
    const words = sentence({ message: node ? problem.message.replace(/^([\w.[\]-]|"[^"]*")+: /, "") : problem.message });
    const fault = element("p", { className: "fault warning", tabIndex: -1 }, words);
    if (!node) builder.prepend(fault);
    else if (node.matches("fieldset")) node.firstChild.after(fault);
    else node.append(fault);
  }
  mend.textContent = untouched ? "Not yet begun" : problems.length ? `${problems.length} to mend` : "No faults";
  mend.className = `chip ${untouched ? "" : problems.length ? "bad" : "good"}`;
  mend.disabled = untouched || !problems.length;
}

builder.addEventListener("input", () => ((untouched = false), rewrite()));
builder.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
area.addEventListener("input", (event) => (untouched &&= !event.isTrusted));
modes.addEventListener("click", ({ target }) => (target.value === "form" ? openForm() : target.value && showMode("text")));
mend.addEventListener("click", () => (builder.hidden ? asText.querySelector(".faults button") ?? area : builder.querySelector(".fault"))?.focus());
form.addEventListener("checked", ({ detail: { answer } }) => {
  showPoints(answer.points);
  showFaults(answer.problems);
});
openForm();
