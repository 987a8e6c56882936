// A draft is held in the browser at each keystroke, and saved on the server soon after. Once the server has it the
// browser forgets it. A save names the version that it replaces, so it never erases what another device wrote.
import { call, randomId } from "./api.js";
import { person, Stored } from "./storage.js";

export const NOTHING = { text: "", add: false };
export const isSame = (one, other) => one.text === other.text && one.add === other.add;

// One line of edits, on one subject. Each is held under a key of its own, so two tabs do not erase each other.
export class Draft {
  #queue = Promise.resolve(); // saves reach the server in order
  #address;
  #held;

  // `version` is that of the server's copy, or "" if it has none. `unsaved` is a { text, add } that the server lacks,
  // and `unanswered` one that it may have, since no answer came.
  constructor(address, { subject, version, unsaved = null, unanswered = null }, key = randomId()) {
    Object.assign(this, { subject, version, unsaved, unanswered, key });
    this.#address = address;
    this.#held = heldFor(address);
  }

  // The drafts in a game that only this browser has.
  static held(address) {
    return heldFor(address).entries().map(([key, state]) => new Draft(address, state, key));
  }

  // The tab that held it may still be open, and will go on under the old key.
  adopt() {
    const oldKey = this.key;
    this.key = randomId();
    if (this.#store()) this.#held.delete(oldKey);
  }

  // Gives false if the browser's storage is full.
  hold(content) {
    this.unsaved = content;
    return this.#store();
  }

  // Gives the outcome of the call, or null if there was nothing to save.
  save() {
    this.#queue = this.#queue.then(async () => {
      const repeated = this.unanswered && (await this.#put(this.unanswered)); // to learn its version
      return this.unsaved && !this.unanswered ? this.#put(this.unsaved) : repeated;
    });
    return this.#queue;
  }

  async #put(content) {
    this.unanswered = content;
    this.#store();
    const outcome = await call("PUT", this.#address, { subject: this.subject, version: this.version, ...content });
    if (outcome.status && outcome.status < 500) this.unanswered = null;
    if (outcome.ok) this.version = outcome.answer.version;
    if (outcome.ok && isSame(this.unsaved, content)) this.unsaved = null;
    this.#store();
    return outcome;
  }

  #store() {
    const { subject, version, unsaved, unanswered } = this;
    if (unsaved) return this.#held.set(this.key, { subject, version, unsaved, unanswered });
    this.#held.delete(this.key);
    return true;
  }
}

// Release 0.1.0 held a bare text under each subject.
function heldFor(address) {
  const held = new Stored(localStorage, `drafts ${address}`);
  const prefix = `draft ${person} ${address} `;
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix))) {
    const unsaved = { text: localStorage.getItem(key), add: false };
    if (held.set(randomId(), { subject: key.slice(prefix.length), version: "", unsaved })) localStorage.removeItem(key);
  }
  return held;
}
