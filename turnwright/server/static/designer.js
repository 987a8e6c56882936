// The menus write a design, which is priced as it changes and can be carried to the order editor.
import { sentence, show } from "./answers.js";
import { call } from "./api.js";
import { debounce } from "./debounce.js";
import { byId, control, data, find } from "./dom.js";
import { takeToEditor } from "./lines.js";

const form = byId("designer", HTMLFormElement);
const name = control(form, "name", HTMLInputElement);
const design = control(form, "design", HTMLInputElement);
const verdict = find(form, ".verdict");
const forecast = find(form, ".forecast");

const price = debounce(200, async (overtaken) => {
  const outcome = await call("POST", data(form, "quote"), { design: design.value });
  if (overtaken()) return;
  show(forecast, outcome);
  const facts = [...(forecast.querySelector("dl")?.querySelectorAll("dt") ?? [])];
  verdict.classList.toggle("warning", !outcome.ok);
  verdict.textContent = outcome.ok
    ? facts.map((label) => `${label.textContent}: ${label.nextElementSibling?.textContent}`).join(" · ")
    : sentence(outcome.answer.problems[0]);
});

function compose() {
  const chosen = [...form.querySelectorAll("select")].map((menu) => menu.value);
  design.value = chosen.filter(Boolean).join(", ");
  price();
}

form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && compose());
design.addEventListener("input", price);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const address = data(form, "quote").replace(/quote$/, "lines/design");
  takeToEditor(data(form, "editor"), address, { name: name.value, design: design.value }, verdict);
});
compose();
