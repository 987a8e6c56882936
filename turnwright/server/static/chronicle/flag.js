// A file chosen in an input with data-flag, which gives the limit in bytes, goes into its form's `flag` field.
import { closest, control, data, find, findAll } from "../lib/dom.js";
import { encoded } from "../lib/uploads.js";

for (const input of findAll(document, "[data-flag]", HTMLInputElement)) {
  const form = closest(input, "form", HTMLFormElement);
  const save = find(form, "button", HTMLButtonElement);
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    save.disabled = true;
    control(form, "flag", HTMLInputElement).value = file
      ? await encoded(file, Number(data(input, "flag")))
      : "";
    save.disabled = false;
  });
}
