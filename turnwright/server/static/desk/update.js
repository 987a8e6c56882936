// The update's editor: its preview, its pictures, and publishing it.
/** @import { Outcome } from "../lib/api.js" */
import { faultItems, show } from "../lib/answers.js";
import { call, randomId } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, control, data, find } from "../lib/dom.js";
import { emitInput, onSubmit } from "../lib/events.js";
import { isEdited } from "../lib/form_values.js";
import { encoded } from "../lib/uploads.js";
import { placed, resultsOf, send } from "./sending.js";
import { copyReport } from "./sharing.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLTextAreaElement} area
 */
function previewAsTyped(form, area) {
  const preview = debounce(500, async (overtaken) => {
    const body = { text: area.value, of: data(form, "turn") };
    const outcome = await call("POST", `${data(form, "route")}/preview`, body);
    if (overtaken() || !form.isConnected) return;
    find(form, ".faults").replaceChildren(...faultItems(outcome.answer));
    byId("bulletin").classList.toggle("stale", !outcome.ok);
    if (outcome.ok) show(byId("bulletin"), outcome);
  });
  form.addEventListener("input", preview);
  preview();
}

/**
 * @param {File} file
 * @returns {Promise<Outcome<{ markdown: string }>>}
 */
async function upload(file) {
  const most = Number(data(byId("picture"), "mostBytes"));
  const route = `${data(byId("desk"), "game")}/pictures`;
  return call("POST", route, { data: await encoded(file, most) }, randomId());
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {File[]} files
 */
async function addPictures(area, files) {
  const refusals = byId("picture-faults");
  refusals.replaceChildren();
  area.ariaBusy = "true";
  for (const file of files) {
    const { ok, answer } = await upload(file);
    if (ok) {
      area.setRangeText(`\n\n${answer.markdown}\n\n`, area.selectionEnd, area.selectionEnd, "end");
      emitInput(area);
    } else {
      refusals.append(...answer.problems.map((problem) => placed({ ...problem, file: file.name })));
    }
  }
  area.ariaBusy = null;
}

/** @param {HTMLTextAreaElement} area */
function takePictures(area) {
  const chooser = byId("picture", HTMLInputElement);
  byId("choose-picture").onclick = () => chooser.click();
  chooser.onchange = () => {
    addPictures(area, [...(chooser.files ?? [])]);
    chooser.value = "";
  };
  /** @type {(event: Event, given: DataTransfer | null) => void} */
  const take = (event, given) => {
    if (!given?.files.length) return;
    event.preventDefault();
    addPictures(area, [...given.files]);
  };
  // Text that is copied from a word processor comes with a picture of itself.
  area.onpaste = (event) => {
    if (!event.clipboardData?.getData("text/plain")) take(event, event.clipboardData);
  };
  area.ondrop = (event) => take(event, event.dataTransfer);
}

/** @param {HTMLFormElement} form */
export function serveUpdate(form) {
  const area = control(form, "text", HTMLTextAreaElement);
  previewAsTyped(form, area);
  takePictures(area);
  byId("start-again").onclick = () => {
    if (isEdited(area) && !confirm("Replace what you have written?")) return;
    area.value = data(byId("start-again"), "text");
    emitInput(area);
  };
  onSubmit(form, async (pressed) => {
    const isPublished = await send(form, pressed, {
      next: resultsOf(data(form, "turn")),
      toldIn: "publishing",
    });
    if (isPublished && pressed?.hasAttribute("data-copies")) copyReport(find(document, "[data-report]"));
  });
}
