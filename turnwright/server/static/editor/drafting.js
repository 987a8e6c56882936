// Keeps an editor's text as a draft until it is sent, and offers the drafts that were written elsewhere.
// Elements with data-if-unsent="show" or "hide" follow whether there is anything unsent.
/** @import { Content, Saved } from "./drafts.js" */
import { sentence, warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { button, control, data, element, find, findAll, isCheckbox } from "../lib/dom.js";
import { emit, emitInput, on, textBeforeLayout } from "../lib/events.js";
import { draftChoices } from "../lib/offers.js";
import { Stored } from "../lib/storage.js";
import { Draft, isSame, NOTHING } from "./drafts.js";

/** @typedef {Saved & { subject: string, title: string, use?: string }} Offer A draft that is not in the editor. */

/**
 * As `server/pages/editors.py` describes it.
 * @typedef {{ subject: string, filled: Content, drafts: Saved[], sent: string[], left: Offer[] }} Editor
 */

/**
 * Which draft this tab is working on, for each subject.
 * @type {Stored<{ key: string, version: string, add: boolean, isBlank: boolean, isSent: boolean }>}
 */
const remembered = new Stored(sessionStorage, `editor ${location.pathname}`);

/** @param {string} text */
const asInTextArea = (text) => text.replace(/\r\n?/g, "\n");

/** @param {string} subject */
const kindOf = (subject) => subject.split(":")[0];

export class Drafting {
  #subject;
  #address;
  #draft;
  #note;
  #left; // drafts for other turns
  /** @type {Offer[]} Other drafts on this subject. */
  #others = [];
  #offers = element("div");
  #isHeld = true;
  #isSent = false;

  /**
   * @param {HTMLFormElement} form
   * @param {Editor} editor
   */
  constructor(form, { subject, filled, drafts, sent, left }) {
    const tick = form.elements.namedItem("add");
    this.form = form;
    this.area = control(form, "text", HTMLTextAreaElement);
    this.tick = isCheckbox(tick) ? tick : null;
    this.filled = { text: asInTextArea(filled.text), add: filled.add };
    this.#subject = subject;
    this.#address = data(form, "drafts");
    this.#note = find(form, ".saved");
    this.#left = left;
    form.before(this.#offers);

    const held = Draft.held(this.#address);
    const standing = drafts.filter(
      ({ version }) => !held.some((each) => each.version === version && !each.unsaved?.text),
    );
    const { draft, content } = this.#opening(drafts, standing, held);
    this.#draft = draft;
    draft.adopt();
    this.#fill(content);
    this.#remember();
    this.#offer(standing.filter(({ version }) => version !== draft.version));
    this.save().then(() => this.#saveStrays(held.filter((each) => each !== draft)));
    this.#listen(sent);
  }

  /** @returns {Content} */
  get content() {
    return { text: this.area.value, add: this.tick?.checked ?? false };
  }

  get isEdited() {
    return this.area.value.trim() !== "" && !isSame(this.content, this.filled);
  }

  /**
   * Gives false if the user would rather keep what is there.
   * @param {Content} content
   */
  replace(content) {
    if (this.isEdited && !confirm("Replace what is in the editor?")) return false;
    this.#fill(content);
    emitInput(this.area);
    emit(this.form, "replaced", null);
    this.area.focus();
    return true;
  }

  /** Gives false if the server lacks what is in the editor. */
  async save() {
    const outcome = await this.#draft.save();
    if (!outcome) {
      this.#sayIfSaved();
      return true;
    }
    this.#remember();
    if (outcome.ok) {
      this.#offer(outcome.answer.others);
      this.#sayIfSaved();
    } else {
      const kept = this.#isHeld ? "Draft kept in this browser" : "Draft not saved";
      this.#note.textContent = outcome.status ? `${kept}. ${sentence(outcome.answer.problems[0])}` : kept;
    }
    return outcome.ok;
  }

  /** @param {string[]} sent */
  #listen(sent) {
    const saveSoon = debounce(700, () => this.save());
    this.form.addEventListener("input", (event) => {
      if (event.target !== this.area && event.target !== this.tick) return;
      const was = textBeforeLayout(event);
      if (was === undefined) this.#hold();
      else if (was === this.filled.text) this.filled.text = this.area.value;
      saveSoon();
    });
    // The draft outlives a request that was carried out, if the answer was lost.
    this.form.addEventListener("submit", (event) => {
      const isRepeat =
        (this.tick?.checked ?? true) && sent.some((text) => asInTextArea(text) === this.area.value);
      const question = "This very text has been sent already this turn. Should it count twice?";
      if (isRepeat && !confirm(question)) event.preventDefault();
    });
    on(this.form, "sent", ({ chores }) => {
      this.filled = this.content;
      this.#hold();
      this.#isSent = true;
      chores.push(this.save());
    });
    addEventListener("online", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (this.#draft.unsaved && !this.#isHeld) event.preventDefault();
    });
  }

  #sayIfSaved() {
    if (this.#draft.unsaved || !this.isEdited) return;
    this.#note.replaceChildren("Draft saved");
    const showOthers = () => this.#offers.scrollIntoView();
    if (this.#others.length) this.#note.append(". ", button("You have another draft", showOthers));
  }

  /**
   * The editor opens on this tab's own draft, or else on any. Just after sending, it opens on what was sent.
   * @param {Saved[]} drafts that the server has
   * @param {Saved[]} standing those of them that have not been emptied in this browser
   * @param {Draft[]} held that only this browser has
   * @returns {{ draft: Draft, content: Content }}
   */
  #opening(drafts, standing, held) {
    const subject = this.#subject;
    const last = remembered.get(subject);
    const usable = held.filter((each) => each.subject === subject && each.unsaved?.text);
    const own = drafts.find(({ version }) => version === last?.version);
    const keepsTick = this.tick && last?.isBlank && last.add;
    const opensAny = !own && !last?.isSent && !keepsTick;
    const resumed = usable.find(({ key }) => key === last?.key) ?? (opensAny ? usable[0] : undefined);
    const saved = opensAny ? standing[0] : standing.find((each) => each === own);
    return {
      draft: resumed ?? new Draft(this.#address, { subject, version: saved?.version ?? "" }),
      content: resumed?.unsaved ?? saved ?? (keepsTick ? { text: "", add: true } : this.filled),
    };
  }

  /**
   * What was typed offline in another tab, or for a turn that has since run, is offered once the server has it.
   * @param {Draft[]} strays
   */
  async #saveStrays(strays) {
    let isPageOld = false;
    for (const stray of strays) {
      const isOffered = stray.unsaved?.text && kindOf(stray.subject) === kindOf(this.#subject);
      if ((await stray.save())?.ok && isOffered) isPageOld = true;
    }
    if (isPageOld) location.reload();
  }

  /** @param {Content} content */
  #fill({ text, add }) {
    this.area.value = text;
    if (this.tick) this.tick.checked = add;
  }

  #hold() {
    this.#isHeld = this.#draft.hold(this.isEdited ? this.content : NOTHING);
    this.#note.textContent = "";
    this.#remember();
    this.#showIfUnsent();
  }

  #remember() {
    const { key, version } = this.#draft;
    const { text, add } = this.content;
    const isBlank = !this.#isSent && !text.trim(); // there is then no draft to keep the tick
    remembered.set(this.#subject, { key, version, add, isBlank, isSent: this.#isSent });
  }

  #showIfUnsent() {
    const hasUnsent = this.isEdited || this.#others.length > 0;
    for (const each of findAll(document, "[data-if-unsent]")) {
      each.hidden = hasUnsent !== (each.dataset.ifUnsent === "show");
    }
  }

  /** @param {Saved[]} others */
  #offer(others) {
    const title = "You have another draft, from another device or tab";
    this.#others = others.map((each) => ({ ...each, subject: this.#subject, title }));
    this.#offers.replaceChildren(...[...this.#others, ...this.#left].map((each) => this.#card(each)));
    this.#showIfUnsent();
  }

  /** @param {Offer} offer */
  #card(offer) {
    const { subject, version, title, text } = offer;
    const result = element("div", { className: "result", ariaLive: "polite" });
    /** @param {Offer | Draft} each */
    const isAnother = (each) => each.subject !== subject || each.version !== version;
    const discard = async () => {
      const { ok, answer } = await call("PUT", this.#address, { subject, version, ...NOTHING });
      if (!ok) return result.replaceChildren(...answer.problems.map(warning));
      this.#left = this.#left.filter(isAnother);
      this.#offer(this.#others.filter(isAnother));
      this.#sayIfSaved();
    };
    const use = async () => {
      if (this.replace(offer) && (await this.save()) && isAnother(this.#draft)) discard();
    };
    const parts = [
      element("h2", {}, title),
      element("pre", {}, text),
      draftChoices(text, use, discard, offer.use),
    ];
    return element("section", { className: "unsent" }, ...parts, result);
  }
}
