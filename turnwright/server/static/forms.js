// Posts forms to the API as JSON. On a form, or on the button that was pressed:
//   data-api      the route; {name} takes that field out of the body
//   data-method   POST unless given
//   data-confirm  a question to ask first
//   data-then     "reload" (the default), "show", or an address in which {name} is a field of the answer
//   data-quiet    the next page does not show the answer; with "gist", it shows only the answer's last part
// On a field: data-json parses its value, and data-pairs reads lines of KEY = VALUE. Empty fields are left out.
// A form hears "sent" when the server has accepted it, and may push promises on to the event's `detail`.
import { call, element, segment, show } from "./api.js";
import { offerCopies } from "./copy.js";

const unanswered = new WeakMap(); // a form's last request and its key, until an answer comes

export function fieldsOf(form, button) {
  const body = {};
  for (const field of form.elements) {
    if (!field.name || (field.type === "submit" && field !== button)) continue;
    if (field.type === "checkbox") body[field.name] = field.checked;
    else if (field.value === "") continue;
    else if ("json" in field.dataset || field.type === "number") body[field.name] = JSON.parse(field.value);
    else if ("pairs" in field.dataset) body[field.name] = pairs(field.value);
    else body[field.name] = field.value;
  }
  return body;
}

function pairs(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return Object.fromEntries(lines.map((line) => line.match(/^\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?$/).slice(1, 3).map((part) => part ?? "")));
}

function keyFor(form, request) {
  if (unanswered.get(form)?.request !== request) {
    unanswered.set(form, { request, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  }
  return unanswered.get(form).key;
}

async function send(form, button) {
  const { api, method = "POST", confirm: question, then = "reload", quiet } = { ...form.dataset, ...button?.dataset };
  if (question && !confirm(question)) return;
  const body = fieldsOf(form, button);
  const address = api.replace(/{(\w+)}/g, (_, name) => {
    const value = String(body[name]);
    delete body[name];
    return segment(value);
  });
  form.ariaBusy = "true";
  const outcome = await call(method, address, body, keyFor(form, JSON.stringify([method, address, body])));
  if (outcome.status) unanswered.delete(form);
  if (outcome.ok && then !== "show") return moveOn(form, outcome.answer, then, quiet);
  form.ariaBusy = null;
  const result = form.querySelector(".result");
  show(result, outcome);
  if (outcome.status === 409) {
    result.append(element("button", { type: "button", onclick: () => location.reload() }, "Open the page afresh"));
  }
  result.scrollIntoView({ block: "nearest" });
}

async function moveOn(form, answer, then, quiet) {
  const chores = [];
  form.dispatchEvent(new CustomEvent("sent", { detail: chores }));
  await Promise.all(chores);
  const told = element("div", { innerHTML: answer.text ?? "" }).firstElementChild;
  if (quiet !== "") sessionStorage.setItem("flash", (quiet ? told?.lastElementChild : told)?.outerHTML ?? "");
  history.scrollRestoration = "manual";
  if (then === "reload") location.replace(location.pathname + location.search);
  else location.assign(then.replace(/{(\w+)}/g, (_, name) => segment(answer[name])));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy !== "true") send(form, event.submitter);
});

// A field with data-fills copies the label of the option that it names into another field.
document.addEventListener("input", ({ target }) => {
  const option = target.dataset.fills && [...target.list.options].find((each) => each.value === target.value);
  if (option) target.form.elements[target.dataset.fills].value = option.label;
});

// A page that the browser kept for its Back button shows a game that may have moved on.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const flash = document.getElementById("flash");
flash.innerHTML = sessionStorage.getItem("flash") ?? "";
sessionStorage.removeItem("flash");
if (flash.textContent.trim()) {
  flash.hidden = false;
  offerCopies(flash);
  flash.focus();
}
