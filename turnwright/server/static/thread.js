// The page for a pasted thread: previews it whenever it or a choice about it changes. forms.js sends it.
import { call, element, sentence, show, whenQuiet } from "./api.js";
import { fieldsOf } from "./forms.js";

const LEAVE_OUT = "-";

const form = document.getElementById("thread");
const [outcome, choices, posts] = ["outcome", "choices", "posts"].map((id) => document.getElementById(id));
const { text, add, version, authors, keep } = form.elements;
const powers = JSON.parse(form.dataset.powers);
const record = outcome.querySelector("button");

// A menu whose choice is kept under `key` in a hidden field. `options` holds pairs of a label and a value.
function menu(label, field, key, options, chosen) {
  const select = element("select", { id: `${field.name}-${encodeURIComponent(key)}`, ariaInvalid: String(!chosen) });
  if (!chosen) select.add(new Option("Choose…", ""));
  select.append(...options.map(([name, value]) => new Option(name, value)));
  select.value = chosen ?? "";
  select.onchange = () => {
    if (select.value) field.value = JSON.stringify({ ...JSON.parse(field.value || "{}"), [key]: select.value });
    changed();
  };
  return element("label", {}, label, select);
}

function authorMenu({ author, line, power, how, candidates }) {
  const options = [...new Set([...candidates, ...powers])].map((name) => [name, name]);
  const chosen = how === "left out" ? LEAVE_OUT : power;
  return menu(`${author} (line ${line}) writes for`, authors, author, [...options, ["Nobody: leave it out", LEAVE_OUT]], chosen);
}

function keepMenu({ power, found, keep: chosen }) {
  return menu(`Of ${power}'s ${found} posts, keep`, keep, power, [["all", "all"], ["only the last", "last"]], chosen);
}

function showPreview(reply) {
  const { ok, answer } = reply;
  const note = (className) => (problem) => element("li", { className }, sentence(problem));
  const [doubts, count] = [answer.problems.length, answer.powers?.filter((each) => each.posts.length).length];
  outcome.querySelector("h2").textContent = doubts ? `${doubts} to settle first` : `Orders from ${count} ${count === 1 ? "power" : "powers"}`;
  outcome.querySelector(".faults").replaceChildren(...answer.problems.map(note("warning")), ...answer.warnings.map(note("quiet")));
  outcome.querySelector(".result").replaceChildren();
  if (ok) {
    const focused = document.activeElement.id;
    choices.replaceChildren(...answer.authors.map(authorMenu), ...answer.powers.filter((each) => each.found > 1).map(keepMenu));
    document.getElementById(focused)?.focus();
    version.value = answer.version;
    show(posts, reply);
  }
  outcome.hidden = false;
  posts.hidden = choices.hidden = !ok;
  record.disabled = doubts > 0;
}

const preview = whenQuiet(400, async (overtaken) => {
  if (!text.value.trim()) return (outcome.hidden = posts.hidden = true);
  const body = fieldsOf(form);
  for (const onlyForRecording of ["turn", "line", "version"]) delete body[onlyForRecording];
  const reply = await call("POST", form.dataset.preview, body);
  if (!overtaken()) showPreview(reply);
});

// Nothing is recorded that has not been previewed.
function changed() {
  record.disabled = true;
  preview();
}

text.addEventListener("input", changed);
add.addEventListener("change", changed);
changed();
