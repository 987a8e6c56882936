// Painting owners: taps gather in the tab, and are recorded together.
/** @import { Board } from "./board.js" */
/** @import { Scene } from "./scene.js" */
import { control, element, find } from "../lib/dom.js";
import { Stored } from "../lib/storage.js";

/** @type {Stored<[place: string, owner: string | null][]>} */
const stored = new Stored(sessionStorage, "painted");
const NO_ONE = ":none"; // no power's name has a colon
const UNCLAIMED = "#efe8d4";

export class Brush {
  #painted = new Map(stored.get(location.pathname));
  /** @type {Scene | null} */
  #scene = null;
  #form;
  #choice;
  #board;

  /**
   * @param {HTMLFormElement} form
   * @param {Board} board
   */
  constructor(form, board) {
    this.#form = form;
    this.#choice = control(form, "brush", HTMLSelectElement);
    this.#board = board;
    find(form, "[value=discard]").onclick = () => this.clear();
  }

  get isInHand() {
    return this.#choice.value !== "";
  }

  get owners() {
    return Object.fromEntries(this.#painted);
  }

  /** @param {Scene} scene */
  follow(scene) {
    this.#scene = scene;
    const chosen = this.#choice.value;
    const choices = [
      ["", "(not painting)"],
      ...Object.keys(scene.colours).map((name) => [name, name]),
      [NO_ONE, "no one"],
    ];
    this.#choice.replaceChildren(
      ...choices.map(([value, label]) => element("option", { value, selected: value === chosen }, label)),
    );
    for (const place of this.#painted.keys()) if (!scene.places.has(place)) this.#painted.delete(place);
    this.#show();
  }

  /**
   * A second tap takes the paint off.
   * @param {string} name
   */
  paint(name) {
    const [place, owner] = [
      this.#scene?.places.get(name),
      this.#choice.value === NO_ONE ? null : this.#choice.value,
    ];
    if (!place || place.sea) return;
    if (owner === place.owner || owner === this.#painted.get(name)) this.#painted.delete(name);
    else this.#painted.set(name, owner);
    this.#show();
  }

  clear() {
    this.#painted.clear();
    this.#choice.value = "";
    this.#show();
  }

  #show() {
    const painted = [...this.#painted];
    stored.set(location.pathname, painted);
    const coats = painted.map(([place, owner]) =>
      this.#board.outline(place, { fill: (owner && this.#scene?.colours[owner]) || UNCLAIMED }),
    );
    this.#board.draw("wet", coats);
    find(this.#form, ".row").hidden = !painted.length;
    find(this.#form, ".chip").textContent = painted.length ? `${painted.length} not saved` : "";
  }
}
