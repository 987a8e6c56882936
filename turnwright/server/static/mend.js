// A correction starts from what was recorded. What the GM has typed is replaced only if they agree.
import { call, show } from "./api.js";

const form = document.getElementById("mend");
let recorded = "";
let asked = 0;

async function fill() {
  const { power, orders_of: turn, text } = form.elements;
  const mine = ++asked;
  const outcome = await call("GET", form.dataset.api, { power: power.value, orders_of: turn.value });
  if (mine !== asked) return;
  if (!outcome.ok) return show(form.querySelector(".result"), outcome);
  if (text.value !== recorded && !confirm("Replace what you have typed with what was recorded?")) return;
  text.value = outcome.answer.recorded;
  recorded = text.value;
  form.querySelector(".result").replaceChildren();
}

form?.closest("details").addEventListener("toggle", fill, { once: true });
form?.addEventListener("change", ({ target }) => target.tagName === "SELECT" && fill());
