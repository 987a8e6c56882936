// Drafts of a rulebook are kept in the browser. Each change goes under a new key, and removes only the key that its
// tab knew, so two tabs do not erase each other.
import { randomId } from "../lib/api.js";
import { element } from "../lib/dom.js";
import { draftChoices } from "../lib/offers.js";
import { person, Stored } from "../lib/storage.js";

export class RulebookDrafts {
  #version;
  /** @type {Stored<{ version: string, text: string }>} */
  #kept;
  /** @type {Stored<string>} Which of them is this tab's. */
  #remembered;
  #key = "";
  #isKept = true;

  /**
   * @param {string} name
   * @param {string} version that of the rules in force
   */
  constructor(name, version) {
    this.#version = version;
    this.#kept = new Stored(localStorage, `rulebook ${name}`);
    this.#remembered = new Stored(sessionStorage, `rulebook ${name}`);
    const oldKey = `rulebook ${person} ${name}`; // where release 0.1.0 kept its one draft
    const old = localStorage.getItem(oldKey);
    if (old && this.#kept.set(randomId(), JSON.parse(old))) localStorage.removeItem(oldKey);
    addEventListener("beforeunload", (event) => this.#isKept || event.preventDefault());
  }

  get hasOwn() {
    return this.#key !== "";
  }

  /** Gives the text to go on with, if there is one. A draft of other rules would undo what has changed since. */
  open() {
    const current = this.#kept.entries().filter(([, { version }]) => version === this.#version);
    const found = current.find(([key]) => key === this.#remembered.get("key")) ?? current.at(0);
    this.#key = found?.[0] ?? "";
    return found?.[1].text;
  }

  /** @param {string} text */
  keep(text) {
    const key = randomId();
    this.#isKept = this.#kept.set(key, { version: this.#version, text });
    if (!this.#isKept) return;
    this.#kept.delete(this.#key);
    this.#key = key;
    this.#remembered.set("key", key);
  }

  discard() {
    this.#kept.delete(this.#key);
    this.#key = "";
    this.#isKept = true;
  }

  /**
   * A card for each of the other drafts.
   * @param {(text: string) => boolean} use gives false if the text was not taken
   */
  offers(use) {
    const others = this.#kept.entries().filter(([key]) => key !== this.#key);
    return others.map(([key, { version, text }]) => {
      const discard = () => {
        this.#kept.delete(key);
        card.remove();
      };
      const [title, note] =
        version === this.#version
          ? ["You have another draft, from another tab", "It is kept until you choose."]
          : [
              "The rules have changed since you began a draft",
              "Using it would undo that change. The forms show the rules in force.",
            ];
      const choices = draftChoices(text, () => use(text) && this.#isKept && discard(), discard);
      const file = element("details", {}, element("summary", {}, "The draft"), element("pre", {}, text));
      const card = element(
        "section",
        { className: "unsent" },
        element("h2", {}, title),
        element("p", {}, note),
        file,
        choices,
      );
      return card;
    });
  }
}
