// An action's card: its reply, its roll and its effects, which are sent as one answer.
import { control, find, findAll } from "../lib/dom.js";
import { onSubmit } from "../lib/events.js";
import { fieldsOf } from "../lib/form_values.js";
import { send } from "./sending.js";

/** @param {HTMLFormElement} card */
export function answerIn(card) {
  const { power, action, version, reply, effects, refused, dice, target, ...rest } = fieldsOf(card);
  const { reply_if_failed, effects_if_failed } = rest;
  const failure = target === undefined ? {} : { target, reply_if_failed, effects_if_failed };
  const roll = dice && !refused ? { dice, ...failure } : undefined;
  return { power, action, version, approved: !refused, reply, effects, roll };
}

/**
 * Shows the fields for failure once the roll has a target, and no roll for an action that is refused.
 * @param {HTMLFormElement} card
 */
function arrange(card) {
  const { refused, target, reply_if_failed, effects_if_failed } = fieldsOf(card);
  const canFail = !refused && (target !== undefined || Boolean(reply_if_failed || effects_if_failed));
  find(card, ".failure").hidden = !canFail;
  for (const each of findAll(card, ".rolling")) each.hidden = Boolean(refused);
  for (const name of ["dice", "target"]) control(card, name, HTMLInputElement).required = canFail;
  control(card, "reply_if_failed", HTMLTextAreaElement).required = canFail;
}

/** @param {HTMLFormElement} card */
export function serveAction(card) {
  arrange(card);
  card.addEventListener("input", () => arrange(card));
  onSubmit(card, () => {
    const { turn, line } = fieldsOf(card);
    send(card, null, { body: { turn, line, ...answerIn(card) } });
  });
}
