// The form in which a GM changes one place. What is typed for each place is kept in the tab until it is saved.
/** @import { Place, Scene } from "./scene.js" */
import { capital } from "../lib/answers.js";
import { control, element, find, findAll, isCheckbox, isControl } from "../lib/dom.js";
import { filledValueOf, isEdited, valueIn } from "../lib/form_values.js";
import { Stored } from "../lib/storage.js";
import { tidied } from "./scene.js";

/** @typedef {{ edits?: object[], owners?: Record<string, string | null> }} Changes As the API takes them. */

/** @type {Stored<Record<string, string | boolean>>} By place, and then by field. */
const typed = new Stored(sessionStorage, `places ${location.pathname}`);
const FIGURE = "figure "; // begins the name of a figure's field

export class PlaceForm {
  #name = "";
  #form;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    form.addEventListener("input", () => {
      const edited = this.#fields.filter(isEdited);
      typed.set(this.#name, Object.fromEntries(edited.map((field) => [field.name, valueIn(field)])));
    });
  }

  get #fields() {
    return findAll(this.#form, "[name]").filter(isControl);
  }

  /** @param {string} name */
  #input(name) {
    return control(this.#form, name, HTMLInputElement);
  }

  /**
   * @param {Scene} scene
   * @param {string} name
   * @param {Place} place
   */
  open(scene, name, place) {
    this.#name = name;
    this.#input("place").defaultValue = name;
    this.#input("terrain").defaultValue = place.terrain;
    this.#input("sea").defaultChecked = place.sea;
    const holders = ["", ...Object.keys(scene.colours)].map((value) =>
      element("option", { value, defaultSelected: value === (place.owner ?? "") }, value || "no one"),
    );
    control(this.#form, "owner", HTMLSelectElement).replaceChildren(...holders);
    const figures = scene.figures.map((figure) => {
      const defaultValue = String(place.figures[figure] ?? "");
      const input = element("input", { name: FIGURE + figure, type: "number", step: "any", defaultValue });
      return element("label", {}, capital(figure), input);
    });
    find(this.#form, ".figures").replaceChildren(...figures);
    this.#form.reset();
    const kept = typed.get(name) ?? {};
    for (const field of this.#fields.filter((each) => each.name in kept)) {
      if (isCheckbox(field)) field.checked = Boolean(kept[field.name]);
      else field.value = String(kept[field.name]);
      // A power that has gone or been renamed leaves the menu blank, which would mean "no one".
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0)
        field.value = String(filledValueOf(field));
    }
  }

  /** @param {string} place */
  forget(place) {
    typed.delete(place);
  }

  get newName() {
    return tidied(this.#input("place").value);
  }

  /** @returns {Changes} */
  get changes() {
    const place = this.#name;
    const [terrain, sea, figure, value] = ["terrain", "sea", "new", "value"].map((name) => this.#input(name));
    /** @type {object[]} */
    const edits = this.#fields
      .filter((field) => field.name.startsWith(FIGURE) && isEdited(field))
      .map((field) => ({
        edit: "set_figure",
        place,
        figure: field.name.slice(FIGURE.length),
        value: field.value || null,
      }));
    if (figure.value.trim())
      edits.push({ edit: "set_figure", place, figure: figure.value, value: value.value || "0" });
    if (isEdited(terrain) || isEdited(sea)) {
      edits.push({
        edit: "set_terrain",
        place,
        terrain: terrain.value,
        is_sea: isEdited(sea) ? sea.checked : null,
      });
    }
    if (this.newName !== place) edits.push({ edit: "rename_place", place, name: this.newName });
    const owner = control(this.#form, "owner", HTMLSelectElement);
    return { edits, owners: isEdited(owner) ? { [this.newName]: owner.value || null } : {} };
  }
}
