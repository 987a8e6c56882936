// A file as a form. The form only writes the text of a text area, which is what is checked, kept and sent.
import { call, element, sentence, unfold } from "./api.js";
import { drawAll } from "./fields.js";
import { linesOf, revive, Table } from "./toml.js";

export class Builder {
  #read = () => [];
  #shown = null; // the text that the form stands for
  #lines = []; // of that text, if the form wrote it

  // `blank` is the text of a form that has nothing in it.
  constructor(place, fields, area, blank = "") {
    Object.assign(this, { place, fields, area, blank });
    place.addEventListener("input", () => this.rewrite());
    place.addEventListener("focusin", ({ target }) => target.dataset.suggests && this.#suggest(target));
    place.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input, .formula textarea") && event.preventDefault());
  }

  // Draws the form afresh, from the server's JSON of a file.
  lay(table) {
    const { nodes, read } = drawAll(this.fields, revive(table));
    this.#read = read;
    this.place.replaceChildren(...nodes);
    this.#settle();
  }

  // Brings the form up to date with the text. Gives a problem if it cannot show that, and changes nothing.
  // A text with no comments to lose is written afresh, so that its faults can find their fields.
  async follow() {
    const text = this.area.value;
    if (text === this.#shown) return;
    const { ok, answer } = await call("POST", "/api/entries", { text });
    if (text !== this.area.value) return this.follow();
    if (!ok) return answer.problems[0];
    this.lay(answer.table);
    const { lines, written } = this.#write();
    [this.#shown, this.#lines] = [text, written === text ? lines : []];
    if (written !== text && !text.includes("#")) this.rewrite({ was: text });
  }

  // If nobody edited anything, and the text is only laid out afresh, the input event's `detail` has what it `was`.
  rewrite(detail) {
    this.#settle();
    const { lines, written } = this.#write();
    [this.#shown, this.#lines, this.area.value] = [written, lines, written];
    this.area.dispatchEvent(new CustomEvent("input", { bubbles: true, detail }));
  }

  // Puts each problem under the field that wrote its line. Gives each as { words, path, fault }, where `fault`
  // is its paragraph, if it has found a place.
  mark(problems) {
    for (const old of this.place.querySelectorAll(".fault")) old.remove();
    return problems.map((problem) => {
      const { node, path } = (this.area.value === this.#shown && this.#lines[problem.line - 1]) || {};
      if (!node) return { words: sentence(problem), path: [] };
      const words = sentence({ message: problem.message.replace(/^([\w.[\]-]|"[^"]*")+( cannot be read)?: /, "") });
      const fault = element("p", { className: "fault warning", tabIndex: -1 }, words);
      if (node.matches("fieldset, details")) node.firstChild.after(fault);
      else node.append(fault);
      return { words, path, fault };
    });
  }

  #write() {
    const lines = linesOf(new Table(this.#read()));
    return { lines, written: lines.map(({ text }) => `${text}\n`).join("") || this.blank };
  }

  // Offers what the file's choices allow, and lets each long list say what is picked in it.
  #settle() {
    const detail = new Map(this.#read());
    for (const node of this.place.querySelectorAll(".settles")) node.dispatchEvent(new CustomEvent("settle", { detail }));
  }

  #suggest(input) {
    const [fixed, keys] = JSON.parse(input.dataset.suggests);
    const held = this.#read().filter(([key]) => keys.includes(key));
    const names = held.flatMap(([, value]) => (value instanceof Table ? value.entries.map(([name]) => name) : value));
    input.list.replaceChildren(...[...names, ...fixed].map((value) => element("option", { value })));
  }
}

// Opens whatever is folded around a fault, and goes to the field that it is about.
export function reveal(fault) {
  unfold(fault);
  const holder = fault.parentElement;
  (holder.matches(".entry, .pair") ? [...holder.querySelectorAll("input, select, textarea")].at(-1) : fault).focus();
}

// Of a row of buttons, marks the one that has this value.
export function press(buttons, value) {
  for (const button of buttons.children) button.ariaPressed = String(button.value === value);
}
