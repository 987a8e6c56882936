// Beside a rulebook: what its rules come to, as the next ten turns or as the players' manual.
/** @import { Outcome, Problem } from "../lib/api.js" */
import { show, warning } from "../lib/answers.js";
import { call, isJudged } from "../lib/api.js";
import { byId, element, find, findAll, press } from "../lib/dom.js";

export class Outlook {
  #amendments;
  #subject = findAll(document, "#subject", HTMLSelectElement).at(0); // whose turns are played
  #view = "turns";
  #throws = 0;

  /**
   * @param {string | undefined} amendments the game's route for them, if the rules are a game's
   * @param {() => void} onChange is called when something else is asked for
   */
  constructor(amendments, onChange) {
    this.#amendments = amendments;
    const views = byId("views");
    for (const button of views.querySelectorAll("button")) {
      button.onclick = () => {
        this.#view = button.value;
        press(views, this.#view);
        byId("trial").hidden = this.#view === "manual";
        onChange();
      };
    }
    byId("reroll").onclick = () => {
      this.#throws++;
      onChange();
    };
    this.#subject?.addEventListener("change", onChange);
  }

  /**
   * Shows it, and gives the server's outcome. What was shown stays if the server could not be reached.
   * @param {string} rulebook
   * @param {() => boolean} overtaken
   */
  async look(rulebook, overtaken) {
    const outcome = await this.#ask(rulebook);
    if (overtaken() || !isJudged(outcome)) return outcome;
    const { ok, answer } = outcome;
    if (ok) {
      byId("charts").innerHTML = answer.faults?.length ? "" : (answer.charts ?? "");
      show(byId("shown"), outcome);
    } else {
      const file = answer.problems.at(0)?.file;
      this.showBroken(file ? `There is a fault in ${file}.` : "", answer.problems);
    }
    return outcome;
  }

  /**
   * Takes the last figures away, since they are those of other rules.
   * @param {string} why
   * @param {Problem[]} problems
   */
  showBroken(why, problems = []) {
    byId("charts").replaceChildren();
    const title = element(
      "h2",
      {},
      this.#view === "manual" ? "There is no manual yet" : "The preview is broken",
    );
    byId("shown").replaceChildren(title, element("p", {}, why), ...problems.map(warning));
  }

  /** Where the first few figures end. */
  get ends() {
    const tiles = findAll(byId("charts"), ".tile").slice(0, 3);
    return tiles.map((tile) => `${tile.dataset.figure} ${find(tile, ".value span").textContent}`);
  }

  /**
   * @param {string} rulebook
   * @returns {Promise<Outcome<{ charts?: string, faults?: string[] }>>}
   */
  #ask(rulebook) {
    if (this.#view === "manual") return call("POST", "/api/workshop/manual", { rulebook });
    const trial = { rulebook, seed: this.#throws ? `throw ${this.#throws}` : "preview" };
    const power = this.#subject?.value;
    if (power) return call("POST", `${this.#amendments}/preview`, { ...trial, power });
    return call("POST", "/api/workshop/preview", trial);
  }
}
