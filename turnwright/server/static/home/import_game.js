// The form that imports a game. Its file is read as it is sent.
import { warning } from "../lib/answers.js";
import { byId, control, data, find } from "../lib/dom.js";
import { encoded } from "../lib/uploads.js";
import { send } from "../site/forms.js";

const form = byId("import", HTMLFormElement);
const chooser = find(form, "[type=file]", HTMLInputElement);
const mostBytes = Number(data(chooser, "mostBytes"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const file = chooser.files?.[0];
  if (!file) return;
  if (file.size > mostBytes) {
    const message = `This file has over ${mostBytes.toLocaleString("en")} bytes. Ask the host to run turnwright import.`;
    find(form, ".result").replaceChildren(warning({ message }));
    return;
  }
  control(form, "file", HTMLInputElement).value = await encoded(file, mostBytes);
  send(form, event.submitter);
});
