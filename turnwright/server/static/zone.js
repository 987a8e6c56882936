// The reader's own time zone: offered for a new schedule, and used to repeat a deadline that is in another.
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const field of document.querySelectorAll("[data-own-zone]")) {
  if ([...field.list.options].some((option) => option.value === own)) field.value = own;
}

for (const line of document.querySelectorAll("[data-moment]")) {
  const when = new Date(line.dataset.moment).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
  line.textContent = `Where you are, that is ${when}.`;
  line.hidden = line.dataset.zone === own;
}
