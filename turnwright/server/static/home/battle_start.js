// The form for a battle on its own. An example or a file fills its text, which can then be changed.
/** @import { Outcome } from "../lib/api.js" */
import { warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { byId, control, data } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { encoded } from "../lib/uploads.js";

const area = control(byId("battle", HTMLFormElement), "text", HTMLTextAreaElement);
const examples = byId("example", HTMLSelectElement);
const chooser = byId("battle-file", HTMLInputElement);

const exampleShown = () => [...examples.options].find((option) => option.dataset.text === area.value);

function nameWhatIsShown() {
  examples.value = exampleShown()?.value ?? "";
}

/** @param {string} text */
function fill(text) {
  const isOwn = area.value.trim() !== "" && !exampleShown();
  if (!isOwn || confirm("Replace the battle file that is in the box?")) {
    area.value = text;
    emitInput(area);
  }
  nameWhatIsShown();
}

/** @param {File} file */
async function openFile(file) {
  const bytes = await encoded(file, Number(data(chooser, "mostBytes")));
  /** @type {Outcome<{ content: string }>} */
  const { ok, answer } = await call("POST", "/api/workshop/file", { file: bytes });
  byId("opened").replaceChildren(...[...answer.problems, ...answer.warnings].map(warning));
  if (ok) fill(answer.content);
  chooser.value = ""; // so that the same file can be chosen again once it is mended
}

examples.addEventListener("change", () => fill(data(examples.selectedOptions[0], "text")));
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (file) openFile(file);
});
area.addEventListener("input", nameWhatIsShown);
nameWhatIsShown();
