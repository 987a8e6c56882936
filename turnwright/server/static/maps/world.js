// The World page: the map at the slider's point, its legend, and a panel for the place that was tapped.
/** @import { Tap } from "./board.js" */
/** @import { Scene } from "./scene.js" */

import { drafting } from "../editor/editor.js";
import { capital, warning } from "../lib/answers.js";
import { debounce } from "../lib/debounce.js";
import { byId, data, element, find, findAll } from "../lib/dom.js";
import { on } from "../lib/events.js";
import { Board } from "./board.js";
import { Ordering } from "./ordering.js";
import { legendItems, placeDetails, symbolItems } from "./panel.js";
import { fetchScene } from "./scene.js";

const page = byId("atlas");
const board = new Board(find(page, ".board"));
const ordering = drafting && new Ordering(drafting, board);
const colourBy = byId("colour-by", HTMLSelectElement);
const panel = byId("place");
const hint = [...panel.childNodes];
const NOTES = {
  ".changes": "Striped places changed hands.",
  ".fog": "Shaded places are out of your sight.",
};

let at = data(page, "at");
/** @type {Scene | null} */
let scene = null;
let selected = "";

function showSelected() {
  const place = scene?.places.get(selected);
  board.select(place ? selected : null);
  if (!scene || !place) return panel.replaceChildren(...hint);
  const details = placeDetails(scene, selected, place, {
    why: `${location.pathname}/why?${new URLSearchParams({ place: selected, at })}`,
    choose: goTo,
    forceActions: (force) => ordering?.forceActions(force) ?? [],
    actions: ordering?.placeActions(selected) ?? [],
  });
  panel.replaceChildren(...details);
}

/** @param {Tap} tap */
function tapped({ place, force, power }) {
  ordering?.tap(
    place,
    scene?.forces.find((each) => each.name === force && each.power === power),
  );
  selected = place;
  showSelected();
}

/** @param {string} place */
function goTo(place) {
  board.goTo(place);
  tapped({ place });
  panel.focus({ preventScroll: true });
}

/** @param {Scene} shown */
function offerColourings({ figures }) {
  const chosen = colourBy.value;
  const options = ["owner", "terrain", ...figures].map((value) =>
    element("option", { value, selected: value === chosen }, capital(value)),
  );
  colourBy.replaceChildren(...options);
}

function pointLinks() {
  for (const link of findAll(page, "a[data-follows]", HTMLAnchorElement)) {
    const url = new URL(link.href);
    url.searchParams.set("at", at);
    url.searchParams.set("colour_by", colourBy.value);
    link.href = url.href;
  }
}

/**
 * A player's map opens on their own land.
 * @param {Scene} first
 */
function goHome({ places, capitals }) {
  const home = [...capitals, ...places.keys()].find(
    (name) => places.get(name)?.owner === data(page, "power"),
  );
  if (home) board.goTo(home);
}

let isFirst = true;
const load = debounce(0, async (overtaken) => {
  page.ariaBusy = "true";
  const fetched = await fetchScene(data(page, "api"), at, colourBy.value);
  if (overtaken()) return;
  page.ariaBusy = null;
  page.classList.toggle("blank", !fetched.scene);
  scene = fetched.scene;
  if (!scene) return panel.replaceChildren(...fetched.problems.map(warning));
  board.show(scene.svg);
  if (isFirst) goHome(scene);
  isFirst = false;
  byId("legend").replaceChildren(...legendItems(scene), ...symbolItems(page));
  for (const [layer, note] of Object.entries(NOTES)) {
    if (page.querySelector(layer)) byId("legend").append(element("li", { className: "quiet" }, note));
  }
  offerColourings(scene);
  pointLinks();
  ordering?.follow(scene, at === "now");
  showSelected();
});

board.onTap = tapped;
colourBy.onchange = load;
on(find(document, ".slider"), "travelled", (point) => {
  at = point;
  load();
});
load();
