// Starts a playtest and follows it. It runs on the server, so it is found again after a reload.
/** @import { Outcome } from "../lib/api.js" */
import { show, warning } from "../lib/answers.js";
import { call, isConclusive } from "../lib/api.js";
import { byId, control, data, find, unfold } from "../lib/dom.js";
import { fieldsOf } from "../lib/form_values.js";
import { handedRulebook } from "./playtest_link.js";

/** @typedef {{ state: string, played: number, games: number, findings: object | null, charts?: string }} Status */

const ADDRESS = "/api/playtest";
const PAUSE_MS = 1000;

const form = byId("playtest", HTMLFormElement);
const playing = find(form, ".playing");
const bar = find(playing, "progress", HTMLProgressElement);
const result = find(form, ".result");
let timer = 0;

/** @param {Outcome<Status>} outcome */
function follow(outcome) {
  clearTimeout(timer);
  if (!outcome.ok) {
    show(result, outcome);
    if (!(isConclusive(outcome) || playing.hidden)) timer = setTimeout(refresh, PAUSE_MS);
    return;
  }
  const { state, played, games, findings, charts, text, warnings } = outcome.answer;
  const isRunning = state === "running";
  result.replaceChildren(...warnings.map(warning));
  byId("play").hidden = isRunning;
  byId("stop").hidden = !isRunning;
  playing.hidden = state === "none";
  bar.max = games || 1;
  if (isRunning && !played) bar.removeAttribute("value");
  else bar.value = played;
  const ending = isRunning
    ? ". You can leave this page and come back."
    : state === "done"
      ? "."
      : ", and stopped.";
  find(playing, "span").textContent = `Played ${played} of ${games}${ending}`;
  byId("charts").innerHTML = charts ?? "";
  byId("findings").innerHTML = findings ? (text ?? "") : "";
  if (isRunning) timer = setTimeout(refresh, PAUSE_MS);
}

async function refresh() {
  follow(await call("GET", ADDRESS));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  follow(await call("POST", data(form, "start"), fieldsOf(form)));
});
byId("stop").addEventListener("click", async () => follow(await call("DELETE", ADDRESS)));

const draft = handedRulebook();
if (draft && form.elements.namedItem("rulebook")) {
  const field = control(form, "rulebook", HTMLTextAreaElement);
  field.value = draft;
  unfold(field);
  byId("draft").hidden = false;
}
refresh();
