// A draft is held in the browser at each keystroke, and saved on the server soon after. Once the server has it the
// browser forgets it. A save names the version that it replaces, so it never erases what another device wrote.
/** @import { Outcome } from "../lib/api.js" */
import { call, isConclusive, randomId } from "../lib/api.js";
import { person, Stored } from "../lib/storage.js";

/** @typedef {{ text: string, add: boolean }} Content */
/** @typedef {Content & { version: string }} Saved A draft that the server has. */
/** @typedef {Outcome<{ version: string, others: Saved[] }>} Saving */

/**
 * @typedef {object} State
 * @property {string} subject
 * @property {string} version That of the server's copy, or "" if it has none.
 * @property {Content | null} [unsaved] What the server lacks.
 * @property {Content | null} [unanswered] What the server may have, since no answer came.
 */

/** @type {Content} */
export const NOTHING = { text: "", add: false };

/** @type {(one: Content, other: Content) => boolean} */
export const isSame = (one, other) => one.text === other.text && one.add === other.add;

// The next page may be drawn before a save arrives, so a page that is being left keeps its copy for that one.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
});

/** One line of edits, on one subject. Each is held under a key of its own, so two tabs do not erase each other. */
export class Draft {
  /** @type {Promise<Saving | null>} Saves reach the server in order. */
  #queue = Promise.resolve(null);
  #address;
  #held;

  /**
   * @param {string} address
   * @param {State} state
   */
  constructor(address, { subject, version, unsaved = null, unanswered = null }, key = randomId()) {
    this.subject = subject;
    this.version = version;
    this.unsaved = unsaved;
    this.unanswered = unanswered;
    this.key = key;
    this.#address = address;
    this.#held = heldFor(address);
  }

  /**
   * The drafts in a game that only this browser has.
   * @param {string} address
   */
  static held(address) {
    return heldFor(address)
      .entries()
      .map(([key, state]) => new Draft(address, state, key));
  }

  /** Moves it to a new key. The tab that held it may still be open, and will go on under the old one. */
  adopt() {
    const oldKey = this.key;
    this.key = randomId();
    if (this.#store()) this.#held.delete(oldKey);
  }

  /**
   * Gives false if the browser's storage is full.
   * @param {Content} content
   */
  hold(content) {
    this.unsaved = content;
    if (!content.text) isLeaving = false; // it has been sent or cleared, and no page should bring it back
    return this.#store();
  }

  /** Gives the outcome of the call, or null if there was nothing to save. */
  save() {
    this.#queue = this.#queue.then(async () => {
      const repeated = this.unanswered && (await this.#put(this.unanswered)); // to learn its version
      return this.unsaved && !this.unanswered ? this.#put(this.unsaved) : repeated;
    });
    return this.#queue;
  }

  /** @param {Content} content */
  async #put(content) {
    this.unanswered = content;
    this.#store();
    /** @type {Saving} */
    const outcome = await call("PUT", this.#address, {
      subject: this.subject,
      version: this.version,
      ...content,
    });
    if (isConclusive(outcome)) this.unanswered = null;
    if (outcome.ok) this.version = outcome.answer.version;
    if (outcome.ok && this.unsaved && isSame(this.unsaved, content)) this.unsaved = null;
    if (!isLeaving) this.#store();
    return outcome;
  }

  #store() {
    const { subject, version, unsaved, unanswered } = this;
    if (unsaved) return this.#held.set(this.key, { subject, version, unsaved, unanswered });
    this.#held.delete(this.key);
    return true;
  }
}

/**
 * Release 0.1.0 held a bare text under each subject, and those are taken in.
 * @param {string} address
 */
function heldFor(address) {
  /** @type {Stored<State>} */
  const held = new Stored(localStorage, `drafts ${address}`);
  const prefix = `draft ${person} ${address} `;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix))) {
    const unsaved = { text: localStorage.getItem(key) ?? "", add: false };
    const state = { subject: key.slice(prefix.length), version: "", unsaved };
    if (held.set(randomId(), state)) localStorage.removeItem(key);
  }
  return held;
}
