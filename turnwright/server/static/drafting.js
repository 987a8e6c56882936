// Keeps an editor's text as a draft until it is sent, and offers the drafts that were written elsewhere.
// Elements with data-if-unsent="show" or "hide" follow whether there is anything unsent.
// The form hears "replaced" when another text is put in its editor.
import { call, element, sentence, warning, whenQuiet } from "./api.js";
import { copyButton } from "./copy.js";
import { Draft, isSame, NOTHING } from "./drafts.js";
import { Stored } from "./storage.js";

const remembered = new Stored(sessionStorage, `editor ${location.pathname}`); // which draft this tab is working on
const withNewlines = (text) => text.replace(/\r\n?/g, "\n"); // as a text area gives it

export class Drafting {
  #others = []; // drafts on this subject that are not in the editor
  #offers = element("div");
  #isHeld = true;

  // `server/pages/editors.py` describes the editor.
  constructor(form, { subject, filled, drafts, sent, left }) {
    Object.assign(this, { form, subject, left, area: form.elements.text, tick: form.elements.add });
    this.address = form.dataset.drafts;
    this.note = form.querySelector(".saved");
    this.filled = { text: withNewlines(filled.text), add: filled.add };
    form.before(this.#offers);
    this.#open(drafts);

    const saveSoon = whenQuiet(700, () => this.save());
    form.addEventListener("input", ({ target, detail }) => {
      if (target !== this.area && target !== this.tick) return;
      if (detail?.was === undefined) this.#hold();
      else if (detail.was === this.filled.text) this.filled.text = this.area.value; // only its layout has changed
      saveSoon();
    });
    // The draft outlives a request that was carried out, if the answer was lost.
    form.addEventListener("submit", (event) => {
      const isRepeat = (this.tick?.checked ?? true) && sent.some((text) => withNewlines(text) === this.area.value);
      if (isRepeat && !confirm("This very text has been sent already this turn. Should it count twice?")) event.preventDefault();
    });
    form.addEventListener("sent", ({ detail }) => {
      this.filled = this.content;
      this.#hold();
      this.isSent = true;
      detail.chores.push(this.save());
    });
    addEventListener("online", () => this.save());
    addEventListener("beforeunload", (event) => this.draft.unsaved && !this.#isHeld && event.preventDefault());
  }

  get content() {
    return { text: this.area.value, add: this.tick?.checked ?? false };
  }

  get isEdited() {
    return this.area.value.trim() !== "" && !isSame(this.content, this.filled);
  }

  // Gives false if the user would rather keep what is there.
  replace({ text, add }) {
    if (this.isEdited && !confirm("Replace what is in the editor?")) return false;
    this.#fill({ text, add });
    this.area.dispatchEvent(new Event("input", { bubbles: true }));
    this.form.dispatchEvent(new Event("replaced"));
    this.area.focus();
    return true;
  }

  // Gives false if the server lacks what is in the editor.
  async save() {
    const outcome = await this.draft.save();
    if (!outcome) return true;
    this.#remember();
    if (outcome.ok) this.#offer(outcome.answer.others);
    const kept = this.#isHeld ? "Draft kept in this browser" : "Draft not saved";
    if (!outcome.ok) this.note.textContent = outcome.status ? `${kept}. ${sentence(outcome.answer.problems[0])}` : kept;
    else if (!this.draft.unsaved && this.isEdited) this.#sayIsSaved();
    return outcome.ok;
  }

  #sayIsSaved() {
    this.note.replaceChildren("Draft saved");
    const onclick = () => this.#offers.scrollIntoView();
    if (this.#others.length) this.note.append(". ", element("button", { type: "button", onclick }, "You have another draft"));
  }

  // It opens on this tab's own draft, or else on any. Just after sending, it opens on what was sent.
  #open(drafts) {
    const { address, subject } = this;
    const last = remembered.get(subject) ?? {};
    const held = Draft.held(address);
    const usable = held.filter((each) => each.subject === subject && each.unsaved.text);
    const own = drafts.find(({ version }) => version === last.version);
    const keepsTick = this.tick && last.isBlank && last.add;
    const opensAny = !own && !last.isSent && !keepsTick;
    const resumed = usable.find(({ key }) => key === last.key) ?? (opensAny ? usable[0] : undefined);
    const isWithdrawn = ({ version }) => held.some((each) => each.version === version && !each.unsaved.text);
    const standing = drafts.filter((each) => !isWithdrawn(each));
    const saved = opensAny ? standing[0] : standing.find((each) => each === own);

    this.draft = resumed ?? new Draft(address, { subject, version: saved?.version ?? "" });
    this.draft.adopt();
    this.#fill(resumed?.unsaved ?? saved ?? (keepsTick ? { text: "", add: true } : this.filled));
    this.#remember();
    this.#offer(standing.filter(({ version }) => version !== this.draft.version));
    this.save().then(() => this.#saveStrays(held.filter((each) => each !== resumed)));
  }

  // What was typed offline in another tab, or for a turn that has since run, is offered once the server has it.
  async #saveStrays(strays) {
    const isOffered = ({ subject, unsaved }) => unsaved.text && subject.split(":")[0] === this.subject.split(":")[0];
    let isPageOld = false;
    for (const stray of strays) {
      const matters = isOffered(stray);
      if ((await stray.save()).ok && matters) isPageOld = true;
    }
    if (isPageOld) location.reload();
  }

  #fill({ text, add }) {
    this.area.value = text;
    if (this.tick) this.tick.checked = add;
  }

  #hold() {
    this.#isHeld = this.draft.hold(this.isEdited ? this.content : NOTHING);
    this.note.textContent = "";
    this.#remember();
    this.#showIfUnsent();
  }

  #remember() {
    const { draft, content, isSent } = this;
    const isBlank = !isSent && !content.text.trim(); // there is then no draft to keep the tick
    remembered.set(this.subject, { key: draft.key, version: draft.version, add: content.add, isBlank, isSent });
  }

  #showIfUnsent() {
    const hasUnsent = this.isEdited || this.#others.length > 0;
    for (const each of document.querySelectorAll("[data-if-unsent]")) each.hidden = hasUnsent !== (each.dataset.ifUnsent === "show");
  }

  #offer(others = this.#others) {
    const title = "You have another draft, from another device or tab";
    this.#others = others.map((each) => ({ ...each, subject: this.subject, title }));
    this.#offers.replaceChildren(...[...this.#others, ...this.left].map((each) => this.#offered(each)));
    this.#showIfUnsent();
  }

  #offered(other) {
    const { subject, version, title, text } = other;
    const result = element("div", { className: "result", ariaLive: "polite" });
    const isAnother = (each) => each.subject !== subject || each.version !== version;
    const discard = async () => {
      const { ok, answer } = await call("PUT", this.address, { subject, version, ...NOTHING });
      if (!ok) return result.replaceChildren(...answer.problems.map(warning));
      this.left = this.left.filter(isAnother);
      this.#offer(this.#others.filter(isAnother));
      if (!this.draft.unsaved && this.isEdited) this.#sayIsSaved();
    };
    const use = async () => {
      if (this.replace(other) && (await this.save()) && isAnother(this.draft)) discard();
    };
    const buttons = [
      element("button", { type: "button", onclick: use }, other.use ?? "Use this one instead"),
      copyButton(text),
      element("button", { type: "button", onclick: () => confirm("Discard this draft?") && discard() }, "Discard it"),
    ];
    const row = element("p", { className: "row" }, ...buttons);
    return element("section", { className: "unsent" }, element("h2", {}, title), element("pre", {}, text), row, result);
  }
}
