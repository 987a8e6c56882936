// Keeps a text area in step with a form. The server writes the TOML, soon after each edit. Until it has, the edit is
// kept in the browser and the text area's own form is not sent, so nothing is lost if the server cannot be reached.
/** @import { Outcome, Problem } from "../lib/api.js" */
/** @import { JsonTable, Table } from "./table.js" */
import { sentence } from "../lib/answers.js";
import { call, isJudged, randomId } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { element } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { draftChoices } from "../lib/offers.js";
import { Retrying } from "../lib/retrying.js";
import { Stored } from "../lib/storage.js";

/** @type {Stored<{ table: JsonTable, over: string }>} Edits that are not yet written, and the text that each edits. */
const kept = new Stored(localStorage, `form ${location.pathname}${location.search}`);

/**
 * @param {Table | JsonTable} table
 * @returns {Promise<Outcome<{ content: string, positions: number[][] }>>}
 */
const fileOf = (table) => call("POST", "/api/entries/file", { table });

export class FormText {
  #area;
  #blank;
  #key = randomId();
  #isKept = true;
  /** @type {string | null} The text that the form stands for, or that its last edit will replace. */
  #shown = null;
  /** @type {{ table: Table, isEdit: boolean } | null} */
  #unwritten = null;
  /** @type {{ table: Table, positions: number[][] } | null} What wrote the text, if the form did. */
  #written = null;
  /** @type {Promise<Problem | undefined> | null} */
  #writing = null;
  #writeSoon = debounce(200, () => this.write());
  #trouble = element("p", { className: "warning", role: "alert", hidden: true });
  #retrying = new Retrying(() => this.write());

  /**
   * @param {HTMLElement} place the form's, above which any trouble is told
   * @param {HTMLTextAreaElement} area
   * @param {string} blank the text of a form that has nothing in it
   */
  constructor(place, area, blank) {
    this.#area = area;
    this.#blank = blank;
    place.before(this.#retrying.notice, this.#trouble);
    document.addEventListener("submit", (event) => this.#delay(event), { capture: true });
    addEventListener("beforeunload", (event) => this.#isKept || event.preventDefault());
  }

  /** Whether the form stands for what is in the text area. It does not, once another text is put there. */
  get isShown() {
    return this.#area.value === this.#shown;
  }

  /**
   * The form has been drawn from the text. If that has no comments to lose, `write` lays it out afresh, so that its
   * faults can find their fields.
   * @param {Table} table what the form holds
   */
  drawn(table) {
    this.#forget();
    this.#shown = this.#area.value;
    this.#written = null;
    this.#unwritten = { table, isEdit: false };
    this.#area.ariaBusy = "true";
  }

  /** @param {Table} table what the form now holds */
  edited(table) {
    this.#shown = this.#area.value;
    this.#unwritten = { table, isEdit: true };
    this.#area.ariaBusy = "true";
    this.#isKept = kept.set(this.#key, { table: table.toJSON(), over: this.#shown });
    this.#writeSoon();
  }

  /** Brings the text up to date with the form. Gives a problem if that cannot be done. */
  write() {
    this.#writing ??= this.#catchUp().finally(() => {
      this.#writing = null;
    });
    return this.#writing;
  }

  /**
   * The keys that lead to a line of the text, and the part of the form that wrote it.
   * @param {number} line
   */
  sourceOf(line) {
    const position = this.isShown ? this.#written?.positions[line - 1] : undefined;
    return position && this.#written?.table.locate(position);
  }

  /**
   * Writes the edits that an earlier visit could not. One that was made to this very text takes its place, and any
   * other is offered. Gives true if the text has changed.
   * @param {(text: string) => boolean} use gives false if an offered text was not taken
   * @param {() => Promise<unknown>} layOut makes the text what it was when the form was last drawn from it
   */
  async recover(use, layOut) {
    let hasChanged = false;
    for (const [key, { table, over }] of kept.entries()) {
      await layOut();
      const { ok, answer } = await fileOf(table);
      if (!ok) continue;
      const text = answer.content || this.#blank;
      if (over === this.#area.value && !this.#unwritten?.isEdit) {
        this.#area.value = text;
        emitInput(this.#area);
        hasChanged = true;
      }
      if (text === this.#area.value) kept.delete(key);
      else this.#offer(key, text, use);
    }
    return hasChanged;
  }

  /**
   * @param {string} key
   * @param {string} text
   * @param {(text: string) => boolean} use
   */
  #offer(key, text, use) {
    const discard = () => {
      kept.delete(key);
      card.remove();
    };
    const title = element("h2", {}, "You have another draft, which never reached the server");
    const file = element("details", {}, element("summary", {}, "The draft"), element("pre", {}, text));
    const choices = draftChoices(text, () => use(text) && discard(), discard);
    const card = element("section", { className: "unsent" }, title, file, choices);
    this.#trouble.before(card);
  }

  async #catchUp() {
    while (this.#unwritten && this.isShown) {
      const unwritten = this.#unwritten;
      const { table, isEdit } = unwritten;
      const outcome = await fileOf(table);
      const { ok, answer } = outcome;
      if (unwritten !== this.#unwritten || !this.isShown) continue;
      const before = this.#area.value;
      if (!ok && (isEdit || !before)) {
        this.#tell(answer.problems[0], isJudged(outcome));
        return answer.problems[0];
      }
      if (!ok) break; // the text can do without a new layout
      const text = answer.content || this.#blank;
      if (!isEdit && text !== before && before.includes("#")) break;
      this.#written = { table, positions: answer.positions };
      this.#shown = this.#area.value = text;
      if (isEdit || text !== before) emitInput(this.#area, isEdit ? undefined : before);
      break;
    }
    this.#forget();
  }

  /**
   * @param {Problem} problem
   * @param {boolean} isRefusal the server has refused the form, so sending it again would not help
   */
  #tell(problem, isRefusal) {
    this.#trouble.textContent = sentence(problem);
    this.#trouble.hidden = !isRefusal;
    if (isRefusal) this.#retrying.succeeded();
    else this.#retrying.failed(problem);
  }

  #forget() {
    this.#retrying.succeeded();
    kept.delete(this.#key);
    this.#isKept = true;
    this.#unwritten = null;
    this.#area.ariaBusy = null;
    this.#trouble.hidden = true;
  }

  /**
   * Holds back the text area's form until the text is up to date.
   * @param {SubmitEvent} event
   */
  async #delay(event) {
    const { form } = this.#area;
    if (!form || event.target !== form || !this.#unwritten || !this.isShown) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(await this.write())) return form.requestSubmit(event.submitter);
    (this.#trouble.hidden ? this.#retrying.notice : this.#trouble).scrollIntoView({ block: "center" });
  }
}
