// What the World page says of a place, and of the colours.
/** @import { Force, Place, Scene } from "./scene.js" */
import { capital } from "../lib/answers.js";
import { button, element } from "../lib/dom.js";
import { shape } from "./shapes.js";

/**
 * A square of a colour, under the pattern that the map gives to a power that shares it.
 * @param {string} colour
 * @param {string} power
 */
function swatch(colour, power) {
  const motif = document.querySelector(`.motifs [data-power="${CSS.escape(power)}"]`)?.getAttribute("fill");
  const layers = [colour, motif ?? "none"].map((fill) => shape("rect", { width: 16, height: 16, fill }));
  return shape("svg", { class: "swatch", viewBox: "0 0 16 16", "aria-hidden": "true" }, ...layers);
}

const SYMBOLS = { capital: "Capital", army: "Army", fleet: "Fleet", battle: "Battle", siege: "Siege" };

/**
 * What each kind of marker on the map means, beside a copy of one.
 * @param {Element} map
 */
export const symbolItems = (map) =>
  Object.entries(SYMBOLS).flatMap(([kind, meaning]) => {
    const marker = map.querySelector(`.markers .${kind}`);
    if (!marker) return [];
    const copy = shape("svg", { class: "symbol", viewBox: "-13 -13 26 26", "aria-hidden": "true" });
    copy.append(
      ...[...marker.children]
        .filter((part) => !part.matches("title, text"))
        .map((part) => part.cloneNode(true)),
    );
    return element("li", {}, copy, meaning);
  });

/** @param {Scene} scene */
export const legendItems = ({ legend }) =>
  legend.map(({ label, colour, places }) =>
    element("li", {}, swatch(colour, label), label, element("span", { className: "quiet" }, `(${places})`)),
  );

/**
 * @param {Place} place
 * @param {(name: string) => unknown} choose
 */
function borderLinks({ borders, straits }, choose) {
  return borders.flatMap((name, index) => [
    index ? ", " : "",
    button(name, () => choose(name), { className: "link" }),
    straits.includes(name) ? " (strait)" : "",
  ]);
}

/**
 * @param {Scene} scene
 * @param {Force} force
 * @param {HTMLElement[]} actions
 */
function forceItem(scene, { power, name, strength, route }, actions) {
  const going = route.length ? `, on its way to ${route.at(-1)}` : "";
  const about = element("small", {}, `${power}, strength ${strength}${going}`);
  return element("li", {}, element("span", {}, swatch(scene.colours[power], power), name, about), ...actions);
}

/**
 * @typedef {object} Offers
 * @property {string} why The address of the page that explains who holds the place.
 * @property {(name: string) => unknown} choose What a tap on a neighbour's name does.
 * @property {(force: Force) => HTMLElement[]} forceActions
 * @property {HTMLElement[]} actions
 */

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Place} place
 * @param {Offers} offers
 */
export function placeDetails(scene, name, place, { why, choose, forceActions, actions }) {
  const marks = Object.entries({ capital: scene.capitals, battle: scene.battles, siege: scene.sieges })
    .filter(([, places]) => places.includes(name))
    .map(([mark]) => element("span", { className: mark === "capital" ? "chip" : "chip bad" }, mark));
  const holder = place.owner ? [swatch(scene.colours[place.owner], place.owner), place.owner] : ["no one"];
  /** @type {[string, ...(Node | string)[]][]} */
  const facts = [["Terrain", place.terrain]];
  if (!place.sea)
    facts.unshift(["Held by", ...holder, " ", element("a", { className: "why", href: why }, "Why?")]);
  for (const [figure, value] of Object.entries(place.figures)) {
    facts.push([capital(figure), Number(value).toLocaleString("en", { maximumFractionDigits: 4 })]);
  }
  if (place.borders.length) facts.push(["Borders", ...borderLinks(place, choose)]);
  const rows = facts.flatMap(([term, ...value]) => [element("dt", {}, term), element("dd", {}, ...value)]);
  const forces = scene.forces.filter((force) => force.place === name);
  return [
    element("div", { className: "row" }, element("h2", {}, name), ...marks, ...actions),
    element(
      "ul",
      { className: "roster" },
      ...forces.map((each) => forceItem(scene, each, forceActions(each))),
    ),
    element("dl", {}, ...rows),
  ];
}
