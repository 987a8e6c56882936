// A field with data-fills copies the label of the option that it names into another field.
import { closest, control, data, findAll } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";

for (const field of findAll(document, "[data-fills]", HTMLInputElement)) {
  const filled = control(closest(field, "form", HTMLFormElement), data(field, "fills"), HTMLInputElement);
  field.addEventListener("input", () => {
    const option = [...(field.list?.options ?? [])].find((each) => each.value === field.value);
    if (!option) return;
    filled.value = option.label;
    emitInput(filled);
  });
}
