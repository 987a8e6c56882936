// A form with data-check has its text checked as it is typed, and kept as a draft until it is sent.
import { call, element, sentence, show, whenQuiet } from "./api.js";
import { Drafts } from "./drafts.js";

export function addLine(area, line) {
  area.value += (area.value === "" || area.value.endsWith("\n") ? "" : "\n") + line + "\n";
  area.scrollTop = area.scrollHeight;
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

function selectLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area.focus();
}

function checkAsTyped(form, area) {
  const [verdict, faults, forecast] = [".verdict", ".faults", ".forecast"].map((name) => form.querySelector(name));
  const fault = (problem, className) => {
    const link = { type: "button", onclick: () => selectLine(area, problem.line) };
    return element("li", { className }, problem.line ? element("button", link, sentence(problem)) : sentence(problem));
  };
  const check = whenQuiet(400, async (overtaken) => {
    if (!area.value.trim()) return [verdict, faults].forEach((each) => each.replaceChildren());
    const outcome = await call("POST", form.dataset.check, { text: area.value, add: form.elements.add?.checked });
    if (overtaken()) return;
    const { problems, warnings } = outcome.answer;
    const judged = outcome.ok || outcome.status === 422;
    verdict.textContent = !judged ? "Not checked" : problems.length ? `${problems.length} to mend` : "No faults";
    verdict.className = `verdict chip ${problems.length ? "bad" : "good"}`;
    faults.replaceChildren(...problems.map((each) => fault(each, "warning")), ...warnings.map((each) => fault(each, "quiet")));
    forecast.classList.toggle("stale", !outcome.ok);
    if (outcome.ok) show(forecast, outcome);
    form.dispatchEvent(new CustomEvent("checked", { detail: outcome }));
  });
  form.addEventListener("input", (event) => event.target.name && check());
  check();
}

function keepDraft(form, area) {
  const { subject } = form.dataset;
  const drafts = new Drafts(form.dataset.drafts);
  const note = form.querySelector(".saved");
  let sent = false;
  const save = whenQuiet(700, async (overtaken) => {
    const saved = sent || (await drafts.save(subject, area.value));
    if (!overtaken() && !sent) note.textContent = saved ? "Draft saved" : "Draft kept in this browser";
  });
  area.addEventListener("input", () => {
    drafts.hold(subject, area.value);
    note.textContent = "";
    save();
  });
  addEventListener("online", () => drafts.held(subject) !== null && save());
  form.addEventListener("sent", (event) => {
    sent = true;
    drafts.hold(subject, "");
    event.detail.chores.push(drafts.save(subject, ""));
  });

  // A button with data-use puts its text in the editor. If that was another draft, it then has no more use.
  for (const button of document.querySelectorAll("[data-use]")) {
    button.addEventListener("click", async () => {
      if (!confirm("Replace what is in the editor?")) return;
      area.value = button.dataset.use;
      area.dispatchEvent(new Event("input", { bubbles: true }));
      area.focus();
      const other = button.form.elements.subject?.value;
      if (other && (await drafts.save(other, ""))) button.form.remove();
    });
  }

  if (drafts.held(subject) !== null) {
    area.value = drafts.held(subject) || area.value;
    if (drafts.held(subject)) save();
    else drafts.save(subject, "");
  }
  // What was typed offline for a turn that has since run is shown by the server, once it has it.
  const others = drafts.unsaved().filter((other) => other !== subject);
  Promise.all(others.map((other) => drafts.save(other, drafts.held(other)))).then((saved) => {
    const family = (each) => each.replace(/[^:]*$/, "");
    if (others.some((other) => family(other) && family(other) === family(subject)) && saved.every(Boolean)) location.reload();
  });
}

for (const form of document.querySelectorAll("form[data-check]")) {
  const area = form.elements.text;
  keepDraft(form, area);
  checkAsTyped(form, area);
  area.scrollTop = area.scrollHeight; // orders are written below the template's comments

  // Another page, such as the designer, may have left a line for the orders.
  const left = `line for ${location.pathname}`;
  if (sessionStorage.getItem(left)) addLine(area, sessionStorage.getItem(left));
  sessionStorage.removeItem(left);
}
