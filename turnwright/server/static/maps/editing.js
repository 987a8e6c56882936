// The GM's Map page. Each change is recorded as it is saved, and the server then draws the map again.
/** @import { Changes } from "./place_form.js" */
/** @import { Place, Scene } from "./scene.js" */
import { show, warning } from "../lib/answers.js";
import { call, randomId } from "../lib/api.js";
import { button, byId, control, data, element, find, findAll } from "../lib/dom.js";
import { onSubmit } from "../lib/events.js";
import { forgetTyped } from "../site/typed.js";
import { Board } from "./board.js";
import { Brush } from "./brush.js";
import { legendItems } from "./panel.js";
import { PlaceForm } from "./place_form.js";
import { fetchScene, tidied } from "./scene.js";

const page = byId("atlas");
const said = byId("said");
const board = new Board(find(page, ".board"));
const [placeForm, brushForm, addForm] = ["place", "brush", "add"].map((id) => byId(id, HTMLFormElement));
const details = new PlaceForm(placeForm);
const brush = new Brush(brushForm, board);
const wraps = byId("wraps", HTMLInputElement);

/** @type {Scene | null} */
let scene = null;
let selected = "";
/** @type {((other: string) => unknown) | null} What the next tap does, if it is to choose a second place. */
let awaited = null;

/**
 * @param {string} name
 * @param {Place} place
 */
function borderItems(name, { borders, straits }) {
  return borders.map((other) => {
    const remove = () => record({ edits: [{ edit: "remove_border", one: name, other }] });
    const words = straits.includes(other) ? `${other} (strait)` : other;
    return element("li", {}, words, button("✕", remove, { ariaLabel: `Remove the border with ${other}` }));
  });
}

function showSelected() {
  const place = scene?.places.get(selected);
  board.select(place ? selected : null);
  board.draw(
    "neighbours",
    (place?.borders ?? []).map((other) => board.outline(other)),
  );
  placeForm.hidden = !place;
  byId("hint").hidden = Boolean(place);
  if (!scene || !place) return;
  find(placeForm, "h2").textContent = selected;
  details.open(scene, selected, place);
  find(placeForm, ".joined").replaceChildren(...borderItems(selected, place));
}

async function load() {
  const fetched = await fetchScene(data(page, "api"));
  if (!fetched.scene) return said.replaceChildren(...fetched.problems.map(warning));
  scene = fetched.scene;
  board.show(scene.svg);
  byId("legend").replaceChildren(...legendItems(scene));
  const terrains = new Set([...scene.places.values()].map(({ terrain }) => terrain));
  for (const option of findAll(document, "#terrains option", HTMLOptionElement)) terrains.add(option.value);
  byId("terrains").replaceChildren(...[...terrains].map((value) => element("option", { value })));
  wraps.checked = scene.wraps;
  brush.follow(scene);
  showSelected();
}

/**
 * @param {Changes} changes
 * @param {() => void} [recorded] is called before the map is drawn again
 */
async function record(changes, recorded) {
  if (!scene || page.ariaBusy) return;
  page.ariaBusy = "true";
  const moment = { turn: data(page, "turn"), line: Number(data(page, "line")), version: scene.version };
  const outcome = await call("POST", `${data(page, "api")}/map/edits`, { ...changes, ...moment }, randomId());
  if (outcome.ok) recorded?.();
  await load();
  page.ariaBusy = null;
  if (outcome.ok) show(said, outcome);
  else said.replaceChildren(...outcome.answer.problems.map(({ message }) => warning({ message })));
  if (outcome.status === 409) said.append(button("Open the page afresh", () => location.reload()));
  said.scrollIntoView({ block: "nearest" });
}

function stopWaiting() {
  awaited = null;
  said.replaceChildren();
}

/**
 * @param {string} question
 * @param {(other: string) => unknown} answer
 */
function askForPlace(question, answer) {
  awaited = answer;
  said.replaceChildren(element("p", {}, question), button("Cancel", stopWaiting));
  said.scrollIntoView({ block: "nearest" });
}

/** @param {string} kind */
function addBorder(kind) {
  const one = selected;
  askForPlace(`Tap the place that ${one} should be joined to.`, (other) => {
    const length = kind === "starway" ? prompt(`How long is the starway to ${other}?`, "1") : undefined;
    if (length !== null) record({ edits: [{ edit: "add_border", one, other, kind, length }] });
  });
}

function merge() {
  const place = selected;
  askForPlace(`Tap the place that ${place} should become part of.`, (into) => {
    if (!confirm(`Make ${place} part of ${into}?`)) return;
    record({ edits: [{ edit: "merge_place", place, into }] }, () => {
      selected = into;
    });
  });
}

board.onTap = ({ place }) => {
  const answer = awaited;
  stopWaiting();
  if (answer) return answer(place);
  if (brush.isInHand) return brush.paint(place);
  selected = place;
  showSelected();
};
addEventListener("keydown", ({ key }) => key === "Escape" && stopWaiting());

onSubmit(placeForm, () => {
  const [place, { newName }] = [selected, details];
  record(details.changes, () => {
    details.forget(place);
    if (selected === place) selected = newName;
  });
});
onSubmit(brushForm, () => record({ owners: brush.owners }, () => brush.clear()));
onSubmit(addForm, () => {
  const name = tidied(control(addForm, "place", HTMLInputElement).value);
  record({ edits: [{ edit: "add_place", name }] }, () => {
    selected = name;
    addForm.reset();
    forgetTyped(addForm);
  });
});
for (const each of findAll(placeForm, "[data-border]")) each.onclick = () => addBorder(data(each, "border"));
byId("merge").onclick = merge;
byId("remove").onclick = () =>
  confirm(`Take ${selected} off the map?`) && record({ edits: [{ edit: "remove_place", place: selected }] });
wraps.onchange = () => record({ edits: [{ edit: "set_wrapping", wraps: wraps.checked }] });
load();
