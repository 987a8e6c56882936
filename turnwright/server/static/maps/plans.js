// Draws the moves and claims that are in the orders editor, whether they were tapped or typed.
/** @import { Outcome } from "../lib/api.js" */
/** @import { Board } from "./board.js" */
/** @import { Force, Scene } from "./scene.js" */
import { call, isJudged } from "../lib/api.js";
import { keyOf } from "./scene.js";
import { pin, shape } from "./shapes.js";

/** @typedef {Outcome<{ route: string[], turns: number, arrives: string }>} Routing */

/** @param {string} text */
const plain = (text) => keyOf(text.replaceAll('"', ""));

/**
 * The place that a line names after these words, if it says no more than that.
 * @param {string} words
 * @param {string} line
 * @param {Scene} scene
 */
export function placeAfter(words, line, scene) {
  const [start, whole] = [`${plain(words)} `, plain(line)];
  if (!whole.startsWith(start)) return undefined;
  return [...scene.places.keys()].find((name) => plain(name) === whole.slice(start.length));
}

export class Plans {
  /** @type {Map<string, Routing>} By force and destination. */
  #routes = new Map();
  #drawings = 0;
  #board;
  #address;

  /**
   * @param {Board} board
   * @param {string} address of the API's routes
   */
  constructor(board, address) {
    this.#board = board;
    this.#address = address;
  }

  /**
   * @param {Force} force
   * @param {string} to
   */
  async route(force, to) {
    const key = JSON.stringify([force.name, to]);
    /** @type {Routing} */
    const outcome = this.#routes.get(key) ?? (await call("GET", this.#address, { force: force.name, to }));
    if (isJudged(outcome)) this.#routes.set(key, outcome);
    return outcome;
  }

  /**
   * @param {Scene} scene
   * @param {Force[]} forces the player's own
   * @param {string} text
   */
  async draw(scene, forces, text) {
    const [mine, lines] = [++this.#drawings, text.split("\n")];
    /** @param {string} words */
    const named = (words) => lines.flatMap((line) => placeAfter(words, line, scene) ?? []);
    const arrows = [];
    for (const force of forces) {
      const to = named(`move ${force.name} to`).at(-1);
      const routing = to ? await this.route(force, to) : undefined;
      if (routing?.ok) arrows.push(this.#arrow(scene, force, routing.answer));
    }
    if (mine !== this.#drawings) return;
    this.#board.draw(
      "claims",
      named("claim").map((place) => this.#board.outline(place)),
    );
    this.#board.draw(
      "plans",
      arrows.flatMap(({ lines }) => lines),
    );
    this.#board.draw(
      "arrivals",
      arrows.map(({ flag }) => flag),
      true,
    );
  }

  /**
   * On a map that wraps, a route that leaves by one edge is drawn again, to come in by the other.
   * @param {Scene} scene
   * @param {Force} force
   * @param {{ route: string[], arrives: string }} plan
   */
  #arrow({ wraps }, force, { route, arrives }) {
    const { width } = this.#board;
    const stops = [this.#board.spot(force.place)];
    let end = stops[0];
    for (const place of route) {
      end = this.#board.spot(place);
      const laps = wraps ? Math.round((stops[stops.length - 1].x - end.x) / width) : 0;
      stops.push({ x: end.x + laps * width, y: end.y });
    }
    const lines = [...new Set(stops.map(({ x }) => Math.floor(x / width)))].flatMap((lap) => {
      const points = stops.map(({ x, y }) => `${x - lap * width},${y}`).join(" ");
      return [shape("polyline", { points, class: "casing" }), shape("polyline", { points })];
    });
    const half = 8 + 3.4 * arrives.length;
    const tag = shape("rect", { x: -half, y: 18, width: 2 * half, height: 19, rx: 9.5 });
    return { lines, flag: pin(end, tag, shape("text", { y: 32 }, arrives)) };
  }
}
