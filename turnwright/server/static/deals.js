// The deals page: each button, and the form for an offer, adds a line to the orders editor.
import { call, element, warning, whenQuiet } from "./api.js";
import { takeToEditor } from "./lines.js";

const { orders, lines } = document.getElementById("deals").dataset;

for (const button of document.querySelectorAll("[data-reply]")) {
  const result = button.closest(".deal").querySelector(".result");
  const { deal, reply } = button.dataset;
  button.onclick = () => takeToEditor(orders, `${lines}/answer`, { deal, reply }, result);
}

function payments(fieldset) {
  const rows = [...(fieldset?.querySelectorAll(".fields") ?? [])];
  const parts = (row) => [...row.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each.value.trim()]);
  return rows.map((row) => Object.fromEntries(parts(row))).filter(({ amount }) => amount);
}

function offerIn({ partner, gives, gets, term, title, secret, clauses }) {
  return {
    partner: partner.value,
    gives: payments(gives),
    gets: payments(gets),
    term: term.value,
    name: title.value,
    secret: secret.checked,
    clauses: clauses.value,
  };
}

const form = document.getElementById("offer");
if (form) {
  const result = form.querySelector(".result");
  const check = whenQuiet(400, async (overtaken) => {
    const written = await call("POST", `${lines}/offer`, offerIn(form.elements));
    const { line } = written.answer;
    const { answer } = written.ok ? await call("POST", form.dataset.trial, { text: line, add: true }) : written;
    if (overtaken()) return;
    const faults = answer.problems.map(warning);
    if (!written.ok) return result.replaceChildren(...faults);
    const meaning = faults.length ? [] : answer.orders.map(({ message }) => element("p", {}, `It ${message}`));
    result.replaceChildren(element("pre", {}, line), ...faults, ...meaning);
  });
  form.addEventListener("input", check);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    takeToEditor(orders, `${lines}/offer`, offerIn(form.elements), result);
  });
  for (const button of form.querySelectorAll(".more")) {
    button.onclick = () => {
      const row = button.closest("fieldset").querySelector(".fields").cloneNode(true);
      button.parentElement.before(row);
      Object.assign(row.querySelector("input"), { value: "" }).focus();
    };
  }
}
