// The form for a battle on its own. An example or a file fills its text, which can then be changed.
import { byId, control, data } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { onTextChosen } from "../lib/uploads.js";

const area = control(byId("battle", HTMLFormElement), "text", HTMLTextAreaElement);
const examples = byId("example", HTMLSelectElement);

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

examples.addEventListener("change", () => fill(data(examples.selectedOptions[0], "text")));
onTextChosen(byId("battle-file", HTMLInputElement), byId("opened"), fill);
area.addEventListener("input", nameWhatIsShown);
nameWhatIsShown();
