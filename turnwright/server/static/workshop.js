// A rulebook's page: its forms or its file. As they change, the server finds its faults and plays it forward.
import { call, element, show, warning, whenQuiet } from "./api.js";
import { Builder, press, reveal } from "./builder.js";
import { RulebookDrafts } from "./rulebook_drafts.js";

const FILE = "File";

const byId = (id) => document.getElementById(id);
const { forms, version, amendments } = byId("workshop").dataset;
const { system, fields, rules } = JSON.parse(forms);
const [place, finish, verdict] = ["builder", "finish", "verdict"].map(byId);
const area = finish.elements.rulebook;
const builder = new Builder(place, fields, area);
const drafts = new RulebookDrafts(amendments ?? system, version);

let wanted = ""; // the section that was last asked for
let view = "turns";
let throws = 0;

const sections = () => [...place.children];
const titleOf = (section) => section.firstChild.textContent;

// A file that the forms cannot show stays in sight until it is mended.
async function turnTo(title) {
  wanted = title;
  const problem = title !== FILE && (await builder.follow());
  if (title !== wanted) return;
  const shown = problem ? FILE : title;
  press(byId("sections"), shown);
  [place.hidden, byId("file").hidden] = [shown === FILE, shown !== FILE];
  for (const section of sections()) section.hidden = titleOf(section) !== shown;
}

// Each fault is marked in the forms and listed below them, and the first is pinned above.
function mark(problems) {
  const links = builder.mark(problems).map(({ words, path, fault }) => (lead = "") => {
    const text = lead + [path.join(" › "), words].filter(Boolean).join(": ");
    const onclick = () => turnTo(titleOf(fault.closest("#builder > *"))).then(() => reveal(fault));
    return fault ? element("button", { type: "button", onclick }, text) : text;
  });
  byId("faults").replaceChildren(...links.map((link) => element("li", { className: "warning" }, link())));
  verdict.classList.toggle("warning", links.length > 0);
  verdict.replaceChildren(links[0]?.(links.length > 1 ? `${links.length} faults. ` : "") ?? "The rules are sound.");
  byId("outlook").classList.toggle("stale", links.length > 0);
  finish.querySelector(".primary").disabled = links.length > 0;
}

const check = whenQuiet(300, async (overtaken) => {
  const outcome = await call("POST", `${amendments ?? "/api/workshop"}/check`, { rulebook: area.value });
  if (overtaken()) return;
  mark(outcome.answer.problems);
  if (!outcome.ok) return;
  if (amendments) show(byId("changes"), outcome);
  await look(overtaken);
});

async function look(overtaken) {
  const [rulebook, power] = [area.value, byId("subject")?.value];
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

// A text that was only laid out afresh is no new draft.
function changed({ detail } = {}) {
  if (detail?.was === undefined) drafts.keep(area.value);
  check();
}

// Gives false if the GM would rather keep the draft that is there.
function replaceWith(text, name) {
  if (drafts.hasOwn && !confirm(`Replace your draft with ${name}?`)) return false;
  area.value = text;
  changed();
  turnTo(wanted);
  return true;
}

// The server knows the encodings. One byte past its limit is enough for it to refuse the file.
function openFile(file) {
  const reader = new FileReader();
  reader.onloadend = async () => {
    const { ok, answer } = await call("POST", "/api/workshop/file", { file: reader.result?.split("base64,")[1] ?? "" });
    byId("opened").replaceChildren(...[...answer.problems, ...answer.warnings].map(warning));
    if (ok) replaceWith(answer.content, file.name);
  };
  reader.readAsDataURL(file.slice(0, Number(byId("opened").dataset.mostBytes) + 1));
}

builder.lay(rules);
builder.rewrite();
area.value = drafts.open() ?? area.value;
byId("restored").hidden = !drafts.hasOwn;
byId("restored").after(...drafts.offers((text) => replaceWith(text, "this one")));
const titles = [...sections().map(titleOf), FILE];
byId("sections").append(...titles.map((title) => element("button", { type: "button", value: title, onclick: () => turnTo(title) }, title)));

area.addEventListener("input", changed);
byId("file").querySelector("[type=file]").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file) openFile(file);
});
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([area.value], { type: "application/toml" }));
  element("a", { href, download: "rules.toml" }).click();
};
byId("views").onclick = ({ target }) => {
  if (!target.value) return;
  press(byId("views"), (view = target.value));
  byId("trial").hidden = view === "manual";
  check();
};
byId("reroll").onclick = () => (throws++, check());
byId("subject")?.addEventListener("change", check);
byId("discard").onclick = () => (drafts.discard(), location.reload());
finish.addEventListener("sent", () => drafts.discard());
turnTo(titles[0]).then(check);
