// Writes what a player taps on the map into their orders, and says what came of it.
/** @import { Outcome, Problem } from "../lib/api.js" */
/** @import { Checked } from "../editor/checking.js" */
/** @import { Drafting } from "../editor/drafting.js" */
/** @import { Board } from "./board.js" */
/** @import { Force, Scene } from "./scene.js" */

import { addLine } from "../editor/lines.js";
import { capital, warning } from "../lib/answers.js";
import { call } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { button, byId, data, element, find, findAll } from "../lib/dom.js";
import { emitInput } from "../lib/events.js";
import { Plans, placeAfter } from "./plans.js";

/** @typedef {"move" | "claim" | "colour"} Verb */

export class Ordering {
  /** @type {Force | null} The force that the next tap will send somewhere. */
  #chosen = null;
  /** @type {Scene | null} */
  #scene = null;
  #isPresent = true;
  #said = byId("said");
  #editor;
  #board;
  #power;
  #api;
  #plans;
  /** @type {Partial<Record<Verb, string>>} The usage of each of these orders that the game has. */
  #usages;

  /**
   * @param {Drafting} editor
   * @param {Board} board
   */
  constructor(editor, board) {
    this.#editor = editor;
    this.#board = board;
    this.#power = data(editor.form, "power");
    this.#api = data(editor.form, "powerApi");
    this.#usages = JSON.parse(data(editor.form, "usages"));
    this.#plans = new Plans(board, `${this.#api}/route`);
    editor.area.addEventListener(
      "input",
      debounce(150, () => this.#drawPlans()),
    );
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#chosen && this.#choose(null));
    for (const picker of findAll(document, "#colours")) this.#offerColours(picker);
  }

  /**
   * Orders are given only on the map as it is now.
   * @param {Scene} scene
   * @param {boolean} isPresent
   */
  follow(scene, isPresent) {
    [this.#scene, this.#isPresent] = [scene, isPresent];
    this.#choose(null);
    this.#drawPlans();
  }

  /**
   * @param {string} place
   * @param {Force} [force] if it was its marker that was tapped
   */
  tap(place, force) {
    const chosen = this.#chosen;
    const isChoosing = force && this.#commands(force) && (!chosen || chosen.place === place);
    this.#choose(isChoosing && force !== chosen ? force : null);
    if (chosen && chosen.place !== place) this.#move(chosen, place);
  }

  /** @param {Force} force */
  forceActions(force) {
    const properties = { ariaLabel: `Move ${force.name}` };
    return this.#commands(force) ? [button("Move", () => this.#choose(force), properties)] : [];
  }

  /** @param {string} name */
  placeActions(name) {
    const place = this.#scene?.places.get(name);
    if (!place || place.owner || place.sea || !this.#isPresent || !this.#usages.claim) return [];
    const claim = () => this.#write("claim", { place: name }, this.#said);
    return [button("Claim", claim, { className: "primary", ariaLabel: `Claim ${name}` })];
  }

  /** @param {Force} force */
  #commands(force) {
    return this.#isPresent && force.power === this.#power && Boolean(this.#usages.move);
  }

  /** @param {Force | null} force */
  #choose(force) {
    this.#chosen = force;
    this.#board.selectForce(force);
    if (!force) return this.#said.replaceChildren();
    const question = element("p", {}, "Tap the place that ", element("b", {}, force.name), " should go to.");
    this.#said.replaceChildren(
      question,
      button("Cancel", () => this.#choose(null)),
    );
  }

  /**
   * It replaces any move that the force had been given.
   * @param {Force} force
   * @param {string} place
   */
  async #move(force, place) {
    const { ok, answer } = await this.#plans.route(force, place);
    const scene = this.#scene;
    if (!ok || !scene) return this.#said.replaceChildren(...answer.problems.map(warning));
    const by = answer.route.length > 1 ? `, by way of ${answer.route.slice(0, -1).join(", ")}` : "";
    await this.#write("move", { force: force.name, place }, this.#said, {
      meaning: `${force.name} reaches ${place} in ${answer.arrives}${by}`,
      replaces: (line) => placeAfter(`move ${force.name} to`, line, scene) !== undefined,
    });
  }

  /** @param {HTMLElement} picker */
  #offerColours(picker) {
    /** @param {string} colour */
    const ask = (colour) =>
      this.#write("colour", { colour }, find(picker, ".said"), {
        replaces: (line) => /^colour \S+$/.test(line),
      });
    for (const each of findAll(picker, ".palette button", HTMLButtonElement))
      each.onclick = () => ask(each.value);
    const other = find(picker, "[type=color]", HTMLInputElement);
    other.onchange = () => ask(other.value.slice(1)); // in orders, a # would begin a comment
  }

  /**
   * An order that the rules would refuse is taken out again.
   * @param {Verb} verb
   * @param {Record<string, string>} fields
   * @param {HTMLElement} said where to say what came of it
   * @param {{ meaning?: string, replaces?: (line: string) => boolean }} options
   */
  async #write(verb, fields, said, { meaning, replaces } = {}) {
    const { area, tick, form } = this.#editor;
    const before = area.value;
    let expected = before
      .split("\n")
      .filter((line) => !replaces?.(line))
      .join("\n");
    /** @param {Problem[]} problems */
    const refuse = (problems) => {
      if (area.value === expected) this.#setText(before);
      said.replaceChildren(...problems.map(({ message }) => warning({ message })));
    };
    area.value = expected;
    const written = await addLine(this.#editor, `${this.#api}/lines`, { usage: this.#usages[verb], fields });
    if (!written.ok) return refuse(written.answer.problems);
    const { post, number, line } = written.answer;
    expected = post;
    /** @type {Outcome<Checked>} */
    const { answer } = await call("POST", data(form, "check"), { text: post, add: tick?.checked });
    const faults = answer.problems.filter((problem) => problem.line === number);
    if (faults.length) return refuse(faults);
    const receipt = meaning ?? answer.orders?.find((order) => order.line === number)?.message ?? "";
    said.replaceChildren(
      element("p", {}, element("code", {}, line), element("small", {}, capital(receipt))),
      button("Send orders", () => form.requestSubmit(), { className: "primary" }),
    );
  }

  /** @param {string} text */
  #setText(text) {
    this.#editor.area.value = text;
    emitInput(this.#editor.area);
  }

  #drawPlans() {
    if (!this.#scene) return;
    const forces = this.#scene.forces.filter((force) => this.#commands(force));
    this.#plans.draw(this.#scene, forces, this.#isPresent ? this.#editor.area.value : "");
  }
}
