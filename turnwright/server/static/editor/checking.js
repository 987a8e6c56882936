// Has the server check an editor's text as it is typed, and shows its faults and its forecast.
/** @import { Outcome, Problem } from "../lib/api.js" */
/** @import { Drafting } from "./drafting.js" */
/** @import { Verdict } from "./suggestions.js" */
import { sentence, show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { button, data, element, find, isControl } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { suggestionButtons } from "./suggestions.js";

/** @typedef {{ available: number, spent: number, left: number }} Points */
/** @typedef {{ orders?: Verdict[], points?: Points | null }} Checked Orders have the first, and a sheet the second. */

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} number
 */
function selectLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area.focus();
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {Problem} problem
 * @param {string} className
 * @param {HTMLElement[]} below
 */
function faultItem(area, problem, className, below = []) {
  const { line } = problem;
  const said = line ? button(sentence(problem), () => selectLine(area, line)) : sentence(problem);
  return element("li", { className }, said, ...below);
}

/** @param {Outcome} outcome */
function verdictOn({ ok, status, answer: { problems } }) {
  if (!ok && status !== 422) return "Not checked";
  return problems.length ? `${problems.length} to mend` : "No faults";
}

/** @param {Drafting} editor */
export function checkAsTyped({ form, area, tick }) {
  const [verdict, faults, forecast] = [".verdict", ".faults", ".forecast"].map((name) => find(form, name));
  const check = debounce(400, async (overtaken) => {
    const text = area.value;
    if (!text.trim()) {
      verdict.replaceChildren();
      faults.replaceChildren();
      return;
    }
    /** @type {Outcome<Checked>} */
    const outcome = await call("POST", data(form, "check"), { text, add: tick?.checked });
    if (overtaken()) return;
    const { problems, warnings, orders = [] } = outcome.answer;
    verdict.textContent = verdictOn(outcome);
    verdict.className = `verdict chip ${problems.length ? "bad" : "good"}`;
    const refusals = problems.map((problem) => {
      const refused = orders.find(
        ({ line, message }) => line === problem.line && message === problem.message,
      );
      return faultItem(area, problem, "warning", refused && suggestionButtons(area, text, refused));
    });
    faults.replaceChildren(...refusals, ...warnings.map((each) => faultItem(area, each, "quiet")));
    forecast.classList.toggle("stale", !outcome.ok);
    if (outcome.ok) show(forecast, outcome);
    emit(form, "checked", outcome);
  });
  form.addEventListener("input", ({ target }) => isControl(target) && target.name && check());
  check();
}
