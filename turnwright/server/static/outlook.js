// Beside a rulebook: what its rules come to, as the next ten turns or as the players' manual.
/** @import { Outcome } from "./api.js" */
import { show } from "./answers.js";
import { call } from "./api.js";
import { byId, element, find, findAll, press } from "./dom.js";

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
   * Shows it, and gives where its first few figures end.
   * @param {string} rulebook
   * @param {() => boolean} overtaken
   */
  async look(rulebook, overtaken) {
    const outcome = await this.#ask(rulebook);
    if (overtaken()) return [];
    const [charts, shown] = [byId("charts"), byId("shown")];
    charts.innerHTML = outcome.answer.charts ?? "";
    show(shown, outcome);
    const file = outcome.answer.problems.at(0)?.file;
    if (file) shown.prepend(element("p", {}, `There is a fault in ${file}.`));
    const tiles = findAll(charts, ".tile").slice(0, 3);
    return tiles.map((tile) => `${tile.dataset.figure} ${find(tile, ".value span").textContent}`);
  }

  /**
   * @param {string} rulebook
   * @returns {Promise<Outcome<{ charts?: string }>>}
   */
  #ask(rulebook) {
    if (this.#view === "manual") return call("POST", "/api/workshop/manual", { rulebook });
    const trial = { rulebook, seed: this.#throws ? `throw ${this.#throws}` : "preview" };
    const power = this.#subject?.value;
    if (power) return call("POST", `${this.#amendments}/preview`, { ...trial, power });
    return call("POST", "/api/workshop/preview", trial);
  }
}
