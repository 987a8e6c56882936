// The form for a published game's own orders, and beside it their faults or what the players will read of them.
import { show } from "./answers.js";
import { call } from "./api.js";
import { Builder } from "./builder.js";
import { debounce } from "./debounce.js";
import { byId, control, data } from "./dom.js";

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
