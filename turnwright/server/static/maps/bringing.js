// The page on which a GM brings a map in or generates one. The preview follows whichever form was last used.
/** @import { Outcome } from "../lib/api.js" */
/** @import { Found } from "./naming.js" */
import { faultItems, sentence, warning } from "../lib/answers.js";
import { call, randomId } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { button, byId, control, data, element, find } from "../lib/dom.js";
import { emitInput, onSubmit } from "../lib/events.js";
import { fieldsOf } from "../lib/form_values.js";
import { encoded } from "../lib/uploads.js";
import { flashAnswer } from "../site/flash.js";
import { forgetTyped } from "../site/typed.js";
import { Board } from "./board.js";
import { Names, namedFiles } from "./naming.js";

/**
 * @typedef {object} Preview
 * @property {string} svg
 * @property {string} version
 * @property {boolean} wraps
 * @property {Record<string, Found>} places
 * @property {string[]} owners
 * @property {string[]} unused_figures
 */

/** @typedef {{ route: string, body: object, file: string }} Source `file` is "" for a generated map. */

const page = byId("bring");
const fileForm = byId("from-file", HTMLFormElement);
const seedForm = byId("from-seed", HTMLFormElement);
const adoptForm = byId("adopt", HTMLFormElement);
const adoptButton = find(adoptForm, "button.primary", HTMLButtonElement);
const [mapFile, namesFile] = ["map-file", "names-file"].map((id) => byId(id, HTMLInputElement));
const board = new Board(find(page, ".board"));
const names = new Names(board);
const mostBytes = Number(data(page, "mostBytes"));

let form = fileForm;
/** @type {(Source & { version: string }) | null} What the preview shows. */
let shown = null;

const figuresField = control(fileForm, "figures", HTMLInputElement);
const chosenFigures = () => figuresField.value.split(",").flatMap((each) => each.trim() || []);

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
async function fileSource(file) {
  const table = namesFile.files?.[0];
  const body = {
    ...fieldsOf(fileForm),
    figures: chosenFigures(),
    name: file.name,
    file: await encoded(file, mostBytes),
    names: table && (await encoded(table, mostBytes)),
  };
  return { route: "import", body, file: file.name };
}

/** @param {string} figure */
function figureButton(figure) {
  return button(figure, () => {
    figuresField.value = [...chosenFigures(), figure].join(", ");
    emitInput(figuresField);
    preview();
  });
}

/** @param {Preview} read */
function summary({ places, wraps }) {
  const all = Object.values(places);
  const seas = all.filter(({ sea }) => sea).length;
  const borders = all.reduce((sum, place) => sum + place.borders.length, 0) / 2;
  return `Land: ${all.length - seas}. Sea: ${seas}. Borders: ${borders}.${wraps ? " It wraps around." : ""}`;
}

/**
 * @param {Source} source
 * @param {Preview} read
 */
function showPreview(source, read) {
  shown = { ...source, version: read.version };
  const section = byId("preview");
  const isFirst = section.hidden;
  section.hidden = false;
  board.show(read.svg);
  names.open(source.file, read.places);
  byId("summary").textContent = summary(read);
  byId("founding").hidden = !source.file || !read.owners.length;
  byId("owners").textContent = read.owners.join(", ");
  byId("unused").replaceChildren(...read.unused_figures.map(figureButton));
  if (isFirst) section.scrollIntoView({ block: "nearest" });
}

const preview = debounce(200, async (overtaken) => {
  const [file, faults] = [mapFile.files?.[0], find(form, ".faults")];
  if (form === fileForm && !file) return;
  adoptButton.disabled = true;
  if (form === fileForm && file && file.size > mostBytes) {
    const message = `${file.name} is over ${mostBytes.toLocaleString("en")} bytes: compress it, or use \`map import\``;
    return faults.replaceChildren(element("li", { className: "warning" }, message));
  }
  faults.replaceChildren(element("li", { className: "quiet" }, "Drawing the map…"));
  const source =
    form === fileForm && file
      ? await fileSource(file)
      : { route: "generate", body: fieldsOf(seedForm), file: "" };
  /** @type {Outcome<Preview>} */
  const { ok, answer } = await call("POST", `${data(page, "api")}/map/${source.route}/preview`, source.body);
  if (overtaken()) return faults.replaceChildren();
  faults.replaceChildren(
    ...faultItems(answer, (each) => (each.file ? `${each.file}: ` : "") + sentence(each)),
  );
  byId("preview").classList.toggle("stale", !ok);
  adoptButton.disabled = !ok;
  if (ok) showPreview(source, answer);
});

async function adopt() {
  const question = adoptForm.dataset.confirm;
  if (!shown || (question && !confirm(question))) return;
  const { turn, line, ...founding } = fieldsOf(adoptForm);
  const body = { ...shown.body, turn, line, version: shown.version };
  if (shown.file) Object.assign(body, founding, { edits: names.edits });
  adoptButton.disabled = true;
  const { ok, status, answer } = await call(
    "POST",
    `${data(page, "api")}/map/${shown.route}`,
    body,
    randomId(),
  );
  if (ok) {
    names.forget();
    for (const each of [fileForm, seedForm, adoptForm]) forgetTyped(each);
    flashAnswer(answer, "gist");
    return location.assign(data(page, "then"));
  }
  adoptButton.disabled = false;
  const result = find(adoptForm, ".result");
  result.replaceChildren(...answer.problems.map(({ message }) => warning({ message })));
  if (status === 409) result.append(button("Open the page afresh", () => location.reload()));
}

for (const each of [fileForm, seedForm]) {
  const use = (/** @type {Event} */ event) => {
    event.preventDefault();
    form = each;
    if (each.checkValidity()) preview();
  };
  each.addEventListener("change", use);
  each.addEventListener("submit", use);
}
onSubmit(adoptForm, adopt);
byId("waiting").replaceChildren(
  ...namedFiles().map((file) =>
    element("p", {}, `Choose ${file} again to go on with the names that you gave it.`),
  ),
);
