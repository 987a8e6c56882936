// The map as the API gives it.
/** @import { Outcome } from "../lib/api.js" */
import { call } from "../lib/api.js";

/**
 * @typedef {object} Place
 * @property {string[]} borders
 * @property {string[]} straits Those of its borders that are straits.
 * @property {string} terrain
 * @property {boolean} sea
 * @property {string | null} owner
 * @property {Record<string, number | string>} figures
 */

/** @typedef {{ power: string, name: string, place: string, strength: number, route: string[] }} Force */
/** @typedef {{ label: string, colour: string, places: number }} Swatch */

/**
 * @typedef {object} Scene
 * @property {string} svg
 * @property {string} version
 * @property {boolean} wraps
 * @property {Map<string, Place>} places
 * @property {Force[]} forces
 * @property {Record<string, string>} colours By power.
 * @property {string[]} capitals
 * @property {string[]} battles
 * @property {string[]} sieges
 * @property {string[]} figures
 * @property {Swatch[]} legend
 */

/**
 * Gives the scene, or else the problems.
 * @param {string} api the game's address
 */
export async function fetchScene(api, at = "now", colourBy = "owner") {
  /** @type {Outcome<Omit<Scene, "places"> & { places: Record<string, Place> }>} */
  const { ok, answer } = await call("GET", `${api}/map/scene`, { at, colour_by: colourBy });
  /** @type {Scene | null} */
  const scene = ok ? { ...answer, places: new Map(Object.entries(answer.places)) } : null;
  return { scene, problems: answer.problems };
}

/**
 * A name that was typed, as the server will have it.
 * @param {string} name
 */
export const tidied = (name) => name.trim().replace(/\s+/g, " ");

/**
 * Names that differ only in case and spacing are one name.
 * @param {string} name
 */
export const keyOf = (name) => tidied(name).toLowerCase();
