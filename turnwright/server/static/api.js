// Calls to the API, and the few ways in which pages show what comes back.

const csrfToken = document.querySelector("meta[name=csrf-token]")?.content ?? "";
const UNREACHED = "The server cannot be reached. Nothing that you typed is lost: try again.";

// Gives { ok, status, answer }, and never throws. The status is 0 if no answer came.
export async function call(method, address, body, key) {
  const url = new URL(address, location.href);
  url.searchParams.set("format", "fragment");
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": csrfToken };
  if (key) headers["Idempotency-Key"] = key;
  if (method === "GET") for (const name in body) url.searchParams.set(name, body[name]);
  try {
    const response = await fetch(url, { method, headers, body: method === "GET" ? null : JSON.stringify(body) });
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

export function sentence({ message, line }) {
  return line ? `Line ${line}: ${message}` : capital(message);
}

// `text` is the server's own markup, in which it has escaped all that people wrote.
export function show(place, { ok, answer }) {
  if (ok) place.innerHTML = answer.text ?? "";
  else place.replaceChildren(...answer.problems.map((each) => element("p", { className: "warning" }, sentence(each))));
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
