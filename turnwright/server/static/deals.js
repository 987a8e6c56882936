// The deals page: each button, and the form for an offer, leaves a line for the orders editor.
import { call, element, sentence, whenQuiet } from "./api.js";

const { orders } = document.getElementById("deals").dataset;

function write(line) {
  sessionStorage.setItem(`line for ${orders}`, line);
  location.assign(orders);
}

for (const button of document.querySelectorAll("[data-order]")) button.onclick = () => write(button.dataset.order);

function payments(fieldset) {
  const rows = [...(fieldset?.querySelectorAll(".fields") ?? [])];
  const parts = (row) => [...row.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each.value.trim()]);
  return rows.map((row) => Object.fromEntries(parts(row))).filter(({ amount }) => amount);
}

// Gives { line }, or { fault } if the fields make none.
function offerIn({ partner, gives, gets, term, title, secret, clauses }) {
  const [sides, turns, words] = [[gives, gets].map(payments), term.value.trim(), clauses.value.trim()];
  const timings = new Set(sides.flat().map(({ when }) => when));
  if (!timings.size && !words) return { fault: "Give an amount, or some clauses." };
  if (timings.has("last") && !turns) return { fault: "Give the term, at whose end the payment is made." };
  const [ours, theirs] = sides.map((side) => {
    const each = side.map(({ amount, stock, when }) => `${amount} ${stock} ${when === "last" ? `after ${turns} turns` : when}`);
    return each.join(" and ") || "nothing";
  });
  const termIsSaid = timings.has("last") && !words && !timings.has("a turn") && !timings.has("a year");
  const name = title.value.trim().replaceAll('"', "'");
  const parts = [
    `offer ${partner.value} ${timings.size ? `${ours} for ${theirs}` : "a pact"}`,
    turns && !termIsSaid && ` for ${turns} turns`,
    name && ` as "${name}"`,
    secret.checked && " in secret",
    words && `: ${words}`,
  ];
  return { line: parts.filter(Boolean).join("") };
}

const form = document.getElementById("offer");
if (form) {
  const result = form.querySelector(".result");
  const warning = (text) => element("p", { className: "warning" }, text);
  const check = whenQuiet(400, async (overtaken) => {
    const { line, fault } = offerIn(form.elements);
    if (fault) return result.replaceChildren(element("p", { className: "quiet" }, fault));
    const { answer } = await call("POST", form.dataset.trial, { text: line, add: true });
    if (overtaken()) return;
    const faults = answer.problems.map(({ message }) => warning(sentence({ message })));
    const meaning = faults.length ? [] : answer.orders.map(({ message }) => element("p", {}, `It ${message}`));
    result.replaceChildren(element("pre", {}, line), ...faults, ...meaning);
  });
  form.addEventListener("input", check);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { line, fault } = offerIn(form.elements);
    if (line) write(line);
    else result.replaceChildren(warning(fault));
  });
  for (const button of form.querySelectorAll(".more")) {
    button.onclick = () => {
      const row = button.closest("fieldset").querySelector(".fields").cloneNode(true);
      button.parentElement.before(row);
      Object.assign(row.querySelector("input"), { value: "" }).focus();
    };
  }
}
