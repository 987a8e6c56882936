// Naming the places of a map before it is adopted. The names stay in the browser until then, so they outlast the tab.
/** @import { Board } from "./board.js" */
/** @import { Place } from "./scene.js" */
import { byId, control, find } from "../lib/dom.js";
import { Stored } from "../lib/storage.js";
import { keyOf } from "./scene.js";

/** @typedef {Place & { x: number, y: number }} Found */
/** @typedef {{ name: string, terrain: string, isDropped: boolean }} Naming An empty text leaves what was found. */

/** @type {Stored<Record<string, Naming>>} By file, and then by each place's point, which no option changes. */
const stored = new Stored(localStorage, `map names ${byId("bring").dataset.api}`);
/** @type {Naming} */
const UNNAMED = { name: "", terrain: "", isDropped: false };

/** The files that have names waiting. */
export const namedFiles = () => stored.entries().map(([file]) => file);

/** @param {Found} place */
const pointOf = ({ x, y }) => `${x} ${y}`;

export class Names {
  /** @type {Map<string, Found>} */
  #places = new Map();
  /** @type {Record<string, Naming>} */
  #given = {};
  #file = "";
  #selected = "";
  #form = byId("naming", HTMLFormElement);
  #name = control(this.#form, "place", HTMLInputElement);
  #terrain = control(this.#form, "terrain", HTMLInputElement);
  #dropped = control(this.#form, "dropped", HTMLInputElement);
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.onTap = ({ place }) => this.#select(place);
    this.#form.addEventListener("input", () => this.#keep());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goToNext();
    });
  }

  /**
   * @param {string} file what the names are kept under, or "" for a map that cannot be named
   * @param {Record<string, Found>} places
   */
  open(file, places) {
    this.#file = file;
    this.#places = new Map(file ? Object.entries(places) : []);
    this.#given = stored.get(file) ?? {};
    this.#form.hidden = !file;
    this.#select("");
  }

  forget() {
    stored.delete(this.#file);
  }

  /** As the API takes them. Places that are given one name become one place. */
  get edits() {
    /** @type {object[]} */
    const edits = [];
    /** @type {Map<string, { place: string, name: string }>} The first place with each name. */
    const firsts = new Map();
    for (const [place, found] of this.#places) {
      const { name, terrain, isDropped } = this.#namingOf(found);
      const first = firsts.get(keyOf(name || place));
      if (terrain) edits.push({ edit: "set_terrain", place, terrain });
      if (isDropped) edits.push({ edit: "remove_place", place });
      else if (first) edits.push({ edit: "merge_place", place, into: first.place });
      else firsts.set(keyOf(name || place), { place, name: name || place });
    }
    // One may take the name that another is giving up, so all give theirs up first.
    const renamed = [...firsts.values()].filter(({ place, name }) => place !== name);
    return [
      ...edits,
      ...renamed.map(({ place }, index) => ({ edit: "rename_place", place, name: `Being named ${index}` })),
      ...renamed.map(({ name }, index) => ({ edit: "rename_place", place: `Being named ${index}`, name })),
    ];
  }

  /** @param {Found} place */
  #namingOf(place) {
    return this.#given[pointOf(place)] ?? UNNAMED;
  }

  /** @param {string} place */
  #select(place) {
    const found = this.#places.get(place);
    this.#selected = place;
    this.#board.select(found ? place : null);
    find(this.#form, "fieldset").hidden = !found;
    this.#showProgress();
    if (!found) return;
    const { name, terrain, isDropped } = this.#namingOf(found);
    Object.assign(this.#name, { value: name, placeholder: place });
    Object.assign(this.#terrain, { value: terrain, placeholder: found.terrain });
    this.#dropped.checked = isDropped;
    this.#name.focus({ preventScroll: true });
  }

  #keep() {
    const found = this.#places.get(this.#selected);
    if (!found) return;
    const [name, terrain] = [this.#name.value.trim(), this.#terrain.value.trim()];
    this.#given = { ...stored.get(this.#file), ...this.#given }; // another tab may have named others
    this.#given[pointOf(found)] = { name, terrain, isDropped: this.#dropped.checked };
    stored.set(this.#file, this.#given);
    this.#showProgress();
  }

  #captions() {
    const namings = [...this.#places].map(([place, found]) => ({ place, ...this.#namingOf(found) }));
    const done = namings.filter(({ name, isDropped }) => name || isDropped);
    return new Map(done.map(({ place, name, isDropped }) => [place, isDropped ? "✕" : name]));
  }

  #showProgress() {
    const captions = this.#captions();
    this.#board.relabel(captions);
    find(this.#form, ".chip").textContent = captions.size ? `${captions.size} of ${this.#places.size}` : "";
  }

  #goToNext() {
    const [done, all] = [this.#captions(), [...this.#places.keys()]];
    const after = all.indexOf(this.#selected) + 1;
    const next = [...all.slice(after), ...all.slice(0, after)].find((place) => !done.has(place));
    if (next) this.#board.goTo(next);
    this.#select(next ?? "");
  }
}
