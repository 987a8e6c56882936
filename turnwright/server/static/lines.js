// The server writes each order that a button or a form asks for, and puts it where in the editor it will run.
import { call, warning } from "./api.js";
import { Stored } from "./storage.js";

const left = new Stored(sessionStorage, "line"); // by the path of the editor's page

// Asks `address` for the editor's text with a line added. Gives the outcome of that call.
export async function addLine(form, address, order) {
  const { text: area, add } = form.elements;
  for (;;) {
    const text = area.value;
    const outcome = await call("POST", address, { ...order, text, add: add?.checked });
    if (!outcome.ok) return outcome;
    if (area.value !== text) continue; // more was typed meanwhile
    const { post, number } = outcome.answer;
    area.value = post;
    area.scrollTop = (area.scrollHeight * number) / post.split("\n").length - area.clientHeight / 2;
    area.dispatchEvent(new Event("input", { bubbles: true }));
    return outcome;
  }
}

// Goes to an editor's page, which adds the line. If it cannot be written, `place` says why and the form stays.
export async function takeToEditor(editor, address, order, place) {
  const { ok, answer } = await call("POST", address, order);
  if (!ok) return place.replaceChildren(...answer.problems.map(warning));
  left.set(new URL(editor, location.href).pathname, { address, order, line: answer.line });
  location.assign(editor);
}

// Adds the line that another page left for this one.
export async function collectLine(form, place) {
  const waiting = left.take(location.pathname);
  if (!waiting) return;
  const { ok, answer } = await addLine(form, waiting.address, waiting.order);
  if (!ok) place.replaceChildren(...[{ message: `this line was not added: ${waiting.line}` }, ...answer.problems].map(warning));
}
