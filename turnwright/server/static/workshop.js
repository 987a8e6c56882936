// The forms of a rulebook. As they change, the server makes the file, finds its faults and plays it forward.
import { call, element, sentence, show, whenQuiet } from "./api.js";
import { draw, readAll } from "./blanks.js";

const byId = (id) => document.getElementById(id);
const { forms, version, amendments } = byId("workshop").dataset;
const { system, blanks, filled: original } = JSON.parse(forms);
const [finish, verdict, fileText] = [byId("finish"), byId("verdict"), byId("file").querySelector("textarea")];
const person = document.querySelector("meta[name=person]").content;
const draftKey = `rulebook ${person} ${amendments ?? system}`;

let parts = [];
let section = "";
let view = "turns";
let throws = 0;
let pending = null; // settles once the newest typing has become the file that the last form sends

function lay(filled) {
  parts = blanks.map((blank) => [blank.key, draw(blank, filled[blank.key])]);
  const cards = new Map();
  blanks.forEach((blank, index) => {
    if (!blank.section) return;
    if (!cards.has(blank.section)) cards.set(blank.section, element("section", { className: "card grid", ariaLabel: blank.section }));
    cards.get(blank.section).append(parts[index][1].node);
  });
  byId("file").ariaLabel = "File";
  byId("blanks").replaceChildren(...cards.values());
  const buttons = [...cards.keys(), "File"].map((name) => element("button", { type: "button", value: name, onclick: () => turnTo(name) }, name));
  byId("sections").replaceChildren(...buttons);
  turnTo(section || buttons[0].value);
}

function press(group, value) {
  for (const button of group.children) button.ariaPressed = String(button.value === value);
}

function turnTo(name) {
  press(byId("sections"), (section = name));
  for (const card of [...byId("blanks").children, byId("file")]) card.hidden = card.ariaLabel !== name;
}

function reveal(node) {
  turnTo(node.closest("section").ariaLabel);
  for (let above = node; above; above = above.parentElement) if (above.tagName === "DETAILS") above.open = true;
  (node.querySelector("textarea") ?? node.querySelector("input, select, button")).focus();
}

// Each fault is listed, and put beside its blank or else beside the nearest that holds it.
function mark(faults, places = new Map()) {
  for (const old of byId("blanks").querySelectorAll(".slip")) old.remove();
  const links = faults.map(({ path = [], ...fault }) => {
    const holders = path.map((_, index) => places.get(JSON.stringify(path.slice(0, index + 1))));
    const node = holders.findLast(Boolean);
    node?.append(element("p", { className: "slip warning" }, sentence(fault)));
    const words = [path.join(" › "), sentence(fault)].filter(Boolean).join(": ");
    return (lead = "") => (node ? element("button", { type: "button", onclick: () => reveal(node) }, lead + words) : lead + words);
  });
  byId("faults").replaceChildren(...links.map((link) => element("li", { className: "warning" }, link())));
  verdict.classList.toggle("warning", faults.length > 0);
  verdict.replaceChildren(links[0]?.(links.length > 1 ? `${links.length} faults. ` : "") ?? "The rules are sound.");
  byId("outlook").classList.toggle("stale", faults.length > 0);
  finish.querySelector(".primary").disabled = faults.length > 0;
}

function keep(filled) {
  try {
    localStorage.setItem(draftKey, JSON.stringify({ version, filled }));
  } catch {
    // The browser's storage is full or shut. The file can still be downloaded.
  }
}

async function check(overtaken) {
  const places = new Map();
  const { answer } = await call("POST", "/api/workshop/rulebook", { system, filled: readAll(parts, [], places) });
  if (overtaken()) return;
  let faults = answer.faults ?? answer.problems;
  finish.elements.rulebook.value = answer.rulebook ?? "";
  if (answer.rulebook && document.activeElement !== fileText) fileText.value = answer.rulebook;
  if (amendments && !faults.length) {
    const outcome = await call("POST", `${amendments}/check`, { rulebook: answer.rulebook });
    if (overtaken()) return;
    faults = outcome.answer.problems;
    show(byId("changes"), outcome);
  }
  mark(faults, places);
  settle();
  if (!faults.length) await look(overtaken);
}

async function look(overtaken) {
  const [rulebook, power] = [finish.elements.rulebook.value, byId("subject")?.value];
  const trial = { rulebook, seed: throws ? `throw ${throws}` : "preview" };
  const outcome = await (view === "manual"
    ? call("POST", "/api/workshop/manual", { rulebook })
    : call("POST", power ? `${amendments}/preview` : "/api/workshop/preview", power ? { ...trial, power } : trial));
  if (overtaken()) return;
  byId("charts").innerHTML = outcome.answer.charts ?? "";
  show(byId("shown"), outcome);
  const [trouble] = outcome.answer.problems;
  if (trouble?.file) byId("shown").prepend(element("p", {}, `There is a fault in ${trouble.file}.`));
  const ends = [...byId("charts").querySelectorAll(".tile")].slice(0, 3).map((tile) => `${tile.dataset.figure} ${tile.querySelector(".value span").textContent}`);
  if (ends.length) verdict.textContent = `In ten turns: ${ends.join(" · ")}`;
}

const soon = whenQuiet(300, check);

function refresh() {
  pending ??= Promise.withResolvers();
  soon();
}

function settle() {
  pending?.resolve();
  pending = null;
}

const readFile = whenQuiet(400, async (overtaken) => {
  const { ok, answer } = await call("POST", "/api/workshop/forms", { rulebook: fileText.value });
  if (overtaken()) return;
  if (!ok) return mark(answer.problems), settle();
  lay(answer.filled);
  keep(answer.filled);
  refresh();
});

function fileChanged() {
  pending ??= Promise.withResolvers();
  readFile();
}

// The names that a table's entries can have are those typed in some lists.
function suggest({ target }) {
  const id = target.getAttribute("list");
  if (!id) return;
  const lists = parts.filter(([key]) => id.split("-").includes(key)).map(([, part]) => part.read([], new Map()));
  const names = lists.join(",").split(",").map((name) => name.trim()).filter(Boolean);
  const list = byId(id) ?? document.body.appendChild(element("datalist", { id }));
  list.replaceChildren(...names.map((value) => element("option", { value })));
}

byId("blanks").addEventListener("focusin", suggest);
byId("blanks").addEventListener("input", () => (keep(readAll(parts, [], new Map())), refresh()));
fileText.addEventListener("input", fileChanged);
byId("file").querySelector("[type=file]").addEventListener("change", async ({ target }) => {
  if (target.files.length) (fileText.value = decoded(await target.files[0].arrayBuffer())), fileChanged();
});
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([fileText.value], { type: "application/toml" }));
  element("a", { href, download: "rules.toml" }).click();
};
byId("views").onclick = ({ target }) => {
  if (!target.value) return;
  press(byId("views"), (view = target.value));
  byId("trial").hidden = view === "manual";
  refresh();
};
byId("reroll").onclick = () => (throws++, refresh());
byId("subject")?.addEventListener("change", refresh);
byId("discard").onclick = () => (localStorage.removeItem(draftKey), location.reload());
finish.addEventListener("sent", () => localStorage.removeItem(draftKey));
finish.addEventListener("submit", async (event) => {
  if (!pending) return;
  event.preventDefault();
  event.stopPropagation();
  await pending.promise;
  finish.querySelector(".primary").click();
});

// As Notepad may have saved it.
function decoded(bytes) {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(bytes).slice(0, 2).join()];
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

const draft = JSON.parse(localStorage.getItem(draftKey));
if (draft) {
  byId("restored").hidden = false;
  byId("restored").firstChild.textContent =
    draft.version === version
      ? "This is the draft that you left."
      : "This is the draft that you left, but the rules have changed since. It would undo that, as the list below shows.";
}
lay(draft?.filled ?? original);
refresh();
