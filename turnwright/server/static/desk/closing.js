// Previews and runs the turn, together with whatever is written on the cards above and has not been sent.
/** @import { Outcome } from "../lib/api.js" */
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, data, findAll, unfold } from "../lib/dom.js";
import { onSubmit } from "../lib/events.js";
import { fieldsOf } from "../lib/form_values.js";
import { answerIn } from "./actions.js";
import { isWritten } from "./cards.js";
import { placed, resultsOf, send } from "./sending.js";

const listed = new Intl.ListFormat("en-GB");

/** @param {string} selector */
const formsLike = (selector) => findAll(document, selector, HTMLFormElement);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const writtenCards = () => formsLike("form.action, form.unplayed").filter(isWritten);

/** @param {HTMLFormElement[]} cards */
function planOf(cards) {
  const orders = cards.filter((card) => card.matches(".unplayed"));
  const battles = formsLike("form.meeting").filter((card) => fieldsOf(card).fight);
  return {
    orders: Object.fromEntries(orders.map((card) => [data(card, "power"), fieldsOf(card).text])),
    answers: cards.filter((card) => card.matches(".action")).map(answerIn),
    battles: battles.map((card) => data(card, "place")),
  };
}

function planInWords() {
  const { orders, answers, battles } = planOf(writtenCards());
  const powers = Object.keys(orders);
  const parts = [
    powers.length ? `sends your orders for ${listed.format(powers)}` : "",
    answers.length ? `answers ${counted(answers.length, "action")}` : "",
    battles.length ? `fights at ${listed.format(battles)}` : "",
  ].filter(Boolean);
  const [actions, sheets] = ["form.action", "[data-group^='sheet ']"].map((each) => formsLike(each).length);
  const left = [
    actions > answers.length ? counted(actions - answers.length, "action") : "",
    sheets ? counted(sheets, "sheet") : "",
  ].filter(Boolean);
  const also = parts.length ? `Running the turn also ${parts.join("; ")}. ` : "";
  return also + (left.length ? `${listed.format(left)} will be left waiting.` : "");
}

/**
 * A preview runs the whole turn, so it is asked for only while it is in sight.
 * @param {HTMLFormElement} form
 */
function previewInSight(form) {
  const place = byId("preview");
  let isInSight = false;
  let shownFor = "";
  const preview = debounce(500, async (overtaken) => {
    const plan = planOf(writtenCards().filter((card) => card.matches(":valid")));
    const wanted = JSON.stringify(plan);
    if (!form.isConnected) return;
    place.classList.toggle("stale", wanted !== shownFor);
    if (wanted === shownFor || !isInSight) return;
    /** @type {Outcome} */
    const { ok, status, answer } = await call("POST", `${data(form, "route")}/preview`, plan);
    if (overtaken() || !form.isConnected) return;
    shownFor = status ? wanted : "";
    if (ok) place.innerHTML = answer.text ?? "";
    else place.replaceChildren(...answer.problems.map(placed));
    place.classList.remove("stale");
  });
  new IntersectionObserver((entries) => {
    isInSight = entries.some((entry) => entry.isIntersecting);
    preview();
  }).observe(form);
  return preview;
}

/** @param {HTMLFormElement} form */
export function serveClosing(form) {
  const preview = previewInSight(form);
  const describe = () => byId("plan").replaceChildren(planInWords());
  describe();
  byId("desk").addEventListener("input", () => {
    describe();
    preview();
  });
  onSubmit(form, async (pressed) => {
    const cards = writtenCards();
    const unfinished = cards.find((card) => card.matches(":invalid"));
    if (unfinished) {
      unfold(unfinished.querySelector(":invalid"));
      return unfinished.reportValidity();
    }
    const pasted = formsLike("#thread").some(isWritten);
    if (pasted && !confirm("What you pasted has not been recorded. Run the turn without it?")) return;
    const fields = fieldsOf(form, pressed);
    const body = { ...fields, ...planOf(cards) };
    const sent = [...cards, ...formsLike("form.meeting")];
    const next = resultsOf(String(fields.turn));
    if (await send(form, pressed, { body, cards: sent, next, toldIn: "" })) scrollTo(0, 0);
  });
}
