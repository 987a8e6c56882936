// A file as a form. The form only writes the text of a text area, which is what is checked, kept and sent.
/** @import { Outcome, Problem } from "../lib/api.js" */
/** @import { Field } from "./field_types.js" */
/** @import { Entry, JsonTable } from "./table.js" */
import { capital, sentence } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { data, element, findAll, parentOf, unfold } from "../lib/dom.js";
import { emit } from "../lib/events.js";
import { drawAll } from "./fields.js";
import { FormText } from "./form_text.js";
import { Table } from "./table.js";

/** @typedef {{ words: string, path: string[], fault?: HTMLElement }} Mark `fault` is its paragraph, if it has a field. */

const LEADING_KEY = /^([\w.[\]-]|"[^"]*")+( cannot be read)?: /;

export class Builder {
  #place;
  #fields;
  #area;
  /** @type {() => Entry[]} */
  #read = () => [];
  #text;

  /**
   * @param {HTMLElement} place
   * @param {Field[]} fields
   * @param {HTMLTextAreaElement} area
   * @param {string} blank the text of a form that has nothing in it
   */
  constructor(place, fields, area, blank = "") {
    this.#place = place;
    this.#fields = fields;
    this.#area = area;
    this.#text = new FormText(place, area, blank);
    place.addEventListener("input", () => {
      this.#settle();
      this.#text.edited(new Table(this.#read()));
    });
    place.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && target.dataset.suggests) this.suggest(target);
    });
    place.addEventListener("keydown", (event) => {
      const isOneLine = event.target instanceof Element && event.target.matches("input, .formula textarea");
      if (event.key === "Enter" && isOneLine) event.preventDefault();
    });
  }

  /**
   * Draws the form afresh, to stand for what is in the text area.
   * @param {JsonTable} table
   */
  lay(table) {
    const { nodes, read } = drawAll(this.#fields, Table.from(table));
    this.#read = read;
    this.#place.replaceChildren(...nodes);
    this.#settle();
    this.#text.drawn(new Table(read()));
  }

  /**
   * Brings the form up to date with the text. Gives a problem if it cannot show that, and changes nothing.
   * @returns {Promise<Problem | undefined>}
   */
  async follow() {
    const text = this.#area.value;
    if (this.#text.isShown) return;
    /** @type {Outcome<{ table: JsonTable }>} */
    const { ok, answer } = await call("POST", "/api/entries", { text });
    if (text !== this.#area.value) return this.follow();
    if (!ok) return answer.problems[0];
    this.lay(answer.table);
    return this.write();
  }

  /** Brings the text up to date with the form. Gives a problem if that cannot be done, which is also shown. */
  write() {
    return this.#text.write();
  }

  /**
   * Takes up the edits that an earlier visit left unwritten. Gives true if that has changed the text.
   * @param {(text: string) => boolean} use is given one that the user picks, and gives false if it was not taken
   */
  recover(use) {
    return this.#text.recover(use, () => this.follow().then(() => this.write()));
  }

  /**
   * Puts each problem under the field that wrote its line.
   * @param {Problem[]} problems
   * @returns {Mark[]}
   */
  mark(problems) {
    for (const old of this.#place.querySelectorAll(".fault")) old.remove();
    return problems.map((problem) => {
      const line = problem.line ? this.#text.sourceOf(problem.line) : undefined;
      if (!line?.node?.isConnected) return { words: sentence(problem), path: [] };
      const words = capital(problem.message.replace(LEADING_KEY, ""));
      const fault = faultNote(words);
      if (line.node.matches("fieldset, details")) line.node.firstChild?.after(fault);
      else line.node.append(fault);
      return { words, path: line.path, fault };
    });
  }

  /** Offers what the file's choices allow, and lets each long list say what is picked in it. */
  #settle() {
    const values = new Map(this.#read().map(([key, value]) => [key, value]));
    for (const node of this.#place.querySelectorAll(".settles")) emit(node, "settle", values);
  }

  /**
   * Fills an input's list with the names that the form holds under the keys in its data-suggests.
   * @param {HTMLInputElement} input
   */
  suggest(input) {
    /** @type {[fixed: string[], keys: string[]]} */
    const [fixed, keys] = JSON.parse(data(input, "suggests"));
    const held = this.#read().filter(([key]) => keys.includes(key));
    const names = held.flatMap(([, value]) =>
      value instanceof Table ? value.entries.map(([name]) => name) : value,
    );
    input.list?.replaceChildren(
      ...[...names, ...fixed].map((name) => element("option", { value: String(name) })),
    );
  }
}

/** @param {string} words */
export const faultNote = (words) => element("p", { className: "fault warning", tabIndex: -1 }, words);

/**
 * Opens whatever is folded around a fault, and goes to the field that it is about.
 * @param {HTMLElement} fault
 */
export function reveal(fault) {
  unfold(fault);
  const holder = parentOf(fault);
  const field = holder.matches(".entry, .pair")
    ? findAll(holder, "input, select, textarea").at(-1)
    : undefined;
  (field ?? fault).focus();
}
