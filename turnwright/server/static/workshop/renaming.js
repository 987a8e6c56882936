// The form that renames a figure throughout a rulebook's draft.
/** @import { Outcome } from "../lib/api.js" */
/** @import { Builder } from "../builder/builder.js" */
import { show, warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { byId, control, element, find } from "../lib/dom.js";

/**
 * @param {string} address the route that does it
 * @param {Builder} builder
 * @param {HTMLTextAreaElement} area which holds the draft
 * @param {(text: string) => void} use is given the new draft
 */
export function offerRenaming(address, builder, area, use) {
  const form = byId("rename", HTMLFormElement);
  const [old, name] = ["old", "new"].map((each) => control(form, each, HTMLInputElement));
  const result = find(form, ".result");

  old.addEventListener("focus", () => builder.suggest(old));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const trouble = await builder.write();
    if (trouble) return result.replaceChildren(warning(trouble));
    const rulebook = area.value;
    /** @type {Outcome<{ rulebook: string, old: string, new: string }>} */
    const outcome = await call("POST", address, { rulebook, old: old.value, new: name.value });
    if (!outcome.ok) return show(result, outcome);
    await builder.write();
    if (area.value !== rulebook) return form.requestSubmit(); // the draft was edited meanwhile
    const { answer } = outcome;
    use(answer.rulebook);
    form.reset();
    const done = element("p", {}, `In your draft, ${answer.old} is now ${answer.new}.`);
    result.replaceChildren(done, ...answer.warnings.map(warning));
  });
}
