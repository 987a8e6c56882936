// "I am ready" may run the turn at once, so it first looks for changes that were typed and not sent, on any device.
/** @import { Outcome } from "../lib/api.js" */

import { Draft } from "../editor/drafts.js";
import { drafting } from "../editor/editor.js";
import { warning } from "../lib/answers.js";
import { call, randomId } from "../lib/api.js";
import { button, data, element, find, findAll } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { fieldsOf } from "../lib/form_values.js";
import { send } from "./forms.js";

/** @param {HTMLFormElement} form */
async function hasDraft(form) {
  const [address, subject] = [data(form, "drafts"), data(form, "subject")];
  await drafting?.save();
  if (Draft.held(address).some((each) => each.subject === subject && each.unsaved?.text)) return true;
  /** @type {Outcome<{ drafts: Record<string, unknown> }>} */
  const { answer } = await call("GET", address);
  return subject in (answer.drafts ?? {});
}

/**
 * If any line is refused, the player is not marked ready, and can mend it.
 * @param {HTMLFormElement} orders
 * @param {HTMLFormElement} form
 * @param {HTMLElement} pressed
 */
async function sendAndMark(orders, form, pressed) {
  const listening = new AbortController();
  on(
    orders,
    "sent",
    ({ answer, chores }) => {
      if (answer.problems.length) return;
      const body = { ...fieldsOf(form, pressed), version: answer.version };
      const marking = call("PUT", data(form, "api"), body, randomId());
      chores.push(marking.then((outcome) => answer.warnings.push(...outcome.answer.problems)));
    },
    { signal: listening.signal },
  );
  await send(orders);
  listening.abort();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} pressed
 */
function askFirst(form, pressed) {
  const edited = drafting?.isEdited && drafting.form;
  const first = edited
    ? button("Send them, and be ready", () => sendAndMark(edited, form, pressed), { className: "primary" })
    : element("a", { className: "button primary", href: data(form, "orders") }, "See them");
  const without = button("Be ready without them", () => send(form, pressed));
  const caution = warning({ message: "Your changes count only if you send them." });
  find(form, ".result").replaceChildren(caution, element("p", { className: "row" }, first, without));
  first.focus();
}

for (const form of findAll(document, "form[data-orders]", HTMLFormElement)) {
  form.addEventListener("submit", async (event) => {
    const pressed = event.submitter;
    if (!(pressed instanceof HTMLButtonElement) || pressed.value !== "true") return;
    event.preventDefault();
    if (drafting?.isEdited || (await hasDraft(form))) askFirst(form, pressed);
    else send(form, pressed);
  });
}
