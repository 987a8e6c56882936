// A form with data-check has its text checked as it is typed, and kept as a draft until it is sent.
import { offerAdding } from "./adding.js";
import { call, element, sentence, show, whenQuiet } from "./api.js";
import { Drafting } from "./drafting.js";
import { suggestionButtons } from "./suggestions.js";

function selectLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area.focus();
}

function checkAsTyped(form, area) {
  const [verdict, faults, forecast] = [".verdict", ".faults", ".forecast"].map((name) => form.querySelector(name));
  const fault = (problem, className, ...below) => {
    const link = { type: "button", onclick: () => selectLine(area, problem.line) };
    const said = problem.line ? element("button", link, sentence(problem)) : sentence(problem);
    return element("li", { className }, said, ...below);
  };
  const check = whenQuiet(400, async (overtaken) => {
    if (!area.value.trim()) return [verdict, faults].forEach((each) => each.replaceChildren());
    const text = area.value;
    const outcome = await call("POST", form.dataset.check, { text, add: form.elements.add?.checked });
    if (overtaken()) return;
    const { problems, warnings, orders = [] } = outcome.answer;
    const judged = outcome.ok || outcome.status === 422;
    verdict.textContent = !judged ? "Not checked" : problems.length ? `${problems.length} to mend` : "No faults";
    verdict.className = `verdict chip ${problems.length ? "bad" : "good"}`;
    const refusal = (problem) => {
      const refused = orders.find(({ line, message }) => line === problem.line && message === problem.message);
      return fault(problem, "warning", ...(refused ? suggestionButtons(area, text, refused) : []));
    };
    faults.replaceChildren(...problems.map(refusal), ...warnings.map((each) => fault(each, "quiet")));
    forecast.classList.toggle("stale", !outcome.ok);
    if (outcome.ok) show(forecast, outcome);
    form.dispatchEvent(new CustomEvent("checked", { detail: outcome }));
  });
  form.addEventListener("input", (event) => event.target.name && check());
  check();
}

// The editor of the page, if it has one.
export let drafting = null;

for (const form of document.querySelectorAll("form[data-check]")) {
  const area = form.elements.text;
  const editor = JSON.parse(form.querySelector("[data-editor]").dataset.editor);
  drafting = new Drafting(form, editor);
  if (form.elements.add) offerAdding(form, editor.sent, drafting);
  for (const button of form.querySelectorAll("[data-use]")) {
    button.onclick = () => drafting.replace({ ...drafting.content, text: button.dataset.use });
  }
  checkAsTyped(form, area);
  area.scrollTop = area.scrollHeight; // orders are written below the template's comments
}
