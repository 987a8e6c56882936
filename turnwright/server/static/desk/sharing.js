// Copies the bulletin or a power's report, in the format that this browser last used for the game.
import { warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { copy, copyButton } from "../lib/copy.js";
import { byId, data, element, findAll } from "../lib/dom.js";
import { Stored } from "../lib/storage.js";

/** @type {Stored<string>} */
const formats = new Stored(localStorage, "copying");

/** @param {HTMLElement} button one with data-report, which is the report's route */
export async function copyReport(button) {
  const [menu, said] = [byId("format", HTMLSelectElement), byId("copied")];
  const query = { turn: data(byId("story"), "turn"), format: menu.value };
  const { ok, answer } = await call("GET", data(button, "report"), query);
  if (!ok) return said.replaceChildren(...answer.problems.map(warning));
  const text = answer.text ?? "";
  const what = `${button.textContent}, as ${menu.selectedOptions[0].text}`;
  // Some browsers let a page copy only in the instant of a click.
  const parts = (await copy(text, button)) ? [`Copied: ${what}.`] : [`Ready: ${what}.`, copyButton(text)];
  said.replaceChildren(element("p", { className: "row" }, ...parts));
}

export function serveSharing() {
  const menu = byId("format", HTMLSelectElement);
  menu.value = formats.get(location.pathname) ?? menu.value;
  menu.onchange = () => formats.set(location.pathname, menu.value);
  for (const button of findAll(document, "[data-report]")) button.onclick = () => copyReport(button);
}
