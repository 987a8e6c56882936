// "I am ready" may run the turn at once, so it first looks for changes that were typed and not sent, on any device.
import { call, element, randomId, warning } from "./api.js";
import { Draft } from "./drafts.js";
import { drafting } from "./editor.js";
import { fieldsOf, send } from "./forms.js";

async function hasDraft({ drafts: address, subject }) {
  await drafting?.save();
  if (Draft.held(address).some((each) => each.subject === subject && each.unsaved.text)) return true;
  const { answer } = await call("GET", address);
  return subject in (answer.drafts ?? {});
}

// If any line is refused, the player is not marked ready, and can mend it.
async function sendAndMark(form, button) {
  const mark = ({ detail: { answer, chores } }) => {
    if (answer.problems.length) return;
    const marking = call("PUT", form.dataset.api, { ...fieldsOf(form, button), version: answer.version }, randomId());
    chores.push(marking.then((outcome) => answer.warnings.push(...outcome.answer.problems)));
  };
  drafting.form.addEventListener("sent", mark);
  await send(drafting.form);
  drafting.form.removeEventListener("sent", mark);
}

function askFirst(form, button) {
  const choice = (onclick, label, className = "") => element("button", { type: "button", className, onclick }, label);
  const first = drafting?.isEdited
    ? choice(() => sendAndMark(form, button), "Send them, and be ready", "primary")
    : element("a", { className: "button primary", href: form.dataset.orders }, "See them");
  const choices = element("p", { className: "row" }, first, choice(() => send(form, button), "Be ready without them"));
  form.querySelector(".result").replaceChildren(warning({ message: "Your changes count only if you send them." }), choices);
  first.focus();
}

for (const form of document.querySelectorAll("form[data-orders]")) {
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (button.value !== "true") return;
    event.preventDefault();
    if (drafting?.isEdited || (await hasDraft(form.dataset))) askFirst(form, button);
    else send(form, button);
  });
}
