// Drafts of a rulebook are kept in the browser. Each change goes under a new key, and removes only the key that its
// tab knew, so two tabs do not erase each other.
import { element, randomId } from "./api.js";
import { copyButton } from "./copy.js";
import { person, Stored } from "./storage.js";

export class RulebookDrafts {
  #kept;
  #remembered; // which of them is this tab's
  #key = null;
  #isKept = true;

  // `version` is that of the rules in force.
  constructor(name, version) {
    this.version = version;
    this.#kept = new Stored(localStorage, `rulebook ${name}`);
    this.#remembered = new Stored(sessionStorage, `rulebook ${name}`);
    const oldKey = `rulebook ${person} ${name}`; // where release 0.1.0 kept its one draft
    const old = JSON.parse(localStorage.getItem(oldKey));
    if (old && this.#kept.set(randomId(), old)) localStorage.removeItem(oldKey);
    addEventListener("beforeunload", (event) => this.#isKept || event.preventDefault());
  }

  get hasOwn() {
    return this.#key !== null;
  }

  // Gives the text to go on with, if there is one. A draft of other rules would undo what has changed since.
  open() {
    const current = this.#kept.entries().filter(([, { version }]) => version === this.version);
    const [key = null, draft] = current.find(([each]) => each === this.#remembered.get("key")) ?? current[0] ?? [];
    this.#key = key;
    return draft?.text;
  }

  keep(text) {
    const key = randomId();
    this.#isKept = this.#kept.set(key, { version: this.version, text });
    if (!this.#isKept) return;
    this.#kept.delete(this.#key);
    this.#remembered.set("key", (this.#key = key));
  }

  discard() {
    this.#kept.delete(this.#key);
    [this.#key, this.#isKept] = [null, true];
  }

  // A card for each of the other drafts. `use` is given a text, and gives false if it was not taken.
  offers(use) {
    const others = this.#kept.entries().filter(([key]) => key !== this.#key);
    return others.map(([key, { version, text }]) => {
      const discard = () => {
        this.#kept.delete(key);
        card.remove();
      };
      const [title, note] =
        version === this.version
          ? ["You have another draft, from another tab", "It is kept until you choose."]
          : ["The rules have changed since you began a draft", "Using it would undo that change. The forms show the rules in force."];
      const buttons = [
        element("button", { type: "button", onclick: () => use(text) && this.#isKept && discard() }, "Use this one instead"),
        copyButton(text),
        element("button", { type: "button", onclick: () => confirm("Discard this draft?") && discard() }, "Discard it"),
      ];
      const file = element("details", {}, element("summary", {}, "The draft"), element("pre", {}, text));
      const parts = [element("h2", {}, title), element("p", {}, note), file, element("p", { className: "row" }, ...buttons)];
      const card = element("section", { className: "unsent" }, ...parts);
      return card;
    });
  }
}
