// The moving-in page: previews the file whenever it or a choice about it changes. forms.js sends it.
import { call, element, sentence, show, whenQuiet } from "./api.js";
import { fieldsOf } from "./forms.js";

const LEAVE_OUT = "-";
const TONES = { matched: "good", chosen: "good", unclear: "bad" };

const form = document.getElementById("move-in");
const [layout, outcome, headings, kept, powers] = ["layout", "outcome", "headings", "kept", "powers"].map((id) => document.getElementById(id));
const { file, name, columns, keep, tab, by, decimal } = form.elements;
const join = outcome.querySelector("button");

function heading({ place, heading, field, how, choices, samples }, fields) {
  const track = heading && fields.includes("tracks") && `tracks.${heading}`;
  const offered = new Set([...choices, field, track, ...fields].filter(Boolean));
  const select = element("select", { id: place.replace(" ", "-"), ariaInvalid: String(how === "unclear") });
  if (how === "unclear") select.add(new Option("Say what it is…", ""));
  select.append(new Option("Leave it out", LEAVE_OUT), ...[...offered].map((each) => new Option(each)));
  select.value = how === "unclear" ? "" : (field ?? LEAVE_OUT);
  select.onchange = () => {
    if (select.value) columns.value = JSON.stringify({ ...JSON.parse(columns.value || "{}"), [place]: select.value });
    changed();
  };
  const chip = element("span", { className: `chip ${TONES[how] ?? ""}` }, how);
  const notes = element("p", {}, chip, element("span", { className: "quiet" }, samples.join("; ")));
  return element("div", {}, element("label", {}, `${place.split(" ")[1]} · ${heading || "no heading"}`, select), notes);
}

function showHeadings(answer) {
  const focused = document.activeElement.id;
  headings.querySelector("div").replaceChildren(...answer.columns.map((each) => heading(each, answer.fields)));
  document.getElementById(focused)?.focus();
  const chosen = tab.value;
  tab.replaceChildren(new Option(`as found (${answer.tab})`, ""), ...answer.tabs.map((each) => new Option(each, each)));
  tab.value = chosen;
  tab.parentElement.hidden = answer.tabs.length < 2;
}

// A tick box for each named line that was passed over, or that is kept already.
function showKept(passedOver) {
  const ticked = JSON.parse(keep.value || "[]");
  const names = new Set([...ticked, ...passedOver.map((each) => each.name).filter(Boolean)]);
  const list = kept.querySelector("div");
  const onchange = () => {
    keep.value = JSON.stringify([...list.querySelectorAll(":checked")].map((box) => box.value));
    changed();
  };
  const box = (value) => element("input", { type: "checkbox", id: `keep-${value}`, value, checked: ticked.includes(value), onchange });
  const focused = document.activeElement.id;
  list.replaceChildren(...[...names].sort().map((each) => element("label", { className: "tick" }, box(each), each)));
  document.getElementById(focused)?.focus();
  kept.hidden = !names.size;
}

function showPreview(reply) {
  const { ok, answer } = reply;
  const note = (className) => ({ message }) => element("li", { className }, sentence({ message }));
  const [faults, count] = [answer.problems.length, answer.powers?.length];
  outcome.querySelector("h2").textContent = faults ? `${faults} to mend first` : `${count} ${count === 1 ? "power" : "powers"} can join`;
  outcome.querySelector(".faults").replaceChildren(...answer.problems.map(note("warning")), ...answer.warnings.map(note("quiet")));
  outcome.querySelector(".result").replaceChildren();
  if (ok) {
    showHeadings(answer);
    show(powers, reply);
  }
  outcome.hidden = layout.hidden = false;
  headings.hidden = !ok;
  showKept(answer.passed_over ?? []);
  powers.hidden = !ok || !powers.textContent.trim();
  join.disabled = faults > 0;
}

const preview = whenQuiet(200, async (overtaken) => {
  if (!file.value) return [layout, outcome, headings, kept, powers].forEach((each) => (each.hidden = true));
  const reply = await call("POST", form.dataset.preview, fieldsOf(form));
  if (!overtaken()) showPreview(reply);
});

// Nobody joins on choices that have not been previewed.
function changed() {
  join.disabled = true;
  preview();
}

// One byte past the limit is enough for the server to refuse the file.
function take(blob, title) {
  const reader = new FileReader();
  reader.onloadend = () => {
    [file.value, name.value] = [reader.result?.split("base64,")[1] ?? "", title];
    changed();
  };
  reader.readAsDataURL(blob.slice(0, Number(form.dataset.mostBytes) + 1));
}

document.getElementById("chosen").onchange = ({ target: { files: [chosen] } }) => {
  for (const choice of [columns, keep, tab, by, decimal]) choice.value = "";
  take(chosen ?? new Blob(), chosen?.name ?? "");
};
document.getElementById("chosen").onclick = ({ target }) => (target.value = ""); // the same file may have been mended
document.getElementById("pasted").oninput = ({ target }) => {
  columns.value = keep.value = tab.value = "";
  take(new Blob([target.value]), "the pasted cells");
};
decimal.onchange = changed;
tab.onchange = by.onchange = () => {
  columns.value = keep.value = "";
  changed();
};
