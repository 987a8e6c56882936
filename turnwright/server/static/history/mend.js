// A correction starts from the text as it now stands: as it was sent, or as it was last corrected.
// What the GM has typed is replaced only if they agree. If they keep it, the standing text is shown below it.
/** @import { Outcome } from "../lib/api.js" */
import { show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { closest, control, data, element, find, findAll } from "../lib/dom.js";
import { forgetTyped } from "../site/typed.js";

let recorded = "";
let asked = 0;

/** @param {HTMLFormElement} form */
async function fill(form) {
  const power = control(form, "power", HTMLSelectElement);
  const turn = control(form, "orders_of", HTMLSelectElement);
  const text = control(form, "text", HTMLTextAreaElement);
  const version = control(form, "version", HTMLInputElement);
  const result = find(form, ".result");
  const mine = ++asked;
  version.value = "unseen"; // the server refuses this, so nothing is replaced that the GM has not seen
  /** @type {Outcome<{ recorded: string, mended_in: string | null, version: string }>} */
  const outcome = await call("GET", data(form, "api"), { power: power.value, orders_of: turn.value });
  if (mine !== asked) return;
  if (!outcome.ok) return show(result, outcome);
  const { recorded: standing, mended_in: mendedIn } = outcome.answer;
  const isUntouched = [recorded, standing].includes(text.value);
  result.replaceChildren();
  if (mendedIn) result.append(element("p", {}, `This was last corrected in ${mendedIn}.`));
  if (isUntouched || confirm("Replace what you have typed with what was recorded?")) {
    text.value = standing;
    recorded = text.value;
    forgetTyped(form, text.name); // or a reload would bring it back, under another power or turn
  } else {
    result.append(element("p", {}, "Your text would replace this:"), element("pre", {}, standing));
  }
  version.value = outcome.answer.version;
}

for (const form of findAll(document, "#mend", HTMLFormElement)) {
  closest(form, "details").addEventListener("toggle", () => fill(form), { once: true });
  form.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && fill(form));
}
