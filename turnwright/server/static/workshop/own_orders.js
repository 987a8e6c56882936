// The form for a published game's own orders, and beside it their faults or what the players will read of them.

import { Builder } from "../builder/builder.js";
import { show } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, control, data } from "../lib/dom.js";

const form = byId("own-orders", HTMLFormElement);
const area = control(form, "text", HTMLTextAreaElement);
const builder = new Builder(byId("builder"), JSON.parse(data(byId("builder"), "fields")), area);

const check = debounce(300, async (overtaken) => {
  await builder.follow();
  const outcome = await call("POST", `${data(form, "api")}/check`, { text: area.value });
  if (overtaken()) return;
  builder.mark(outcome.answer.problems);
  show(byId("manual"), outcome);
});

area.addEventListener("input", check);
await builder.recover((text) => {
  area.value = text;
  check();
  return true;
});
await builder.follow();
check();
