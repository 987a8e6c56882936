// The menus write a design, which is priced as it changes and can be carried to the order editor.
import { call, sentence, show, whenQuiet } from "./api.js";
import { takeToEditor } from "./lines.js";

const form = document.getElementById("designer");
const { name, design } = form.elements;
const [verdict, forecast] = [form.querySelector(".verdict"), form.querySelector(".forecast")];

const price = whenQuiet(200, async (overtaken) => {
  const outcome = await call("POST", form.dataset.quote, { design: design.value });
  if (overtaken()) return;
  show(forecast, outcome);
  const facts = [...(forecast.querySelector("dl")?.querySelectorAll("dt") ?? [])];
  verdict.classList.toggle("warning", !outcome.ok);
  verdict.textContent = outcome.ok
    ? facts.map((label) => `${label.textContent}: ${label.nextElementSibling.textContent}`).join(" · ")
    : sentence(outcome.answer.problems[0]);
});

function compose() {
  design.value = [...form.querySelectorAll("select")].map((menu) => menu.value).filter(Boolean).join(", ");
  price();
}

form.addEventListener("change", ({ target }) => target.tagName === "SELECT" && compose());
design.addEventListener("input", price);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const address = form.dataset.quote.replace(/quote$/, "lines/design");
  takeToEditor(form.dataset.editor, address, { name: name.value, design: design.value }, verdict);
});
compose();
