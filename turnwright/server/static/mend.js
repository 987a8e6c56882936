// A correction starts from the text as it now stands: as it was sent, or as it was last corrected.
// What the GM has typed is replaced only if they agree. If they keep it, the standing text is shown below it.
import { call, element, show } from "./api.js";

const form = document.getElementById("mend");
let recorded = "";
let asked = 0;

async function fill() {
  const { power, orders_of: turn, text, version } = form.elements;
  const result = form.querySelector(".result");
  const mine = ++asked;
  version.value = "unseen"; // the server refuses this, so nothing is replaced that the GM has not seen
  const outcome = await call("GET", form.dataset.api, { power: power.value, orders_of: turn.value });
  if (mine !== asked) return;
  if (!outcome.ok) return show(result, outcome);
  const { recorded: standing, mended_in: mendedIn } = outcome.answer;
  const isUntouched = [recorded, standing].includes(text.value);
  result.replaceChildren();
  if (mendedIn) result.append(element("p", {}, `This was last corrected in ${mendedIn}.`));
  if (isUntouched || confirm("Replace what you have typed with what was recorded?")) {
    text.value = standing;
    recorded = text.value;
  } else {
    result.append(element("p", {}, "Your text would replace this:"), element("pre", {}, standing));
  }
  version.value = outcome.answer.version;
}

form?.closest("details").addEventListener("toggle", fill, { once: true });
form?.addEventListener("change", ({ target }) => target.tagName === "SELECT" && fill());
