// A rulebook's page: its forms or its file. As they change, the server finds its faults and plays it forward.
/** @import { Outcome, Problem } from "../lib/api.js" */
/** @import { Mark } from "../builder/builder.js" */
/** @import { Field } from "../builder/field_types.js" */
/** @import { JsonTable } from "../builder/table.js" */

import { Builder, reveal } from "../builder/builder.js";
import { tryRulebook } from "../computer/playtest_link.js";
import { capital, show } from "../lib/answers.js";
import { call, isJudged } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { button, byId, closest, control, data, element, find, findAll, press } from "../lib/dom.js";
import { on, textBeforeLayout } from "../lib/events.js";
import { Retrying } from "../lib/retrying.js";
import { onTextChosen } from "../lib/uploads.js";
import { Outlook } from "./outlook.js";
import { offerRenaming } from "./renaming.js";
import { RulebookDrafts } from "./rulebook_drafts.js";

const [FILE, FIGURES] = ["File", "Figures"];

const [workshop, place, verdict] = ["workshop", "builder", "verdict"].map((id) => byId(id));
const { amendments } = workshop.dataset;
/** @type {{ system: string, fields: Field[], rules: JsonTable }} */
const { system, fields, rules } = JSON.parse(data(workshop, "forms"));
const finish = byId("finish", HTMLFormElement);
const area = control(finish, "rulebook", HTMLTextAreaElement);
const chooser = find(byId("file"), "[type=file]", HTMLInputElement);
const builder = new Builder(place, fields, area);
const starter = new URLSearchParams(location.search).get("rules") ?? system;
const drafts = new RulebookDrafts(amendments ?? starter, data(workshop, "version"));
const outlook = new Outlook(amendments, () => check());
const retrying = new Retrying(() => turnTo(wanted).then(check));
const route = amendments ?? "/api/workshop";

let wanted = ""; // the section that was last asked for

const sections = () => findAll(place, ":scope > *");

/** @param {HTMLElement} section */
const titleOf = (section) => section.firstChild?.textContent ?? "";

/**
 * A file that the forms cannot show stays in sight until it is mended. So do forms that cannot be written as a file.
 * @param {string} title
 */
async function turnTo(title) {
  wanted = title;
  const problem = await (title === FILE ? builder.write() : builder.follow());
  if (title !== wanted || (problem && title === FILE)) return;
  if (problem) check(); // which says why, and tries again if the server could not be reached
  const shown = problem ? FILE : title;
  press(byId("sections"), shown);
  place.hidden = shown === FILE;
  byId("file").hidden = shown !== FILE;
  byId("rename").hidden = shown !== FIGURES;
  for (const section of sections()) section.hidden = titleOf(section) !== shown;
}

/**
 * A fault in words, which lead to its field if it has one.
 * @param {Mark} mark
 */
function linkTo({ words, path, fault }, lead = "") {
  const text = lead + [path.join(" › "), words].filter(Boolean).join(": ");
  if (!fault) return text;
  return button(text, () => turnTo(titleOf(closest(fault, "#builder > *"))).then(() => reveal(fault)));
}

/**
 * Each fault is marked in the forms and listed below them, and the first is pinned above.
 * @param {Problem[]} problems
 */
function mark(problems) {
  const marks = builder.mark(problems);
  const isFaulty = marks.length > 0;
  const count = marks.length > 1 ? `${marks.length} faults. ` : "";
  byId("faults").replaceChildren(
    ...marks.map((each) => element("li", { className: "warning" }, linkTo(each))),
  );
  verdict.classList.toggle("warning", isFaulty);
  verdict.replaceChildren(isFaulty ? linkTo(marks[0], count) : "The rules are sound.");
  if (isFaulty) {
    outlook.showBroken("The rules have a fault. Mend it, and they will be tried again.");
    if (amendments) byId("changes").replaceChildren();
  }
  find(finish, ".primary", HTMLButtonElement).disabled = isFaulty;
}

const check = debounce(300, async (overtaken) => {
  const checked = await call("POST", `${route}/check`, { rulebook: area.value });
  if (overtaken() || !isReached(checked)) return;
  mark(checked.answer.problems);
  if (!checked.ok) return;
  if (amendments) show(byId("changes"), checked);
  const tried = await outlook.look(area.value, overtaken);
  if (overtaken() || !isReached(tried)) return;
  const fault = tried.answer.problems.at(0)?.message ?? tried.answer.faults?.at(0);
  if (fault) {
    verdict.classList.add("warning");
    verdict.replaceChildren(
      button(`The preview is broken. ${capital(fault)}`, () => byId("outlook").focus()),
    );
  } else if (outlook.ends.length) {
    verdict.textContent = `In ten turns: ${outlook.ends.join(" · ")}`;
  }
});

/**
 * A lost connection is no fault of the rules, so it bars nothing, and the check is made again.
 * @param {Outcome} outcome
 */
function isReached(outcome) {
  const isLost = !isJudged(outcome);
  byId("outlook").classList.toggle("stale", isLost);
  if (isLost) {
    verdict.classList.remove("warning");
    verdict.textContent = "Not checked yet.";
    retrying.failed(outcome.answer.problems[0]);
  } else {
    retrying.succeeded();
  }
  return !isLost;
}

/** @param {string} text */
function use(text) {
  area.value = text;
  drafts.keep(area.value);
  check();
  turnTo(wanted);
}

/**
 * Gives false if the GM would rather keep the draft that is there.
 * @param {string} text
 * @param {string} name
 */
function replaceWith(text, name) {
  if (drafts.hasOwn && !confirm(`Replace your draft with ${name}?`)) return false;
  use(text);
  return true;
}

verdict.after(retrying.notice);
offerRenaming(`${route}/rename`, builder, area, use);
builder.lay(rules);
area.value = drafts.open() ?? area.value;
byId("restored").hidden = !drafts.hasOwn;
byId("restored").after(...drafts.offers((text) => replaceWith(text, "this one")));
const titles = [...sections().map(titleOf), FILE];
byId("sections").append(...titles.map((title) => button(title, () => turnTo(title), { value: title })));

area.addEventListener("input", (event) => {
  if (textBeforeLayout(event) === undefined) drafts.keep(area.value); // a new layout is no new draft
  check();
});
onTextChosen(chooser, byId("opened"), replaceWith);
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([area.value], { type: "application/toml" }));
  element("a", { href, download: "rules.toml" }).click();
};
byId("playtest").onclick = async () => {
  if (!(await builder.write())) tryRulebook(area.value);
};
byId("discard").onclick = () => {
  if (!confirm("Discard this draft, with every change that you have made to it?")) return;
  drafts.discard();
  location.reload();
};
on(finish, "sent", () => drafts.discard());

if (await builder.recover((text) => replaceWith(text, "this one"))) byId("restored").hidden = false;
await turnTo(titles[0]);
await builder.write();
check();
