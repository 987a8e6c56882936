// A draft is kept in the browser at each keystroke, and on the server soon after. Once the server has it the
// browser forgets it, so whatever the browser holds is the newer.
import { call } from "./api.js";

const person = document.querySelector("meta[name=person]")?.content;

export class Drafts {
  #queue = Promise.resolve(); // saves reach the server in order

  constructor(address) {
    this.address = address;
    this.prefix = `draft ${person} ${address} `;
  }

  // The subjects of the drafts that only this browser has.
  unsaved() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return keys.map((key) => key.slice(this.prefix.length));
  }

  held(subject) {
    return localStorage.getItem(this.prefix + subject);
  }

  hold(subject, text) {
    try {
      localStorage.setItem(this.prefix + subject, text);
    } catch {
      // The browser's storage is full, and the server's copy must do.
    }
  }

  save(subject, text) {
    this.#queue = this.#queue.then(async () => {
      const { ok } = await call("PUT", this.address, { subject, text });
      if (ok && this.held(subject) === text) localStorage.removeItem(this.prefix + subject);
      return ok;
    });
    return this.#queue;
  }
}
