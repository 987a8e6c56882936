// Posts forms to the API as JSON. On a form, or on the button that was pressed:
//   data-api      the route; {name} takes that field out of the body
//   data-method   POST unless given
//   data-confirm  a question to ask first
//   data-then     "reload" (the default), "show", or an address in which {name} is a field of the answer
//   data-quiet    the next page shows only the answer's warnings; with "gist", its last part too
// On a field: data-json parses its value, and data-pairs reads lines of KEY = VALUE. Empty fields are left out.
// A field within data-if-edited is sent only if it differs from what the page put in it. Hidden fields are always sent.
// An option with data-version gives the request's version, when it is the one chosen.
// A form hears "sent" when the server has accepted it. The event's `detail` has the `answer`, and `chores`, a list of
// promises to wait for. If the game has moved on (409), the page is loaded again, and typed.js keeps what was typed.
import { call, element, randomId, segment, show } from "./api.js";
import { flashAnswer, flashRefusal } from "./flash.js";
import { Stored } from "./storage.js";
import { forgetTyped, idOf, isAllKept, isEdited } from "./typed.js";

const unanswered = new Stored(sessionStorage, "unanswered"); // a form's last request and its key, until an answer comes

export function fieldsOf(form, button) {
  const body = {};
  for (const field of form.elements) {
    if (!field.name || (field.type === "submit" && field !== button)) continue;
    const onlyIfEdited = !["hidden", "submit"].includes(field.type) && field.closest("[data-if-edited]");
    if (onlyIfEdited && !isEdited(field)) continue;
    const isJson = "json" in field.dataset || field.type === "number";
    if (field.type === "checkbox") body[field.name] = field.checked;
    else if (field.value === "" && (isJson || !onlyIfEdited)) continue;
    else if (isJson) body[field.name] = JSON.parse(field.value);
    else if ("pairs" in field.dataset) body[field.name] = pairs(field.value);
    else body[field.name] = field.value;
    if (field.selectedOptions?.[0]?.dataset.version) body.version = field.selectedOptions[0].dataset.version;
  }
  return body;
}

function pairs(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return Object.fromEntries(lines.map((line) => line.match(/^\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?$/).slice(1, 3).map((part) => part ?? "")));
}

// A request whose answer was lost may have been carried out, so it is sent again under the same key, even after a reload.
async function callOnce(form, method, address, body) {
  const request = JSON.stringify([method, address, body]);
  const earlier = unanswered.get(idOf(form));
  const key = earlier?.request === request ? earlier.key : randomId();
  unanswered.set(idOf(form), { request, key });
  const outcome = await call(method, address, body, key);
  if (outcome.status && outcome.status < 500) unanswered.delete(idOf(form));
  return outcome;
}

// Nothing can be typed into a form that is on its way, since it would be neither sent nor kept.
function setBusy(form, isBusy) {
  form.ariaBusy = isBusy ? "true" : null;
  for (const field of form.elements) if (field.matches("input, textarea")) field.readOnly = isBusy;
}

export async function send(form, button) {
  const { api, method = "POST", confirm: question, then = "reload", quiet } = { ...form.dataset, ...button?.dataset };
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  const body = fieldsOf(form, button);
  const address = api.replace(/{(\w+)}/g, (_, name) => {
    const value = String(body[name]);
    delete body[name];
    return segment(value);
  });
  setBusy(form, true);
  const outcome = await callOnce(form, method, address, body);
  if (outcome.ok && then !== "show") return moveOn(form, outcome.answer, then, quiet);
  if (outcome.status === 409 && isAllKept() && flashRefusal(outcome.answer, form)) return reload();
  setBusy(form, false);
  const result = form.querySelector(".result");
  show(result, outcome);
  if (outcome.status === 409) result.append(element("button", { type: "button", onclick: reload }, "Open the page afresh"));
  result.scrollIntoView({ block: "nearest" });
}

function reload() {
  history.scrollRestoration = "manual";
  location.replace(location.pathname + location.search);
}

async function moveOn(form, answer, then, quiet) {
  forgetTyped(form);
  const chores = [];
  form.dispatchEvent(new CustomEvent("sent", { detail: { answer, chores } }));
  await Promise.all(chores);
  flashAnswer(answer, quiet);
  if (then === "reload") reload();
  else location.assign(then.replace(/{(\w+)}/g, (_, name) => segment(answer[name])));
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api || event.defaultPrevented) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

// A field with data-fills copies the label of the option that it names into another field.
document.addEventListener("input", ({ target }) => {
  const option = target.dataset.fills && [...target.list.options].find((each) => each.value === target.value);
  if (!option) return;
  const filled = target.form.elements[target.dataset.fills];
  filled.value = option.label;
  filled.dispatchEvent(new Event("input", { bubbles: true }));
});

// A page that the browser kept for its Back button shows a game that may have moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());
