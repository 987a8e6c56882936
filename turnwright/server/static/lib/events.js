// The events by which scripts tell each other what has happened to an element.
/** @import { Outcome } from "./api.js" */
/** @import { Checked } from "../editor/checking.js" */
/** @import { Accepted } from "../site/forms.js" */
/** @import { Value } from "../builder/table.js" */

/**
 * @typedef {object} Details
 * @property {Outcome<Checked>} checked An editor's form: the server has judged its text.
 * @property {null} drawn The document: the desk has been drawn again, with new forms.
 * @property {null} replaced An editor's form: another text has been put in it.
 * @property {{ answer: Accepted, chores: Promise<unknown>[] }} sent A form: the server has accepted it. The page
 *   moves on once every promise that is added to `chores` is done.
 * @property {string} travelled The history slider: it has come to rest at this point.
 * @property {Map<string, Value>} settle Part of a builder: these are now the file's top-level values.
 */

/**
 * @template {keyof Details} Name
 * @param {EventTarget} target
 * @param {Name} name
 * @param {Details[Name]} detail
 */
export function emit(target, name, detail) {
  target.dispatchEvent(new CustomEvent(name, { detail }));
}

/**
 * @template {keyof Details} Name
 * @param {EventTarget} target
 * @param {Name} name
 * @param {(detail: Details[Name]) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function on(target, name, listener, options) {
  target.addEventListener(name, (event) => event instanceof CustomEvent && listener(event.detail), options);
}

/**
 * Sends the input event that a field would have sent, if its user and not a script had changed it.
 * @param {EventTarget} field
 * @param {string} [was] the text before, if nobody edited it and it was only laid out afresh
 */
export function emitInput(field, was) {
  field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: { was } }));
}

/**
 * The `was` that `emitInput` was given.
 * @param {Event} event
 * @returns {string | undefined}
 */
export const textBeforeLayout = (event) => (event instanceof CustomEvent ? event.detail.was : undefined);

/**
 * Does this in place of sending the form's fields.
 * @param {HTMLFormElement} form
 * @param {(pressed: HTMLElement | null) => unknown} act
 */
export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.submitter);
  });
}
