// The reader's own time zone: offered for a new schedule, and used to repeat a deadline that is in another.
import { data, findAll } from "../lib/dom.js";

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const field of findAll(document, "[data-own-zone]", HTMLInputElement)) {
  if ([...(field.list?.options ?? [])].some((option) => option.value === own)) field.value = own;
}

for (const line of findAll(document, "[data-moment]")) {
  const when = new Date(data(line, "moment")).toLocaleString("en-GB", {
    dateStyle: "full",
    timeStyle: "short",
  });
  line.textContent = `Where you are, that is ${when}.`;
  line.hidden = line.dataset.zone === own;
}
