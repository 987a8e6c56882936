// Hands a rulebook that is not saved anywhere to the page that tries it.
import { Stored } from "../lib/storage.js";

/** @type {Stored<string>} */
const handed = new Stored(sessionStorage, "playtest");

/** @param {string} text */
export function tryRulebook(text) {
  handed.set("rulebook", text);
  location.assign("/playtest?draft=1");
}

export const handedRulebook = () =>
  new URLSearchParams(location.search).has("draft") ? handed.get("rulebook") : undefined;
