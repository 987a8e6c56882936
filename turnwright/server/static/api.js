// Calls to the API, and the few ways in which pages show what comes back.

const csrfToken = document.querySelector("meta[name=csrf-token]")?.content ?? "";
const UNREACHED = "The server cannot be reached. Nothing that you typed is lost: try again.";
const PATIENCE_SECONDS = 20;

// A busy server says when to come back. The same request is then sent again, Idempotency-Key and all.
async function fetchPatiently(url, request) {
  const giveUpAt = Date.now() + PATIENCE_SECONDS * 1000;
  for (;;) {
    const response = await fetch(url, request);
    const wait = 1000 * Math.max(1, Number.parseInt(response.headers.get("Retry-After")));
    if (response.status !== 503 || Number.isNaN(wait) || Date.now() + wait > giveUpAt) return response;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Gives { ok, status, answer }, and never throws. The status is 0 if no answer came.
export async function call(method, address, body, key) {
  const url = new URL(address, location.href);
  url.searchParams.set("format", "fragment");
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": csrfToken };
  if (key) headers["Idempotency-Key"] = key;
  if (method === "GET") for (const name in body) url.searchParams.set(name, body[name]);
  try {
    const response = await fetchPatiently(url, { method, headers, body: method === "GET" ? null : JSON.stringify(body) });
    return { ok: response.ok, status: response.status, answer: await response.json() };
  } catch {
    return { ok: false, status: 0, answer: { problems: [{ message: UNREACHED }], warnings: [] } };
  }
}

// The part of another page that a dialog or a slider shows.
export async function viewOf(address) {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    return [...page.getElementById("view").childNodes];
  } catch {
    return [element("p", { className: "warning" }, UNREACHED)];
  }
}

// As `addresses.segment` writes a name into a path.
export function segment(name) {
  return encodeURIComponent(name.replaceAll("/", ":") + (/^\.+$/.test(name) ? "#" : ""));
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Opens whatever is folded around an element.
export function unfold(node) {
  for (let above = node; above; above = above.parentElement) if (above.tagName === "DETAILS") above.open = true;
}

export function sentence({ message, line }) {
  return line ? `Line ${line}: ${message}` : capital(message);
}

export const warning = (problem) => element("p", { className: "warning" }, sentence(problem));

// `text` is the server's own markup, in which it has escaped all that people wrote.
export function show(place, { ok, answer }) {
  if (ok) place.innerHTML = answer.text ?? "";
  else place.replaceChildren(...answer.problems.map(warning));
}

// Does the work once calls have paused. The work is given a function that says if a later call has come.
export function whenQuiet(milliseconds, work) {
  let timer;
  let calls = 0;
  return () => {
    const mine = ++calls;
    clearTimeout(timer);
    timer = setTimeout(() => work(() => mine !== calls), milliseconds);
  };
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
